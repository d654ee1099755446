import type { LookalikeKind } from '@foreshore/shared/schemas/lookalikes';
import { canonicalName, registrableDomain } from '@foreshore/shared/values/names';

const MAX_VARIANTS = 1000;
const VOWELS = 'aeiou';
const KEYBOARD = ['1234567890', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

const words = (text: string): string[] => text.trim().split(/\s+/);

const ENDINGS = words(`
  com net org co cm om io ai app dev info biz me cc tv us ca uk co.uk ie eu de at ch nl be fr es it pt pl se dk no cz ru
  in co.in cn com.cn jp co.jp sg com.au co.nz com.br mx co.za ae xyz top online site shop store cloud tech live pro
  link support services group global`);

/** What each letter or pair can pass for: in ASCII, or with a mark that is easily overlooked. */
const PASSES_FOR: Record<string, string[]> = Object.fromEntries(
  words(`
    a:á,à,ä,ạ b:lb,ḅ c:ç,ċ cl:d d:cl,ḍ e:é,è,ė,ẹ g:q,9,ġ h:ḥ i:l,1,í,ı,ị k:ķ l:i,1,ł,ḷ m:rn,nn,ṃ n:ñ,ṇ o:0,ó,ö,ọ q:g r:ṛ
    rn:m s:5,ś,ṣ t:ţ,ṭ u:v,ú,ü,ụ v:u vv:w w:vv y:ý z:2,ż 0:o 1:l,i 5:s`).map((entry) => {
    const [text = '', others = ''] = entry.split(':');
    return [text, others.split(',')];
  }),
);

/** Registries refuse a label that mixes scripts, so only one that can be written wholly in Cyrillic is tried in it. */
const LATIN = 'acdehijlopqswxy';
const CYRILLIC = '\u0430\u0441\u0501\u0435\u04bb\u0456\u0458\u04cf\u043e\u0440\u051b\u0455\u051d\u0445\u0443';

function homoglyphsOf(label: string): string[] {
  const swapped = Object.entries(PASSES_FOR).flatMap(([text, others]) =>
    others.flatMap((other) => [
      ...Array.from(label.matchAll(new RegExp(text, 'g')), ({ index }) =>
        [label.slice(0, index), other, label.slice(index + text.length)].join(''),
      ),
      label.replaceAll(text, other),
    ]),
  );
  const cyrillic = label.replaceAll(/[a-z]/g, (letter) => CYRILLIC[LATIN.indexOf(letter)] ?? letter);
  const unmarked = label.normalize('NFD').replaceAll(/\p{Mark}/gu, '');
  return [...swapped, unmarked, ...(/[a-z]/.test(cyrillic) ? [] : [cyrillic])];
}

/** The keys beside, above and below one. Each row is set off a little to the right of the row above. */
function keysNear(letter: string): string[] {
  const row = KEYBOARD.findIndex((keys) => keys.includes(letter));
  const column = KEYBOARD[row]?.indexOf(letter);
  if (column === undefined) return [];
  const keyAt = (down: number, right: number): string[] => Array.from(KEYBOARD[row + down]?.[column + right] ?? '');
  return [keyAt(0, -1), keyAt(0, 1), keyAt(-1, 0), keyAt(-1, 1), keyAt(1, -1), keyAt(1, 0)].flat();
}

/** The likelier slips come first, since a long name has more than are tried. */
function typosOf(label: string): string[] {
  const letters = Array.from(label);
  const each = (replace: (letter: string) => string[]): string[] =>
    letters.flatMap((letter, index) => replace(letter).map((text) => letters.with(index, text).join('')));
  return [
    `www${label}`,
    `www-${label}`,
    `${label}s`,
    ...each((letter) => ['', letter + letter, `${letter}-`]),
    ...letters.slice(1).map((next, index) => letters.toSpliced(index, 2, next, letters[index] ?? '').join('')),
    ...each((letter) => [...keysNear(letter), ...(VOWELS.includes(letter) ? VOWELS.split('') : [])]),
    ...each((letter) => keysNear(letter).flatMap((key) => [key + letter, letter + key])),
  ];
}

/** The domains that could be taken for a registered one, which is given in Unicode. They come back in punycode. */
export function variantsOf(domain: string): Map<string, LookalikeKind> {
  const dot = domain.indexOf('.');
  const [label, ending] = [domain.slice(0, dot), domain.slice(dot + 1)];
  const withEnding = (other: string): string => `${other}.${ending}`;
  const families: [LookalikeKind, string[]][] = [
    ['ending', ENDINGS.map((other) => `${label}.${other}`)],
    ['homoglyph', homoglyphsOf(label).map(withEnding)],
    ['typo', typosOf(label).map(withEnding)],
  ];

  const own = canonicalName(domain);
  const variants = new Map<string, LookalikeKind>();
  for (const [kind, texts] of families) {
    for (const name of texts.map(canonicalName)) {
      const isNew = name && name !== own && !variants.has(name) && registrableDomain(name) === name;
      if (isNew && variants.size < MAX_VARIANTS) variants.set(name, kind);
    }
  }
  return variants;
}
