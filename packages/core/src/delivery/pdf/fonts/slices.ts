import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { z } from 'zod';

export const { resolve } = createRequire(import.meta.url);

/** One file of a Noto font, which holds a script or a few hundred ideographs in every weight. */
export interface Slice {
  family: string;
  file: string;
  characters: ReadonlySet<string>;
}

/** Their letters join, change places or stack. Each is a font's name, and that of its slice for the script. */
const SHAPED_SCRIPTS = {
  'noto-sans-arabic': 'arabic',
  'noto-sans-bengali': 'bengali',
  'noto-sans-devanagari': 'devanagari',
  'noto-sans-ethiopic': 'ethiopic',
  'noto-sans-gujarati': 'gujarati',
  'noto-sans-gurmukhi': 'gurmukhi',
  'noto-sans-hebrew': 'hebrew',
  'noto-sans-kannada': 'kannada',
  'noto-sans-khmer': 'khmer',
  'noto-sans-lao': 'lao',
  'noto-sans-malayalam': 'malayalam',
  'noto-sans-myanmar': 'myanmar',
  'noto-sans-oriya': 'oriya',
  'noto-sans-sinhala': 'sinhala',
  'noto-sans-tamil': 'tamil',
  'noto-sans-telugu': 'telugu',
  'noto-sans-thaana': 'thaana',
  'noto-sans-thai': 'thai',
  'noto-serif-tibetan': 'tibetan',
};

/** Reads a CSS unicode-range, such as `U+0E01-0E5B,U+25CC`. */
const charactersIn = (ranges: string): string[] =>
  ranges.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.match(/[\da-f]+/gi)?.map((hex) => Number.parseInt(hex, 16)) ?? [];
    return Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset));
  });

function slicesOf(font: string, only?: string): Slice[] {
  const folder = `@fontsource-variable/${font}`;
  const listing: unknown = JSON.parse(readFileSync(resolve(`${folder}/unicode.json`), 'utf8'));
  return Object.entries(z.record(z.string(), z.string()).parse(listing))
    .filter(([name]) => (only ? name === only : name.startsWith('[')))
    .map(([name, ranges]) => {
      const family = `${font}-${name.replaceAll(/[[\]]/g, '')}`;
      return {
        family,
        file: resolve(`${folder}/files/${family}-wght-normal.woff2`),
        characters: new Set(charactersIn(ranges)),
      };
    });
}

export const shapedSlicesFor = (text: string): Slice[] =>
  Object.entries(SHAPED_SCRIPTS)
    .filter(([, script]) =>
      new RegExp(`\\p{Script=${script.charAt(0).toUpperCase()}${script.slice(1)}}`, 'u').test(text),
    )
    .flatMap(([font, script]) => slicesOf(font, script));

/** Slices for ideographs, kana, hangul and emoji, best first. An ideograph's form differs by language, which the text suggests. */
export function* otherSlicesFor(text: string): Generator<Slice> {
  const fonts = new Set([
    'noto-emoji',
    ...(/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text) ? ['noto-sans-jp'] : []),
    ...(/\p{Script=Hangul}/u.test(text) ? ['noto-sans-kr'] : []),
    'noto-sans-sc',
    'noto-sans-tc',
    'noto-sans-jp',
    'noto-sans-kr',
  ]);
  for (const font of fonts) yield* slicesOf(font);
}
