/** @jsxRuntime automatic */
import { dayName } from '@foreshore/shared/periods';
import { REPORT_TYPES } from '@foreshore/shared/schemas/reports';
import { truncate } from '@foreshore/shared/text';
import { Image, Page, Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import type { Heading as HeadingContent } from '../reports/index.ts';
import { Heading, Note } from './parts.tsx';
import { DEFAULT_ACCENT, styles } from './style.ts';
import { useFonts, Written } from './text.tsx';

const BAND = { justifyContent: 'space-between', paddingBottom: 9, marginBottom: 14, borderBottomWidth: 2 } as const;

export type Titled = Pick<HeadingContent, 'brand' | 'name' | 'customer' | 'generatedAt'>;

export function Sheet({ content, children }: { content: Titled; children: ReactNode }): ReactNode {
  return (
    <Page size="A4" style={[styles.page, { fontFamily: useFonts().text }]}>
      {children}
      <View fixed style={styles.footer}>
        <Text>{truncate(`${content.customer} · ${content.name}`, 100)}</Text>
        <Text render={({ pageNumber, totalPages }) => `Confidential · Page ${pageNumber} of ${totalPages}`} />
      </View>
    </Page>
  );
}

/** `kind` says what sort of document it is. */
export function Letterhead({ content, kind, scope }: { content: Titled; kind: string; scope: string }): ReactNode {
  const { brand, name, customer, generatedAt } = content;
  const logo = brand.logo && /^data:image\/(png|jpeg)/.test(brand.logo) ? brand.logo : undefined;
  return (
    <View style={{ marginBottom: 10 }}>
      <View style={[styles.row, BAND, { borderBottomColor: brand.color ?? DEFAULT_ACCENT }]}>
        {logo ? (
          <Image src={logo} style={{ height: 24 }} />
        ) : (
          <Written style={{ fontSize: 12, fontWeight: 600 }}>{brand.name}</Written>
        )}
        <Text style={styles.muted}>{`${kind} · ${dayName(generatedAt)}`}</Text>
      </View>
      <Written style={{ fontSize: 20, fontWeight: 600, textAlign: 'left' }}>{name}</Written>
      <Written style={{ fontSize: 12, marginTop: 3, marginBottom: 6, textAlign: 'left' }}>{customer}</Written>
      <Note>{scope}</Note>
    </View>
  );
}

export const Masthead = ({ content, scope }: { content: HeadingContent; scope: string }): ReactNode => (
  <Letterhead content={content} kind={REPORT_TYPES[content.type]} scope={scope} />
);

export const Verdict = ({ children }: { children: string }): ReactNode => (
  <Text style={{ fontSize: 10, lineHeight: 1.45, marginBottom: 10 }}>{children}</Text>
);

export const Comment = ({ content: { comment } }: { content: HeadingContent }): ReactNode =>
  comment !== '' && (
    <>
      <Heading>From your analyst</Heading>
      <View style={styles.box}>
        <Written style={{ fontSize: 9.5, lineHeight: 1.55 }}>{comment}</Written>
      </View>
    </>
  );
