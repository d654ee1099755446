/** @jsxRuntime automatic */
import { Document, renderToBuffer, type Styles, Text, View } from '@react-pdf/renderer';
import { createContext, type ReactNode, use } from 'react';
import { type Fonts, fontsFor } from './fonts/index.ts';

type Style = Styles[string];

const FontsContext = createContext<Fonts>({ text: [], mono: [] });

export const useFonts = (): Fonts => use(FontsContext);

/** Renders pages with the fonts that their content needs. */
export async function renderPdf(
  title: string,
  content: { brand: { name: string } },
  pages: ReactNode,
): Promise<Buffer> {
  const { name } = content.brand;
  return renderToBuffer(
    <Document title={title} author={name} creator={name} language="en">
      <FontsContext value={await fontsFor(content)}>{pages}</FontsContext>
    </Document>,
  );
}

/** For hosts, addresses and evidence. */
export function Mono({ style = {}, children }: { style?: Style; children: ReactNode }): ReactNode {
  return <Text style={[{ fontFamily: useFonts().mono, fontSize: 7.5 }, style]}>{children}</Text>;
}

const BEGINS_RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thaana}\p{sc=Nko}]/u;

/** What a person wrote. Each paragraph runs in the direction of its first letter. */
export const Written = ({ style = {}, children }: { style?: Style; children: string }): ReactNode => (
  <View>
    {children.split(/\r?\n/).map((paragraph, index) => (
      <Text key={index} style={[{ direction: BEGINS_RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr' }, style]}>
        {paragraph.replaceAll(/\p{Cc}/gu, ' ') || ' '}
      </Text>
    ))}
  </View>
);
