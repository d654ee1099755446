import { sql, type TenantDb } from '@foreshore/db';
import { liveIssuesOf } from '@foreshore/ledger/queries';
import { SAVED_LIMITS } from '@foreshore/shared/schemas/saved';
import { ago, minutes } from '@foreshore/shared/time';
import { matching, type Saved } from './terms.ts';

/** Half-way through a scan, a login page may be known and the CDN before it not yet. A long scan is not waited for. */
export const SCAN_PATIENCE = minutes(15);

export interface Change {
  id: string;
  /** `seen`: it still matches, and its issue has to learn that. */
  change: 'new' | 'seen' | 'left';
  matchedAt: Date | null;
  issueId: string | null;
  lastSeenAt: Date;
  isExposed: boolean;
  isInInventory: boolean;
}

/** How what matches `now` differs from what the query has acted on. Undefined when too many assets match. It writes nothing. */
export async function changesOf(db: TenantDb, saved: Saved, now: number): Promise<Change[] | undefined> {
  const { tenantId } = db;
  const tenant = sql`${tenantId}::uuid`;
  const rows = await db.$queryRaw<(Change | { change: 'tooMany' })[]>`
    WITH found AS MATERIALIZED (
      SELECT a.id, a.last_seen_at FROM assets a WHERE ${matching(tenantId, saved, { now })}
    ), compared AS MATERIALIZED (
      SELECT id, known.matched_at, issue.issue_id,
             CASE WHEN (SELECT count(*) FROM found) > ${SAVED_LIMITS.matches} THEN 'tooMany'
                  WHEN found.id IS NULL THEN 'left'
                  WHEN known.id IS NULL THEN 'new'
                  WHEN ${saved.issue !== null} AND (issue.state IS DISTINCT FROM 'present' OR issue.last_seen_at < found.last_seen_at)
                  THEN 'seen' END AS change
      FROM found
      FULL JOIN (
        SELECT asset_id AS id, matched_at FROM query_matches WHERE tenant_id = ${tenant} AND query_id = ${saved.id}::uuid) known USING (id)
      FULL JOIN (
        SELECT asset_id AS id, id AS issue_id, state, last_seen_at FROM (${liveIssuesOf(tenantId, saved.id)}) live) issue USING (id)
    )
    SELECT c.id, change, matched_at AS "matchedAt", issue_id AS "issueId", a.last_seen_at AS "lastSeenAt", a.is_exposed AS "isExposed",
           a.standing = 'inventory' AND NOT a.is_false_positive AS "isInInventory"
    FROM compared c, LATERAL (SELECT * FROM assets WHERE tenant_id = ${tenant} AND id = c.id OFFSET 0) a
    WHERE change IS NOT NULL AND (change = 'tooMany' OR NOT ${saved.isStarted} OR (a.root_asset_id = ANY(ARRAY(
      SELECT root_asset_id FROM scans WHERE tenant_id = ${tenant} AND ended_at IS NULL AND started_at > ${ago(SCAN_PATIENCE)}))) IS NOT TRUE)
    LIMIT ${2 * SAVED_LIMITS.matches}`;
  return rows.every((row) => row.change !== 'tooMany') ? rows : undefined;
}
