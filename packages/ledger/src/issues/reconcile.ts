import { isDeepStrictEqual } from 'node:util';
import { type LockedDb, rowsOf, sql } from '@foreshore/db';
import { approvalFloorOf, policyOf } from '../policy/index.ts';
import { type Choice, derive, type Derived, isClosed } from './derive.ts';
import { dueDate } from './due.ts';
import { type Alike, readFacts, type Scope } from './facts.ts';
import { IS_CLOSED } from './states.ts';

type Outcome = Alike & Derived;

async function writeStandings(db: LockedDb, outcomes: Outcome[], isChosen: boolean): Promise<void> {
  if (outcomes.length === 0) return;
  const given = rowsOf(
    outcomes.map(({ ids, after, startsAnew }) => ({ ...after, ids, startsAnew, isClosed: isClosed(after.status) })),
    {
      ids: 'uuid[]',
      status: 'issue_status',
      decision: 'issue_status',
      acceptedUntil: 'timestamptz',
      statusRuleId: 'uuid',
      closedReason: 'text',
      score: 'float8',
      isKev: 'bool',
      ratingRuleId: 'uuid',
      startsAnew: 'bool',
      isClosed: 'bool',
    },
  );
  const openedAt = sql`CASE WHEN "startsAnew" THEN now() ELSE i.opened_at END`;
  await db.$executeRaw`
    UPDATE issues i
    SET status = given.status, decision = given.decision, accepted_until = "acceptedUntil", status_rule_id = "statusRuleId",
        closed_reason = "closedReason", score = given.score, is_kev = "isKev", rating_rule_id = "ratingRuleId",
        decided_at = CASE WHEN given.decision IS NULL THEN NULL WHEN ${isChosen} THEN clock_timestamp() ELSE i.decided_at END,
        closed_at = CASE WHEN "isClosed" THEN coalesce(i.closed_at, now()) END, opened_at = ${openedAt},
        due_at = CASE WHEN "isClosed" THEN i.due_at ELSE (
          SELECT ${dueDate(await policyOf(db), openedAt, sql`given.score`)} FROM definitions d WHERE d.id = i.definition_id) END
    FROM ${given}, unnest(ids) changed(id) WHERE i.tenant_id = ${db.tenantId}::uuid AND i.id = changed.id`;
}

/** A fix notes when its issue was opened, since that date moves if the issue comes back much later. */
async function writeEvents(db: LockedDb, outcomes: Outcome[]): Promise<void> {
  const events = outcomes.flatMap(({ ids, events: own }) => own.map((event, step) => ({ ...event, ids, step })));
  if (events.length === 0) return;
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    INSERT INTO events (tenant_id, actor_id, action, asset_id, asset_value, issue_id, data)
    SELECT ${tenant}, ${db.actorId}::uuid, action, i.asset_id, (SELECT value FROM assets WHERE tenant_id = ${tenant} AND id = i.asset_id), i.id,
           jsonb_strip_nulls(data || jsonb_build_object('openedAt', CASE data ->> 'to' WHEN 'fixed' THEN i.opened_at END))
    FROM ${rowsOf(events, { ids: 'uuid[]', action: 'text', data: 'jsonb', step: 'int' })}, unnest(ids) changed(id),
      LATERAL (SELECT id, asset_id, opened_at FROM issues WHERE tenant_id = ${tenant} AND id = changed.id OFFSET 0) i
    ORDER BY step`;
}

/** A request to call an issue fixed is settled when the issue closes, and must not come back with it. */
async function dropSettledRequests(db: LockedDb, changed: Outcome[]): Promise<void> {
  if (!changed.some(({ after }) => isClosed(after.status))) return;
  await db.$executeRaw`
    DELETE FROM risk_requests r WHERE r.tenant_id = ${db.tenantId}::uuid AND r.status = 'fixed'
      AND (SELECT ${IS_CLOSED} FROM issues i WHERE i.tenant_id = r.tenant_id AND i.id = r.issue_id)`;
}

/**
 * Derives the status and score of some issues afresh, and stores them with their events. Nothing else writes either.
 * With a `choice`, a person is deciding on them. Returns how many changed.
 */
export async function reconcile(db: LockedDb, scope: Scope, choice?: Choice): Promise<number> {
  const alike = await readFacts(db, scope);
  const now = new Date();
  const approvalFloor = alike.some(({ facts }) => facts.before.decision) ? await approvalFloorOf(db) : undefined;
  const outcomes = alike.map((group): Outcome => ({
    ...group,
    ...derive({ ...group.facts, choice, approvalFloor }, now),
  }));
  const changed = outcomes.filter(({ facts, after }) => !isDeepStrictEqual(facts.before, after));
  await writeStandings(db, changed, choice !== undefined);
  await dropSettledRequests(db, changed);
  await writeEvents(db, outcomes);
  return changed.reduce((sum, { count }) => sum + count, 0);
}

/** An issue whose sightings have just changed in a way that may bear on its status. */
export interface Touched {
  id: string;
  isNew: boolean;
}

export async function reconcileTouched(db: LockedDb, touched: Touched[]): Promise<void> {
  if (touched.length === 0) return;
  await reconcile(db, {
    where: sql`i.id = ANY(${touched.map(({ id }) => id)}::uuid[])`,
    newIds: touched.filter(({ isNew }) => isNew).map(({ id }) => id),
  });
}
