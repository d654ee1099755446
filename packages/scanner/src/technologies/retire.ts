import { createHash } from 'node:crypto';
import { z } from 'zod';
import { remembering } from './linear-pattern.ts';
import { compileRetirePattern } from './retire-pattern.ts';

const patterns = z.array(z.string()).default([]);

export const retireRepository = z
  .record(
    z.string(),
    z.object({
      vulnerabilities: z
        .array(
          z.object({
            atOrAbove: z.string().optional(),
            below: z.string(),
            identifiers: z.object({ CVE: patterns }).optional(),
          }),
        )
        .default([]),
      extractors: z.object({
        uri: patterns,
        filename: patterns,
        filecontent: patterns,
        filecontentreplace: patterns,
        hashes: z.record(z.string(), z.string()).default({}),
      }),
    }),
  )
  .refine((libraries) => Object.keys(libraries).length > 0, 'there are no libraries');
export type RetireRepository = z.output<typeof retireRepository>;

export interface Library {
  library: string;
  version: string;
}

export interface RetireMatcher {
  inAddress(path: string): Library[];
  inCode(code: string): Library[];
}

/** Entries that describe no library. */
const NOT_LIBRARIES = new Set(['retire-example', 'dont check']);

type Search = (text: string) => string | undefined;

/** It is compiled when first used. */
function versionSearch(source: string): Search {
  let search: Search | undefined;
  return (text) => {
    search ??= compileRetirePattern(source) ?? (() => undefined);
    return search(text)?.replace(/[.-](?:min|slim|custom|bundle)\b.*$|\.$/, '');
  };
}

/** The libraries that have a pattern which cannot be run. */
export const librariesWithUnusablePatterns = (repository: RetireRepository): string[] =>
  Object.entries(repository)
    .filter(
      ([
        ,
        {
          extractors: { uri, filename, filecontent, filecontentreplace },
        },
      ]) => ![...uri, ...filename, ...filecontent, ...filecontentreplace].every(compileRetirePattern),
    )
    .map(([library]) => library);

export function retireMatcher(repository: RetireRepository): RetireMatcher {
  const libraries = Object.entries(repository)
    .filter(([library]) => !NOT_LIBRARIES.has(library))
    .map(([library, { extractors }]) => ({
      library,
      address: [...extractors.uri, ...extractors.filename.map((name) => `/(?:${name})$`)].map(versionSearch),
      code: [...extractors.filecontent, ...extractors.filecontentreplace].map(versionSearch),
      hashes: new Map(Object.entries(extractors.hashes)),
    }));
  const remember = remembering<Library[]>(2000);

  function firstVersion(searches: Search[], text: string): string | undefined {
    for (const search of searches) {
      const version = search(text);
      if (version) return version;
    }
    return undefined;
  }

  const found = (versionOf: (entry: (typeof libraries)[number]) => string | undefined): Library[] =>
    libraries.flatMap((entry) => {
      const version = versionOf(entry);
      return version ? [{ library: entry.library, version }] : [];
    });

  return {
    inAddress: (path) => remember(path, () => found(({ address }) => firstVersion(address, path))),
    inCode(text) {
      const hash = createHash('sha1').update(text).digest('hex');
      return remember(hash, () => found(({ code, hashes }) => hashes.get(hash) ?? firstVersion(code, text)));
    },
  };
}
