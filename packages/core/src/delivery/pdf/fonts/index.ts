import { readFile } from 'node:fs/promises';
import { Font } from '@react-pdf/renderer';
import type { Font as LoadedFont } from 'fontkit';
import { otherSlicesFor, resolve, shapedSlicesFor, type Slice } from './slices.ts';

/** Lists of families. Each font takes the characters that those before it lack. */
export interface Fonts {
  text: string[];
  mono: string[];
}

const WEIGHTS = [400, 600];
const LONGEST_WORD = 28;

const BASE_FONTS = {
  Inter: (weight: number) => `@fontsource/inter/files/inter-latin-${weight}-normal.woff`,
  DejaVu: (weight: number) => `dejavu-fonts-ttf/ttf/DejaVuSans${weight > 400 ? '-Bold' : ''}.ttf`,
  Missing: () => 'dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf',
  Mono: () => 'dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf',
};

for (const [family, fileOf] of Object.entries(BASE_FONTS))
  Font.register({ family, fonts: WEIGHTS.map((fontWeight) => ({ fontWeight, src: resolve(fileOf(fontWeight)) })) });

const WITHOUT_SPACES =
  /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
const words = new Intl.Segmenter('en', { granularity: 'word' });
const graphemes = new Intl.Segmenter('en');

/** Words stay whole. A script without spaces breaks between its words, and a long word such as a URL anywhere. */
function partsOf(word: string): string[] {
  if (WITHOUT_SPACES.test(word)) return Array.from(words.segment(word), ({ segment }) => segment);
  if (word.length <= LONGEST_WORD) return [word];
  const letters = Array.from(graphemes.segment(word), ({ segment }) => segment);
  return letters.flatMap((_, index) => (index % 4 === 0 ? letters.slice(index, index + 4).join('') : []));
}

Font.registerHyphenationCallback((word) => partsOf(word).map((string) => ({ string, hyphen: null })));

async function loaded(fontFamily: string, fontWeight: number): Promise<LoadedFont> {
  await Font.load({ fontFamily, fontWeight });
  return Font.getFont({ fontFamily, fontWeight }).data as LoadedFont;
}

/** A PDF cannot hold a variable font, so each weight is cut from it. */
async function register({ family, file, characters }: Slice, isShaped: boolean): Promise<void> {
  const { default: subsetFont } = await import('subset-font');
  const variable = await readFile(file);
  for (const fontWeight of WEIGHTS) {
    const options = { targetFormat: 'sfnt', variationAxes: { wght: fontWeight } } as const;
    const fixed = await subsetFont(variable, [...characters].join(''), options);
    Font.register({ family, fontWeight, src: `data:font/ttf;base64,${fixed.toString('base64')}` });
    if (isShaped) (await import('./shaping.ts')).shapeWithHarfBuzz(await loaded(family, fontWeight), fixed);
  }
}

const registered = new Map<string, Promise<void>>();

async function registerOnce(slice: Slice, isShaped: boolean): Promise<string> {
  const { family } = slice;
  const registering = registered.get(family) ?? register(slice, isShaped);
  registered.set(family, registering);
  await registering.catch((error: unknown) => {
    registered.delete(family);
    throw error;
  });
  return family;
}

async function lackedBy(family: string, characters: string[]): Promise<string[]> {
  const fonts = await Promise.all(WEIGHTS.map((weight) => loaded(family, weight)));
  return characters.filter((one) => !fonts.every((font) => font.hasGlyphForCodePoint(one.codePointAt(0) ?? 0)));
}

/** Loads the fonts that the text in a document's content needs, and no others. */
export async function fontsFor(content: object): Promise<Fonts> {
  const characters = [...new Set(JSON.stringify(content))].filter((character) => character > '~');
  const text = characters.join('');
  const families: string[] = [];
  for (const slice of shapedSlicesFor(text)) families.push(await registerOnce(slice, true));
  families.push('DejaVu');

  let missing = characters;
  for (const family of families) missing = await lackedBy(family, missing);
  for (const slice of otherSlicesFor(text)) {
    if (missing.length === 0) break;
    if (!missing.some((character) => slice.characters.has(character))) continue;
    families.push(await registerOnce(slice, false));
    missing = await lackedBy(slice.family, missing);
  }
  if (missing.length > 0) {
    // What no font has prints as a box. Left to react-pdf, it would print as some other letter.
    for (const weight of WEIGHTS) (await loaded('Missing', weight)).hasGlyphForCodePoint = () => true;
    families.push('Missing');
  }
  return { text: ['Inter', ...families], mono: ['Mono', ...families] };
}
