import type { TechCategory } from '@foreshore/shared/schemas/technologies';
import type { Numbering } from '../numbering/numbering.ts';
import type { Reading } from './reading.ts';

/** A product, under the names that the feeds give it. */
export interface Product {
  name: string;
  /** At NVD, as `vendor:product`. Products change hands, so there can be several. */
  cpes: string[];
  /** Further words that CVE assigners use for its vendor, and further names that they use for it. */
  assigners?: { vendors?: string[]; products?: string[] };
  /** Its source package in Debian and Ubuntu, without a version. */
  package?: string;
  /** At endoflife.date. */
  lifecycle?: string;
  /** At retire.js. */
  library?: string;
  /** For a product whose versions cannot be compared with NVD's as they stand. */
  numbering?: Numbering;
}

/** Where a technology can show. A `link` is any address that a page loads, posts to or was reached by. */
export type SignLocation =
  | 'banner'
  | 'protocol'
  | `header:${string}`
  | 'cookie'
  | 'title'
  | 'generator'
  | 'link'
  | 'markup'
  | 'script'
  | 'code';

export interface Sign {
  place: SignLocation;
  /** Its first group, if it has one, is the version. It runs on hostile text, so no repetition may nest or overlap. */
  pattern: RegExp;
  /** Text that it must match. Take it from the real program or a published capture, never from the pattern. */
  sample: string;
  /** Where the sample was seen. */
  source: string;
}

export interface Entry extends Product {
  about: string;
  /** Its website, without `https://`. */
  site: string;
  category: TechCategory;
  signs: Sign[];
  /** How to learn its version on a site whose signs give none, the surest way first. */
  readings: Reading[];
  /** A version with fewer numbers than this has been cut short, as in `Apache/2.4`, and counts as hidden. By default 2. */
  parts?: number;
  /** For signs that several products share: those products. The one whose reading gives an answer is named too. */
  mayBe?: string[];
  /** A product whose signs this one shows too. Where both are seen, they are all this one's. */
  mistakenFor?: string;
  /** NVD files it as an operating system. */
  isSystem?: boolean;
  /** The system that it always runs on. */
  os?: string;
  /** The kind of device that it makes its host. */
  device?: string;
}

type Traits = Partial<Omit<Entry, 'name' | 'about' | 'site' | 'signs' | 'readings' | 'cpes'>> & {
  /** Separated by spaces, the current one first. */
  cpe?: string;
};

/** Returns how to describe a technology of one category. */
export const inCategory =
  (category: TechCategory, shared: Traits = {}) =>
  (name: string, about: string, site: string, { cpe, ...traits }: Traits, ...ways: (Sign | Reading)[]): Entry => ({
    name,
    about,
    site,
    category,
    cpes: cpe?.split(' ') ?? [],
    signs: ways.filter((way) => 'place' in way),
    readings: ways.filter((way) => 'paths' in way),
    ...shared,
    ...traits,
  });

const at =
  (place: SignLocation) =>
  (pattern: RegExp, sample: string, source: string): Sign => ({ place, pattern, sample, source });

export const header = (name: string, pattern: RegExp, sample: string, source: string): Sign =>
  at(`header:${name}`)(pattern, sample, source);
export const banner = at('banner');
export const cookie = at('cookie');
export const title = at('title');
export const generator = at('generator');
export const link = at('link');
export const markup = at('markup');
export const script = at('script');
export const code = at('code');
export const server = at('header:server');
export const poweredBy = at('header:x-powered-by');

const escaped = (text: string): string => text.replaceAll(/[.*+?^${}()|[\]\\]/g, '\\$&');

const VERSION = String.raw`(\d[\d.]{0,20}(?:[a-z]{1,2}\b|[.-]?(?:alpha|beta|rc|M)\.?\d{1,3})?)`;

/** A `name/version` token in a header, whose version may be left out. */
export function token(name: string, sample: string, source: string, headerName = 'server'): Sign {
  const pattern = new RegExp(String.raw`(?:^|[\s,(])${escaped(name)}(?:[/ ]v?${VERSION}|(?![\w-]))`, 'i');
  return header(headerName, pattern, sample, source);
}

/** The name that our reader of the service's protocol gives it. That reader is tested against the service. */
export const stated = (name: string, version: string): Sign =>
  at('protocol')(
    new RegExp(`^${escaped(name)}(?: v?${VERSION}.*)?$`, 'i'),
    `${name} ${version}`,
    'our reader of its protocol',
  );

/** A generator tag that starts with the name. */
export const generated = (name: string, sample: string, source: string): Sign =>
  generator(new RegExp(String.raw`^${escaped(name)}(?:[ /]v?${VERSION}|(?!\w))`, 'i'), sample, source);

/** A published title, with nothing before or after it, so that an article about the product is not taken for it. */
export const titled = (text: string, source: string): Sign =>
  title(new RegExp(`^${escaped(text)}$`, 'i'), text, source);

/** A script's usual addresses: `name-1.2.min.js`, a CDN's `/name/1.2/` or `/name@1.2/`, and plain `name.js`. */
export function file(name: string, sample: string, source: string): Sign {
  const ending = String.raw`(?:[.-](?:slim|bundle|custom|min|prod|production|global|umd)){0,3}\.js(?:$|\?)`;
  const number = String.raw`(\d{1,4}(?:\.\d{1,4}){1,3}(?:-(?:alpha|beta|rc)\.?\d{0,3})?)`;
  const numbered = String.raw`(?:[-.]v?|(?:\.js)?[/@])${number}(?:/|$|${ending})`;
  return script(new RegExp(`/${escaped(name)}(?:${numbered}|${ending})`, 'i'), sample, source);
}
