import { compareDebianParts, parseDebianVersion } from './debian-version.ts';

/** How a family of distributions numbers its packages. All write `[epoch:]upstream-revision`. */
export interface Packaging {
  /** The version as the software itself states it. */
  upstreamOf: (version: string) => string;
  compareRevisions: (one: string, other: string) => number;
  /** The revision of the first package of any upstream version. */
  firstRevision: RegExp;
  /** An update made for one stable release. Later releases do not descend from it. */
  isStableUpdate: (version: string) => boolean;
  releaseNamedBy?: (revision: string) => string | undefined;
  /** Tells apart the lines of one package that a release keeps side by side. */
  streamOf?: (version: string) => string | undefined;
  /** A release's records repeat every fix that it inherited, so its newest fix may be in a version that it never shipped. */
  listsInherited?: boolean;
}

/** Only Debian's and Ubuntu's OpenSSH show the portable suffix, as in `8.7p1`. */
const withoutPortable = (version: string): string => version.replace(/(?<=^\d+\.\d+)_?p\d+$/, '');

function compareRpmSegments(left = '', right = ''): number {
  // A tilde comes before the end, the end before a caret, and then letters and numbers.
  const rankOf = (segment: string): number => [/^~/, /^$/, /^\^/, /^\D/, /^\d/].findIndex((kind) => kind.test(segment));
  if (rankOf(left) !== rankOf(right)) return Math.sign(rankOf(left) - rankOf(right));
  const [one, other] = /^\d/.test(left) ? [BigInt(left), BigInt(right)] : [left, right];
  return Number(one > other) - Number(one < other);
}

/** The order that rpm gives to versions and to releases. */
export function compareRpmParts(one: string, other: string): number {
  const [left = [], right = []] = [one, other].map((text) => text.match(/\d+|[a-z]+|[~^]/gi) ?? []);
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const order = compareRpmSegments(left[index], right[index]);
    if (order !== 0) return order;
  }
  return 0;
}

export const DEB: Packaging = {
  upstreamOf: (version) =>
    parseDebianVersion(version)
      .upstream.replace(/^.*really/, '')
      .replace(/[+~.](dfsg|ds).*$/, ''),
  compareRevisions: compareDebianParts,
  firstRevision: /^1$/,
  isStableUpdate: (version) =>
    /deb\d+u\d|ubuntu\d+\.\d|esm\d|[+~](etch|lenny|squeeze|wheezy|sarge|woody|bpo)/.test(version),
  releaseNamedBy: (revision) =>
    (/deb(\d+)u\d/.exec(revision) ?? /ubuntu.*[.~](\d\d\.(?:04|10))(?:\.|$)/.exec(revision))?.[1],
};

export const RPM: Packaging = {
  upstreamOf: (version) => withoutPortable(parseDebianVersion(version).upstream),
  compareRevisions: compareRpmParts,
  // A number after the release's tag, or after a module's build, counts later updates.
  firstRevision: /^1\.(?:el\d+(?:_\d+)?|module[+_]el[\d.z]+\+\d+\+[\da-f]+)(?:\.alma(?:\.1)?)?$/,
  isStableUpdate: () => true,
  releaseNamedBy: (revision) => /[.+_]el(\d+)/.exec(revision)?.[1],
  streamOf: (version) =>
    version.includes('.module') ? /^\d+\.\d+/.exec(parseDebianVersion(version).upstream)?.[0] : undefined,
};

export const APK: Packaging = {
  upstreamOf: (version) => withoutPortable(parseDebianVersion(version).upstream).replace(/_(?=[a-z])/, ''),
  compareRevisions: (one, other) => Math.sign(Number(one.slice(1)) - Number(other.slice(1))),
  firstRevision: /^r0$/,
  isStableUpdate: (version) => !version.endsWith('-r0'),
  listsInherited: true,
};
