import { isDeepStrictEqual } from 'node:util';
import type { Sql, TenantDb } from '@foreshore/db';
import { doubtsAbout } from '@foreshore/ledger/queries';
import type { NotPresent } from '@foreshore/ledger/sightings';
import { groupBy } from '@foreshore/shared/collections';
import { idsOf } from '../assets/selection.ts';
import type { Change } from './changes.ts';
import { matching, type Saved } from './terms.ts';

/** Each costs a run of the query. The rest wait for the next check. */
const PAST_MOMENTS_AT_ONCE = 10;

const GONE = { state: 'absent', reason: 'It is no longer exposed.' } as const;
const ENDED = { state: 'absent', reason: 'It no longer matches the saved query.' } as const;
const DISOWNED = { state: 'withdrawn', reason: 'The asset is no longer in the inventory.' } as const;
const AGED = {
  state: 'withdrawn',
  reason: "Only time has passed: it has left the saved query's dates, and nothing was fixed.",
} as const;
const VERSION_HIDDEN = { state: 'unknown', reason: 'Its version can no longer be told.' } as const;

async function meeting(db: TenantDb, assets: Change[], condition: Sql): Promise<string[]> {
  if (assets.length === 0) return [];
  return idsOf(
    await db.$queryRaw<{ id: string }[]>`
      SELECT a.id FROM assets a WHERE ${condition} AND a.id = ANY(${idsOf(assets)}::uuid[])`,
  );
}

/**
 * Why assets that matched do not match now. With `unknown`, the match has not ended. An asset that is left out has not
 * been judged yet.
 */
export async function endingsOf(
  db: TenantDb,
  saved: Saved,
  left: Change[],
  now: number,
): Promise<Map<string, NotPresent>> {
  const endings = new Map<string, NotPresent>();
  const undecided = (assets = left): Change[] => assets.filter(({ id }) => !endings.has(id));
  const at = (moment: number): Sql => matching(db.tenantId, saved, { now: moment });

  for (const { id, isExposed, isInInventory } of left) {
    if (!isExposed) endings.set(id, GONE);
    else if (!isInInventory) endings.set(id, DISOWNED);
  }
  for (const [id, reason] of await doubtsAbout(db, idsOf(undecided()))) endings.set(id, { state: 'unknown', reason });
  for (const id of await meeting(db, undecided(), matching(db.tenantId, saved, { now, matchesUnknown: true })))
    endings.set(id, VERSION_HIDDEN);

  // What would still match with the dates counted from when it began to match has only grown older.
  const mayAge = saved.issue !== null && !isDeepStrictEqual(at(now).values, at(0).values);
  const byStart = groupBy(undecided(), ({ matchedAt }) => (mayAge && matchedAt?.getTime()) || now);
  for (const [start, assets] of [...byStart].slice(0, PAST_MOMENTS_AT_ONCE)) {
    if (start !== now) for (const id of await meeting(db, assets, at(start))) endings.set(id, AGED);
    for (const { id } of undecided(assets)) endings.set(id, ENDED);
  }
  return endings;
}
