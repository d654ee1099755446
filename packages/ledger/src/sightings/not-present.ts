import { type LockedDb, rowsOf, type SightingState, sql, type Sql } from '@foreshore/db';
import { reconcileTouched, type Touched } from '../issues/index.ts';

/** On `sightings s`: as far as anyone knows, the issue is still there. */
export const IS_LIVE = sql`s.state IN ('present', 'unknown')`;

/** On `sightings s`: a template made it. Its issue may be a CVE that a version shows too. */
export const IS_BY_TEMPLATE = sql`EXISTS (
  SELECT FROM tasks WHERE tenant_id = s.tenant_id AND id = s.place_id AND probe = 'community-templates')`;

/** What a look that did not find an issue came to, and why. */
export interface NotPresent {
  state: Exclude<SightingState, 'present'>;
  reason: string;
}

/** Lists tell from an issue's task whether it was reached, so that must be a place that still has it. */
async function handOver(db: LockedDb, issueIds: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE issues i SET task_id = best.place_id FROM (
      SELECT DISTINCT ON (issue_id) issue_id, place_id FROM sightings s
      WHERE s.tenant_id = ${db.tenantId}::uuid AND s.issue_id = ANY(${issueIds}::uuid[]) AND s.source IS NULL AND ${IS_LIVE}
      ORDER BY issue_id, state, checked_at DESC
    ) best WHERE i.tenant_id = ${db.tenantId}::uuid AND i.id = best.issue_id AND i.task_id <> best.place_id`;
}

/**
 * Only a live sighting changes its state, so a look that could not tell never brings an issue back. One that has ended
 * notes that it was found absent again, which is what closes an issue that a person reopened.
 */
async function mark(db: LockedDb, looks: Sql): Promise<Touched[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  const rows = await db.$queryRaw<{ id: string }[]>`
    WITH marked AS (
      UPDATE sightings s
      SET state = CASE WHEN ${IS_LIVE} THEN look.state ELSE s.state END,
          reason = CASE WHEN ${IS_LIVE} THEN look.reason ELSE s.reason END,
          since = CASE WHEN ${IS_LIVE} AND s.state <> look.state THEN now() ELSE s.since END, checked_at = now()
      FROM (${looks}) look
      WHERE s.tenant_id = ${tenant} AND s.issue_id = look."issueId" AND s.place_id = look."placeId"
        AND (${IS_LIVE} OR look.state = 'absent')
      RETURNING s.issue_id, s.since = now()::timestamptz(3) AS is_changed
    )
    SELECT DISTINCT issue_id AS id FROM marked
    WHERE is_changed OR (SELECT decision = 'open' FROM issues WHERE tenant_id = ${tenant} AND id = issue_id)`;
  const ids = rows.map(({ id }) => id);
  if (ids.length > 0) await handOver(db, ids);
  return ids.map((id) => ({ id, isNew: false }));
}

export async function markEach(
  db: LockedDb,
  looks: (NotPresent & { issueId: string; placeId: string })[],
): Promise<Touched[]> {
  if (looks.length === 0) return [];
  const given = rowsOf(looks, { issueId: 'uuid', placeId: 'uuid', state: 'sighting_state', reason: 'text' });
  return mark(db, sql`SELECT * FROM ${given}`);
}

/** The condition, and a verdict in SQL, are on `sightings s` and `issues i`. What another source reported is left alone. */
export const markWhere = (
  db: LockedDb,
  where: Sql,
  { state, reason }: NotPresent | Record<keyof NotPresent, Sql>,
): Promise<Touched[]> =>
  mark(
    db,
    sql`
      SELECT s.issue_id AS "issueId", s.place_id AS "placeId", ${state}::sighting_state AS state, ${reason}::text AS reason
      FROM sightings s JOIN issues i ON i.tenant_id = s.tenant_id AND i.id = s.issue_id
      WHERE s.tenant_id = ${db.tenantId}::uuid AND s.source IS NULL AND (${where})`,
  );

/** For checks that no scan runs any more. The condition is as for `markWhere`. */
export async function markChecks(db: LockedDb, where: Sql, verdict: NotPresent): Promise<void> {
  await reconcileTouched(db, await markWhere(db, where, verdict));
}
