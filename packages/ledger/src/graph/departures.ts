import { type LockedDb, sql, type Sql } from '@foreshore/db';
import type { EventAction } from '@foreshore/shared/events';

// An issue leaves the lists with its asset, though its own status stays. These events tell the systems that follow it.

/** The events whose asset is a false positive, or no longer exists. */
export const DEPARTURES: EventAction[] = ['issue-set-aside', 'issue-removed'];

/** On `issues i`: a receiver may still have it as open. A waiting event is not sent once its asset has left. */
const MAY_SEEM_OPEN = sql`(i.status = 'open' OR (EXISTS (
  SELECT FROM events WHERE tenant_id = i.tenant_id AND issue_id = i.id AND NOT is_dispatched
    AND action IN ('issue-closed', 'issue-withdrawn', 'issue-status-changed', 'issue-set-aside')
  OFFSET 0)))`;

/** Writes an event for each issue of some assets that meets a condition. Both expressions are on `issues i` and `assets a`. */
async function recordOnIssues(
  db: LockedDb,
  action: EventAction,
  assetIds: string[],
  { where = sql`true`, data }: { where?: Sql; data: Sql },
): Promise<void> {
  if (assetIds.length === 0) return;
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    INSERT INTO events (tenant_id, actor_id, action, asset_id, asset_value, issue_id, data)
    SELECT ${tenant}, ${db.actorId}::uuid, ${action}, a.id, a.value, i.id, ${data}
    FROM unnest(${assetIds}::uuid[]) chosen (id),
      LATERAL (SELECT * FROM issues i WHERE tenant_id = ${tenant} AND asset_id = chosen.id AND ${where} OFFSET 0) i,
      LATERAL (SELECT id, type, value FROM assets WHERE tenant_id = ${tenant} AND id = i.asset_id OFFSET 0) a`;
}

/** Closed issues get an event too, since a reader of the feed may not have come to their closing yet. */
const DEPARTURE = sql`jsonb_build_object('notice', jsonb_build_object('isNeeded', ${MAY_SEEM_OPEN}))`;

/** Call it for the assets that have just become false positives, or ceased to be. */
export function announceFalsePositives(db: LockedDb, assetIds: string[], isFalsePositive: boolean): Promise<void> {
  return isFalsePositive
    ? recordOnIssues(db, 'issue-set-aside', assetIds, { data: DEPARTURE })
    : recordOnIssues(db, 'issue-restored', assetIds, { where: sql`i.status = 'open'`, data: sql`'{}'` });
}

/** Call it before deleting assets. Each event keeps `remains` as its `issue`. */
export const announceRemoval = (db: LockedDb, assetIds: string[], remains: Sql): Promise<void> =>
  recordOnIssues(db, 'issue-removed', assetIds, { data: sql`${DEPARTURE} || jsonb_build_object('issue', ${remains})` });
