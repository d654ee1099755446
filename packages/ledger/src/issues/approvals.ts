import { json, type LockedDb, sql, type Sql, type TenantDb } from '@foreshore/db';
import { forbidden } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import { plural } from '@foreshore/shared/text';
import { approvalFloorOf, isProvider } from '../policy/index.ts';
import type { Choice } from './derive.ts';
import { reconcile } from './reconcile.ts';
import { activeRules } from './rule-conditions.ts';
import { IS_CLOSED } from './states.ts';

/** Writes the history of the issues whose ids a statement returns as `issue_id`. */
function withEvents(db: LockedDb, change: Sql, action: EventAction, data: object): Promise<number> {
  const tenant = sql`${db.tenantId}::uuid`;
  return db.$executeRaw`
    WITH changed AS (${change})
    INSERT INTO events (tenant_id, actor_id, action, asset_id, asset_value, issue_id, data)
    SELECT ${tenant}, ${db.actorId}::uuid, ${action}, a.id, a.value, i.id, jsonb_strip_nulls(${json(data)})
    FROM changed JOIN issues i ON i.tenant_id = ${tenant} AND i.id = changed.issue_id
    JOIN assets a ON a.tenant_id = ${tenant} AND a.id = i.asset_id`;
}

/** The lowest score at which the actor needs the provider's approval. Undefined if they need none. */
export async function floorForActor(db: TenantDb): Promise<number | undefined> {
  const floor = await approvalFloorOf(db);
  return floor === undefined || (await isProvider(db)) ? undefined : floor;
}

/**
 * Does work that can take issues off the lists without a decision on them, such as archiving their asset. It throws, and
 * so undoes the transaction, if a customer would be rid of a severe risk that the provider has not let go for good.
 */
export async function keepingSevereRisks<T>(db: LockedDb, work: () => Promise<T>): Promise<T> {
  const floor = await floorForActor(db);
  if (floor === undefined) return work();
  const severe = sql`
    SELECT i.id FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    WHERE i.tenant_id = ${db.tenantId}::uuid AND i.score >= ${floor} AND NOT a.is_false_positive`;
  const [{ ids }] = await db.$queryRaw<[{ ids: string }]>`
    SELECT ARRAY(${severe} AND (i.status = 'open' OR i.accepted_until IS NOT NULL))::text AS ids`;
  const result = await work();
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM (SELECT unnest(${ids}::text::uuid[]) EXCEPT ${severe} AND NOT ${IS_CLOSED}) lost`;
  if (count > 0)
    throw forbidden(
      `This would set aside ${plural(count, 'severe issue')}, which needs your provider's approval. Ask them to do it, or first ask to mark ${count === 1 ? 'the issue as fixed or as a false positive' : 'the issues as fixed or as false positives'}.`,
    );
  return result;
}

/**
 * The issues `i` on which a choice must wait. Repeating or shortening what holds already asks for nothing new. A person's
 * "fixed" waits too, since no scan may ever come to correct it.
 */
async function mustWait(db: LockedDb, { status, acceptedUntil }: Choice): Promise<Sql | undefined> {
  if (status === 'open') return undefined;
  const floor = await floorForActor(db);
  if (floor === undefined) return undefined;
  if (status === 'fixed') return sql`i.score >= ${floor} AND NOT ${IS_CLOSED}`;
  const until = acceptedUntil === undefined ? sql`now()` : sql`coalesce(${acceptedUntil}::timestamptz, 'infinity')`;
  const holds = sql`i.decision = ${status}::issue_status AND ${until} <= coalesce(i.accepted_until, 'infinity')`;
  return sql`i.score >= ${floor} AND (${holds}) IS NOT TRUE`;
}

/**
 * A person's choice of status for the issues that meet a condition on `issues i`. Where the tier wants the provider's
 * approval, it is stored as a request and the issue stays as it is. Any other choice takes the place of a request.
 */
export async function decide(
  db: LockedDb,
  where: Sql,
  choice: Choice,
): Promise<{ changed: number; awaitingApproval?: number }> {
  const { status, acceptedUntil = null } = choice;
  const waits = await mustWait(db, choice);
  const decided = waits ? sql`(${where}) AND NOT (${waits})` : where;
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    DELETE FROM risk_requests request WHERE request.tenant_id = ${tenant}
      AND EXISTS (SELECT FROM issues i WHERE i.tenant_id = ${tenant} AND i.id = request.issue_id AND (${decided}))`;

  const request = (condition: Sql): Sql => sql`
    INSERT INTO risk_requests (tenant_id, issue_id, status, accepted_until, requested_by)
    SELECT ${tenant}, i.id, ${status}::issue_status, ${acceptedUntil}::timestamptz, ${db.actorId}::uuid
    FROM issues i WHERE i.tenant_id = ${tenant} AND (${where}) AND ${condition}
    ON CONFLICT (tenant_id, issue_id) DO UPDATE
    SET status = excluded.status, accepted_until = excluded.accepted_until, requested_by = excluded.requested_by,
        created_at = excluded.created_at
    RETURNING issue_id`;
  const waiting =
    waits && (await withEvents(db, request(waits), 'issue-approval-requested', { to: status, until: acceptedUntil }));
  const changed = await reconcile(db, { where: decided }, choice);
  return waiting ? { changed, awaitingApproval: waiting } : { changed };
}

/** The provider's answer to the requests on some issues. Returns how many there were. */
export async function answerRequests(
  db: LockedDb,
  issueIds: string[],
  { isApproved, reason }: { isApproved: boolean; reason?: string },
): Promise<number> {
  const chosen = sql`tenant_id = ${db.tenantId}::uuid AND issue_id = ANY(${issueIds}::uuid[])`;
  const alike = await db.$queryRaw<(Choice & { ids: string[] })[]>`
    SELECT status, accepted_until AS "acceptedUntil", array_agg(issue_id::text) AS ids FROM risk_requests
    WHERE ${chosen} GROUP BY 1, 2`;
  const count = await withEvents(
    db,
    sql`DELETE FROM risk_requests WHERE ${chosen} RETURNING issue_id`,
    isApproved ? 'issue-approval-given' : 'issue-approval-declined',
    { reason: reason || null },
  );
  for (const { ids, ...choice } of isApproved ? alike : [])
    await reconcile(db, { where: sql`i.id = ANY(${ids}::uuid[])` }, choice);
  return count;
}

/** How many open issues each of the customer's rules would cover if it were approved, by the rule's id. */
export async function waitingRules(db: TenantDb): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { id, withheld } of await activeRules(db)) {
    if (!withheld) continue;
    const [{ count }] = await db.$queryRaw<[{ count: number }]>`
      SELECT count(*)::int FROM issues i WHERE i.tenant_id = ${db.tenantId}::uuid AND i.status = 'open' AND ${withheld}`;
    counts.set(id, count);
  }
  return counts;
}
