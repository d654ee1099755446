import { groupBy, unique } from '@foreshore/shared/collections';
import { days } from '@foreshore/shared/time';
import { z } from 'zod';
import { PAN_OS_RELEASES } from './pan-os-releases.ts';

export type BuildTableName = 'gitlab' | 'netscaler' | 'pan-os';

/** By a mark that a product shows, such as a hash or a date: the versions that have it, and NVD's word for their edition. */
export type BuildTable = Record<string, { versions: string[]; edition?: string } | undefined>;

interface Row {
  mark: string;
  version: string;
  edition?: string;
}

function tableOf(rows: Row[]): BuildTable {
  if (rows.length === 0) throw new Error('The table of builds is empty, or not in the expected format');
  return Object.fromEntries(
    Array.from(
      groupBy(rows, ({ mark }) => mark),
      ([mark, alike]) => {
        const [edition, other] = unique(alike.map((row) => row.edition));
        const versions = unique(alike.map(({ version }) => version));
        const inOrder = versions.toSorted((one, next) => one.localeCompare(next, 'en', { numeric: true }));
        return [mark, { versions: inOrder, edition: other ? undefined : edition }];
      },
    ),
  );
}

/** A page shows the start of a commit's hash, and never less than this. */
export const SHORT_COMMIT = 7;

export const gitlabHashes = z.record(z.string(), z.object({ build: z.string(), versions: z.array(z.string()) }));

/** By the hash of the webpack manifest, and by the commit. */
export const gitlabTable = (hashes: z.output<typeof gitlabHashes>): BuildTable =>
  tableOf(
    Object.entries(hashes).flatMap(([hash, { build, versions }]) =>
      versions
        .filter((version) => /^[\d.]{5,12}$/.test(version))
        .map((version) => ({
          mark: hash.length === 40 ? hash.slice(0, SHORT_COMMIT) : hash,
          version,
          edition: build === 'gitlab-ee' ? 'enterprise' : 'community',
        })),
    ),
  );

/** By the time stamp of one gzip file, and by the hash that pages add to their files. The rows stand inside a script. */
export const netscalerTable = (text: string): BuildTable =>
  tableOf(
    Array.from(text.matchAll(/^[\d :+-]{25},(\d{10}),([\da-f]{32})?,(\d+\.\d-\d+\.\d+)\s*$/gm)).flatMap(
      ([, stamp, hash, version = '']) => [stamp, hash].flatMap((mark) => (mark ? [{ mark, version }] : [])),
    ),
  );

/** The published table of PAN-OS builds has most of those up to this day, and few after. */
const PAN_OS_TABLE_ENDS = '2024-04-30';
/** Nearly all the builds in that table were released within this many days. */
const DAYS_TO_RELEASE = 21;
/** A day that could be any of more releases than this says too little. */
const MAX_CANDIDATES = 20;

const dayAfter = (time: number, count: number): string => new Date(time + days(count)).toISOString().slice(0, 10);

/** Each release, under every day on which it may have been built. The last days are left out, since more releases may follow. */
function rowsOfReleases(): Row[] {
  const dated = PAN_OS_RELEASES.map(({ version, day }) => ({ version, at: Date.parse(day) }));
  const lastDay = dayAfter(Math.max(...dated.map(({ at }) => at)), -DAYS_TO_RELEASE);
  return dated
    .flatMap(({ version, at }) =>
      Array.from({ length: DAYS_TO_RELEASE + 2 }, (_, index) => ({ mark: dayAfter(at, 1 - index), version })),
    )
    .filter(({ mark }) => mark > PAN_OS_TABLE_ENDS && mark <= lastDay);
}

/**
 * By the day of the build. The table gives the makers' local day, so the next day in UTC may be the same build's. Where
 * the table thins out, a day stands for every release that came soon after it.
 */
export function panOsTable(text: string): BuildTable {
  const built = Array.from(text.matchAll(/^(\d[\w.-]{4,15}) +([A-Z][a-z]{2}) +(\d{1,2}) +(\d{4})\s*$/gm)).flatMap(
    ([, version = '', month, day, year]) =>
      [0, 1].map((count) => ({ mark: dayAfter(Date.parse(`${month} ${day} ${year} UTC`), count), version })),
  );
  const table = tableOf(built.length > 0 ? [...built, ...rowsOfReleases()] : []);
  return Object.fromEntries(Object.entries(table).filter(([, row]) => row && row.versions.length <= MAX_CANDIDATES));
}
