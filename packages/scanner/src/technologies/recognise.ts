import { megabytes } from '@foreshore/shared/bytes';
import { groupBy, uniqueBy } from '@foreshore/shared/collections';
import type { Detected } from '@foreshore/shared/scanning/facts';
import type { TechMethod } from '@foreshore/shared/schemas/technologies';
import { truncate } from '@foreshore/shared/text';
import { LRUCache } from 'lru-cache';
import { CATALOGUE, type Entry, entryNamed, type SignLocation } from './catalogue/index.ts';
import type { Clue } from './clues.ts';
import { isThirdPartyBuild, settingIn } from './setting.ts';

/** A product that one clue shows. */
export interface Hit extends Pick<Detected, 'name' | 'version' | 'cpe' | 'category'> {
  clue: Clue;
  /** The clue from where the product is named. A host's name before that says nothing of its build. */
  from: string;
  /** What is shown as evidence. */
  shown: string;
}

const MAX_TECHNOLOGIES = 60;

const SIGNS = groupBy(
  CATALOGUE.flatMap((entry) => entry.signs.map((sign) => ({ ...sign, entry }))),
  ({ place }) => place,
);

const PLACES: Partial<Record<SignLocation, [TechMethod, string]>> = {
  banner: ['banner', 'Banner'],
  protocol: ['protocol', 'The service says'],
  cookie: ['cookie', 'Cookie'],
  title: ['page', 'Page title'],
  generator: ['page', 'Generator tag'],
  link: ['page', 'Address'],
  markup: ['page', 'In the page'],
  script: ['script', 'Script'],
  code: ['script', 'Script'],
};

/** Empty unless it is a whole version. */
export function wholeVersion(text: string | undefined, parts = 2): string {
  const version = /^v?(\d[\w.-]{0,39})/.exec(text ?? '')?.[1]?.replace(/[._-]+$/, '') ?? '';
  const numbers = /^v?[\d._]*/i.exec(version)?.[0].match(/\d+/g) ?? [];
  return numbers.length >= parts ? version : '';
}

export const asProduct = (
  entry: Entry,
  version: string | undefined,
): Pick<Hit, 'name' | 'version' | 'cpe' | 'category'> => ({
  name: entry.name,
  version: wholeVersion(version, entry.parts),
  cpe: entry.cpes[0] ? `${entry.isSystem ? 'o' : 'a'}:${entry.cpes[0]}` : null,
  category: entry.category,
});

/** A query may hold a token, so it is shown only where the product was named in it. */
function shownOf({ place, text, source }: Clue, matched: string): string {
  if (place === 'code') return `${source} contains ${matched}`;
  if (place === 'link' || place === 'script')
    return text.split('?', 1).join().includes(matched) ? text.split('?', 1).join() : matched;
  return place === 'markup' ? matched.slice(-200) : text;
}

type Sign = NonNullable<ReturnType<typeof SIGNS.get>>[number];

/** Several probes read a home page, and many sites have the same error page and headers. */
const recentSigns = new LRUCache<string, Sign[]>({
  max: 2000,
  maxSize: megabytes(8),
  sizeCalculation: (_, key) => key.length,
});

function signsIn({ place, text }: Clue): Sign[] {
  const candidates = SIGNS.get(place);
  if (!candidates) return [];
  const key = `${place} ${text}`;
  const signs = recentSigns.get(key) ?? candidates.filter(({ pattern }) => pattern.test(text));
  recentSigns.set(key, signs);
  return signs;
}

/** What the core set sees in the clues. Those `nearby` only tell apart products that show the same signs. */
export function coreHits(clues: readonly Clue[], nearby: readonly Clue[] = []): Hit[] {
  const seen = clues.flatMap((clue) => signsIn(clue).map(({ pattern, entry }) => ({ clue, pattern, entry })));
  const entries = [...seen, ...nearby.flatMap(signsIn)].map(({ entry }) => entry);
  return seen.flatMap(({ clue, pattern, entry }) => {
    const match = pattern.exec(clue.text);
    if (!match) return [];
    const product = entries.find(({ mistakenFor }) => mistakenFor === entry.name) ?? entry;
    const named =
      clue.place === 'banner' ? clue.text.slice(match.index + match[0].replace(/\S+( \S+)?$/, '').length) : clue.text;
    return [
      { ...asProduct(product, match[1]), clue, from: named.split('\n', 1).join(), shown: shownOf(clue, match[0]) },
    ];
  });
}

const methodOf = ({ clue }: Hit): TechMethod => PLACES[clue.place]?.[0] ?? 'header';
const isStatedByServer = (hit: Hit): boolean => ['banner', 'protocol', 'header'].includes(methodOf(hit));

/** An error page's footer and a title can name a distribution's build too. */
const settingOf = (hit: Hit): Detected['setting'] =>
  settingIn(hit.clue.place === 'markup' || hit.clue.place === 'code' ? hit.shown : hit.from, hit.version);

/** The system that the hits of one observation point to. */
export function systemOf(hits: readonly Hit[]): string | undefined {
  return hits
    .map((hit) => (isStatedByServer(hit) ? settingOf(hit).os : undefined) ?? entryNamed(hit.name)?.os)
    .find(Boolean);
}

/** One sighting for each product and version, with all that the rest of the observation says of its setting. */
export function detectedIn(hits: readonly Hit[]): Detected[] {
  const versioned = new Set(hits.filter(({ version }) => version).map(({ name }) => name));
  const useful = hits.filter(({ name, version }) => version || !versioned.has(name));
  const kept = uniqueBy(useful.toReversed(), ({ name, version }) => `${name} ${version}`)
    .toReversed()
    .slice(0, MAX_TECHNOLOGIES);
  const servers = kept.filter(isStatedByServer);
  const os = systemOf(hits);
  const builder = servers.map((hit) => settingOf(hit).distribution).find(Boolean);

  function fullSetting(hit: Hit): Detected['setting'] {
    if (!hit.version || methodOf(hit) === 'script') return {};
    // PHP beside a distribution's Apache is most likely that distribution's too.
    const isPackaged = entryNamed(hit.name)?.package !== undefined && !isThirdPartyBuild(hit.from);
    const { distribution = isPackaged ? builder : undefined, revision } = settingOf(hit);
    const others = servers.flatMap(({ name, cpe, version }): [string, string][] =>
      cpe && name !== hit.name ? [[cpe.slice(2), version]] : [],
    );
    return {
      distribution,
      revision,
      os,
      beside: others.length > 0 ? Object.fromEntries(others.slice(0, 8)) : undefined,
    };
  }

  return kept.map((hit) => {
    const { name, version, cpe, category, clue, shown } = hit;
    const label = PLACES[clue.place]?.[1] ?? `Header ${clue.place.slice('header:'.length)}`;
    const evidence = `${label}: ${truncate(shown.trim(), 300)}`;
    return {
      name,
      version,
      cpe,
      category,
      method: methodOf(hit),
      place: clue.place,
      evidence,
      setting: fullSetting(hit),
    };
  });
}
