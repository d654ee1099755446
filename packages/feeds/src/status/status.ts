import type { Database } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { conflict, notFound } from '@foreshore/shared/errors';
import { syncFeedsJob } from '@foreshore/shared/jobs/feeds';
import { type Page, type Paging, slicePage } from '@foreshore/shared/schemas/common';
import { CVE_FEED, type FeedView } from '@foreshore/shared/schemas/feeds';
import { ago, days } from '@foreshore/shared/time';

export async function listFeeds({ database }: Runtime, paging: Paging): Promise<Page<FeedView>> {
  const feeds = await systemDb(database).feed.findMany({ omit: { cursor: true }, orderBy: { name: 'asc' } });
  return slicePage(feeds, paging);
}

/** Makes one feed due now, or all that are on. */
export async function requestSync({ database, jobs }: Runtime, name?: string): Promise<{ changed: number }> {
  const db = systemDb(database);
  const { count } = await db.feed.updateMany({
    where: { name, state: { not: 'off' } },
    data: { state: 'syncing', dueAt: new Date(0) },
  });
  if (count === 0 && name !== undefined) {
    throw (await db.feed.count({ where: { name } })) ? conflict(`The feed ${name} is off.`) : notFound('Feed');
  }
  await jobs.enqueue(syncFeedsJob, {});
  return { changed: count };
}

/** Until then no CVE can be matched, or only some. */
export const areCvesLoaded = async (database: Database): Promise<boolean> =>
  (await systemDb(database).feed.count({ where: { name: CVE_FEED, updatedAt: { not: null } } })) > 0;

/** How late a sync may be before it is worth a word. */
const GRACE = days(2);

/** A sentence for each thing that is wrong with the feeds. */
export async function feedProblems(database: Database): Promise<string[]> {
  const feeds = await systemDb(database).feed.findMany({ omit: { cursor: true }, orderBy: { name: 'asc' } });
  const on = feeds.filter(({ state }) => state !== 'off');
  const failed = on.filter(({ state }) => state === 'failed');
  const late = on.filter(({ state, dueAt, updatedAt }) =>
    state === 'ok' ? dueAt < ago(GRACE) : state === 'syncing' && !updatedAt,
  );
  const names = (some: typeof feeds): string => some.map(({ name }) => name).join(', ');
  const hasCves = await areCvesLoaded(database);
  return [
    ...(hasCves ? [] : [`No CVE can be matched until ${CVE_FEED} is loaded.`]),
    ...(failed[0] ? [`Failed: ${names(failed)} (${failed[0].name}: ${failed[0].problem}).`] : []),
    ...(late[0] ? [`Not loaded yet, or overdue: ${names(late)}.`] : []),
  ];
}
