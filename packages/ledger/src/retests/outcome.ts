import type { Issue, Task, TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { OWN_SOURCE, type Retest, type SightingView } from '@foreshore/shared/schemas/issues';
import { ago, hours } from '@foreshore/shared/time';
import { sightingsOf } from '../sightings/index.ts';
import { tasksBehind } from './request.ts';

/** After this, later scans say more than the retest did. */
const SHOWN_FOR = hours(1);

function outcomeOf(requestedAt: Date, tasks: Task[], sightings: SightingView[]): Omit<Retest, 'requestedAt'> {
  if (tasks.some(({ retestAt }) => retestAt)) return { state: 'running', reason: null };
  const fresh = sightings.filter(({ source, checkedAt }) => source === OWN_SOURCE && checkedAt >= requestedAt);
  const places = unique(fresh.filter(({ state }) => state === 'present').map(({ place }) => place));
  if (places.length > 0) return { state: 'present', reason: `It was seen at ${places.join(', ')}.` };

  const sources = unique(
    sightings.filter(({ state }) => state === 'present' || state === 'unknown').map(({ source }) => source),
  );
  if (fresh[0] && sources.length === 0) return { state: 'gone', reason: fresh[0].reason };
  if (fresh[0] && !sources.includes(OWN_SOURCE))
    return {
      state: 'unknown',
      reason: `Foreshore no longer sees it, but cannot repeat the test of ${sources.join(' and ')}.`,
    };

  const problem =
    fresh.find(({ state }) => state === 'unknown')?.reason ??
    tasks.find(({ triedAt, problem: own }) => own && triedAt && triedAt >= requestedAt)?.problem;
  return { state: 'unknown', reason: problem ?? 'What answers there now gives the check nothing to judge.' };
}

/** The retest that is under way or has lately ended. */
export async function retestOf(db: TenantDb, issue: Issue): Promise<Retest | null> {
  const { retestAt: requestedAt } = issue;
  if (!requestedAt || requestedAt < ago(SHOWN_FOR)) return null;
  const tasks = await tasksBehind(db, issue);
  // Read after the tasks, so that a result recorded meanwhile cannot leave a finished retest with the old sightings.
  return { requestedAt, ...outcomeOf(requestedAt, tasks, await sightingsOf(db, issue)) };
}
