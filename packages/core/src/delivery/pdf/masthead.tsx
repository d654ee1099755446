/** @jsxRuntime automatic */
import { dayName } from '@foreshore/shared/periods';
import { REPORT_TYPES } from '@foreshore/shared/schemas/reports';
import { Image, Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import type { Heading as HeadingContent } from '../reports/index.ts';
import { Heading, Note } from './parts.tsx';
import { DEFAULT_ACCENT, styles } from './style.ts';
import { Written } from './text.tsx';

const BAND = { justifyContent: 'space-between', paddingBottom: 9, marginBottom: 14, borderBottomWidth: 2 } as const;

export function Masthead({ content, scope }: { content: HeadingContent; scope: string }): ReactNode {
  const { brand, name, customer, type, generatedAt } = content;
  const logo = brand.logo && /^data:image\/(png|jpeg)/.test(brand.logo) ? brand.logo : undefined;
  return (
    <View style={{ marginBottom: 10 }}>
      <View style={[styles.row, BAND, { borderBottomColor: brand.color ?? DEFAULT_ACCENT }]}>
        {logo ? (
          <Image src={logo} style={{ height: 24 }} />
        ) : (
          <Written style={{ fontSize: 12, fontWeight: 600 }}>{brand.name}</Written>
        )}
        <Text style={styles.muted}>{`${REPORT_TYPES[type]} · ${dayName(generatedAt)}`}</Text>
      </View>
      <Written style={{ fontSize: 20, fontWeight: 600, textAlign: 'left' }}>{name}</Written>
      <Written style={{ fontSize: 12, marginTop: 3, marginBottom: 6, textAlign: 'left' }}>{customer}</Written>
      <Note>{scope}</Note>
    </View>
  );
}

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
