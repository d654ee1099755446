import type { Resolver } from '@foreshore/network';
import { minutes } from '@foreshore/shared/time';
import { type Fact, link, nameKey } from '../../../engine/facts.ts';
import { defineProbe } from '../../../engine/probe.ts';
import { popularLabels } from '../../../feeds/discovery/labels.ts';
import { dnsRecords, isZone } from '../dns-records.ts';
import { COMMON_LABELS, LABELS } from '../labels/index.ts';
import { gapIn, type Guesses, guessNames } from './guess.ts';

/** How many names that only hold other names are searched in their turn. */
const MAX_BRANCHES = 10;

const under = (zones: string[], labels: readonly string[]): string[] =>
  zones.flatMap((zone) => labels.map((label) => `${label}.${zone}`)).filter((name) => name.length <= 253);

async function searchZone(
  dns: Resolver,
  zone: string,
  labels: readonly string[],
  signal: AbortSignal,
): Promise<Guesses> {
  const first = await guessNames(dns, under([zone], labels), signal);
  const below = await guessNames(dns, under(first.bare.toSorted().slice(0, MAX_BRANCHES), COMMON_LABELS), signal);
  return { ...first, hits: [...first.hits, ...below.hits] };
}

const wordListFacts = (guesses: Guesses): Fact[] => [
  ...guesses.hits.map((name) => link('hasSubdomain', nameKey(name), 'subdomains3')),
  ...gapIn(guesses),
];

export const wordList = defineProbe({
  id: 'word-list',
  title: 'Word list',
  accepts: ['domain'],
  mode: 'passive',
  when: ({ asset }) => asset.isRoot,
  concurrency: 2,
  timeout: minutes(10),
  observe: ({ asset }, { network, signal }) => searchZone(network.dns, asset.value, LABELS, signal),
  interpret: wordListFacts,
});

export const zoneWordList = defineProbe({
  id: 'zone-word-list',
  title: 'Word list in a delegated zone',
  accepts: ['domain'],
  mode: 'passive',
  after: { probe: dnsRecords, when: isZone },
  when: ({ asset }) => !asset.isRoot,
  concurrency: 2,
  timeout: minutes(10),
  observe: ({ asset }, { network, signal }) => searchZone(network.dns, asset.value, COMMON_LABELS, signal),
  interpret: wordListFacts,
});

export const popularWordList = defineProbe({
  id: 'popular-word-list',
  title: 'Word list from the feed',
  accepts: ['domain'],
  mode: 'passive',
  when: ({ asset }) => asset.isRoot,
  concurrency: 2,
  timeout: minutes(20),

  async recall(_db, _subject, runtime): Promise<string[]> {
    if (runtime.settings.FEEDS_OFF?.includes(popularLabels.name)) return [];
    const own = new Set(LABELS);
    return ((await popularLabels.read(runtime)) ?? []).filter((label) => !own.has(label));
  },
  observe: ({ asset }, { network, known, signal }) => searchZone(network.dns, asset.value, known, signal),
  interpret: wordListFacts,
});
