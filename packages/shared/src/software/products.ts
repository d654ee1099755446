import { OTHER_NAMES } from './other-names.ts';

export interface NamedProduct {
  name: string;
  /** Its names at NVD, as `vendor:product`. */
  cpes: readonly string[];
}

/** People add these to a name, as in "FortiGate firewall". Alone they name a kind of product, and so no product. */
const GENERAL_WORDS = new Set(
  `access appliance application camera cms database device firewall gateway mail manager os router secure server service
   services software ssl the vpn web`.split(/\s+/),
);

const MAX_SUGGESTIONS = 3;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Every run of neighbouring words, written as one: "PAN-OS" gives pan, panos and os. */
const runsOf = (words: string[]): string[] =>
  words.flatMap((_, start) => words.slice(start).map((__, length) => words.slice(start, start + length + 1).join('')));

const namesOf = ({ name }: NamedProduct): string[] => [
  name,
  ...(Object.hasOwn(OTHER_NAMES, name) ? (OTHER_NAMES[name]?.split(', ') ?? []) : []),
];

const runsByProduct = new WeakMap<NamedProduct, Set<string>>();

function answersTo(product: NamedProduct, words: string[]): boolean {
  const runs =
    runsByProduct.get(product) ??
    new Set([...namesOf(product), ...product.cpes].flatMap((name) => runsOf(wordsOf(name))));
  runsByProduct.set(product, runs);
  return runs.has(words.join('')) || words.every((word) => runs.has(word));
}

/**
 * The products that a text names, whatever its letter case and punctuation. A part of a name is enough, so "Fortinet"
 * gives all of that maker's. With `isExact`, a product whose whole name it is shuts the others out: the version in
 * "Apache 2.4.49" is not Tomcat's.
 */
export function productsNamed<Product extends NamedProduct>(
  text: string,
  products: readonly Product[],
  { isExact = false } = {},
): Product[] {
  const words = wordsOf(text);
  const particular = words.filter((word) => !GENERAL_WORDS.has(word));
  const calledExactly = (wanted: string[]): Product[] =>
    products.filter((product) => namesOf(product).some((name) => wordsOf(name).join('') === wanted.join('')));
  if (particular.length === 0) return words.length > 0 ? calledExactly(words) : [];

  for (const wanted of [words, particular]) {
    const exact = isExact ? calledExactly(wanted) : [];
    const found = exact.length > 0 ? exact : products.filter((product) => answersTo(product, wanted));
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether a text holds a product's whole name. Of its other names only the longer count, since "Apache" is a maker too. */
export function isMentionedIn(text: string, product: NamedProduct): boolean {
  const runs = runsOf(wordsOf(text));
  const names = namesOf(product).filter((name) => name === product.name || name.includes(' '));
  return names.some((name) => runs.includes(wordsOf(name).join('')));
}

/** For a text that names no product: those with a word that begins as one of its words does, the closest first. */
export function productsLike(text: string, products: readonly NamedProduct[]): string[] {
  const typed = wordsOf(text).filter((word) => !GENERAL_WORDS.has(word));
  function likeness(product: NamedProduct): number {
    const words = namesOf(product).flatMap(wordsOf);
    const sharedStart = (word: string): number =>
      Array.from(word).findLastIndex((_, end) => words.some((known) => known.startsWith(word.slice(0, end + 1)))) + 1;
    return typed.reduce(
      (sum, word) => sum + (sharedStart(word) >= Math.max(4, word.length / 2) ? sharedStart(word) : 0),
      0,
    );
  }
  return products
    .map((product) => ({ name: product.name, score: likeness(product) }))
    .filter(({ score }) => score > 0)
    .toSorted((one, other) => other.score - one.score)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}
