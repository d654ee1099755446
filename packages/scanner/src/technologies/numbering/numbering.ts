/** The versions from one list of numbers up to, and without, another. A missing number counts as zero. */
export interface Span {
  from: number[];
  below: number[];
}

/** How to put on one scale all the ways in which a product, its maker and NVD spell its versions. */
export interface Numbering {
  /** With `isLine`, the text also stands for every version that starts with it. Undefined for an unknown spelling. */
  spanOf(text: string, isLine: boolean): Span | undefined;
  /** How many numbers name a release, when further ones count its patches. */
  releaseParts?: number;
  /** The name of the release that holds a build. A fixed build says nothing of another release's builds. */
  releaseOf?(numbers: number[]): string;
  /** Whether it may have had a security update that leaves its version, as NVD gives it, the same. */
  mayBePatched?(span: Span): boolean;
  /** The first number is a generation of devices. NVD gives each generation's models a range that has no start. */
  hasGenerations?: boolean;
  /** NVD's word for the edition, where the version tells it. */
  editionOf?(numbers: number[]): string;
  /** The line of releases at endoflife.date, where the version does not start with it. */
  cycleOf?(numbers: number[]): string | undefined;
}

export const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

export function compareNumbers(one: readonly number[], other: readonly number[]): number {
  for (let index = 0; index < Math.max(one.length, other.length); index++) {
    const difference = (one[index] ?? 0) - (other[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export const startingWith = (numbers: number[]): Span => ({
  from: numbers,
  below: numbers.map((number, index) => (index === numbers.length - 1 ? number + 1 : number)),
});

/** A numbering in which a version has so many numbers, and those that are left out are zero. */
export function counted(parts: number, read: (text: string) => number[] | undefined = numbersIn): Numbering {
  return {
    spanOf(text, isLine) {
      const numbers = read(text);
      if (!numbers?.length) return undefined;
      const zeros = Array.from({ length: isLine ? 0 : parts - numbers.length }, () => 0);
      return startingWith([...numbers, ...zeros]);
    },
  };
}

/** The same, for a product whose security updates never change its version. */
export const patchedInPlace = (numbering: Numbering): Numbering => ({ ...numbering, mayBePatched: () => true });

/**
 * Where a build lies within a release, from the builds whose versions are known. Builds count upwards, so one that is
 * not known lies between its neighbours.
 */
export function placeBuild(build: number, release: Span, known: [build: number, version: Span][]): Span {
  const own = known
    .filter(([, { from }]) => compareNumbers(from, release.from) >= 0 && compareNumbers(from, release.below) < 0)
    .toSorted(([one], [other]) => one - other);
  const [number, before] = own.findLast(([other]) => other <= build) ?? [];
  if (before && number === build) return before;
  const [, after] = own.find(([other]) => other > build) ?? [];
  return { from: before?.from ?? release.from, below: after?.from ?? release.below };
}

// Evidence does not always give one version. `11.10.x` is any that starts so, and `17.9.3 or 17.9.5` is one of the two.

export const anyOfVersions = (versions: readonly string[]): string => versions.join(' or ');

export const isInexact = (version: string): boolean => version === '' || /\.x$| or /.test(version);

/** All that a detected version may be. */
export const spansOf = (version: string, numbering: Numbering): Span[] =>
  version.split(' or ').flatMap((one) => numbering.spanOf(one.replace(/\.x$/, ''), one.endsWith('.x')) ?? []);
