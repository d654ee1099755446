import { sql, type TenantDb } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import { OWN_SOURCE, type SightingView } from '@foreshore/shared/schemas/issues';
import { unreachableTasks } from '../issues/index.ts';

const NOT_REACHED = 'The last scan did not get as far as this check.';

const ORDER = ['present', 'unknown', 'absent', 'withdrawn'];

/** A site's port with the address that served it, or else the address or the asset that the task looked at. */
const PLACE = sql`CASE
  WHEN t.site IS NOT NULL THEN CASE WHEN t.address LIKE '%:%' THEN '[' || t.address || ']' ELSE t.address END || ':' || (t.site ->> 'port')
  ELSE CASE a.type WHEN 'domain' THEN coalesce(t.address, a.value) ELSE a.value END END`;

/** For `tasks t`: its sightings `s`, with their issues `i`. A join that was planned for small tables would read all of both. */
export const SIGHTINGS_OF_TASK = sql`
  LATERAL (SELECT * FROM sightings WHERE tenant_id = t.tenant_id AND place_id = t.id OFFSET 0) s,
  LATERAL (SELECT * FROM issues WHERE tenant_id = s.tenant_id AND id = s.issue_id OFFSET 0) i`;

function importedSightings(db: TenantDb, issueId: string): Promise<SightingView[]> {
  return db.$queryRaw`
    SELECT concat_ws(':', coalesce(target ->> 'name', regexp_replace(target ->> 'address', '.*:.*', '[\\&]')), target ->> 'port') AS place,
           target ->> 'title' AS probe, state, reason, checked_at AS "checkedAt", source, evidence,
           CASE WHEN target -> 'typed' IS NOT NULL AND state <> 'withdrawn' THEN place_id END AS "findingId"
    FROM sightings WHERE tenant_id = ${db.tenantId}::uuid AND issue_id = ${issueId}::uuid AND source IS NOT NULL
    ORDER BY source, place_id`;
}

/** Where an issue has been seen and how each place stands now, those that still have it first. */
export async function sightingsOf(db: TenantDb, issue: { id: string; assetId: string }): Promise<SightingView[]> {
  const { tenantId } = db;
  const rows = await db.$queryRaw<(SightingView & { isUnreached: boolean })[]>`
    SELECT ${PLACE} AS place, coalesce(p.title, t.probe) AS probe, s.state, s.reason,
           s.checked_at AS "checkedAt", ${OWN_SOURCE}::text AS source, s.evidence, NULL AS "findingId",
           t.id IN (${unreachableTasks(tenantId, sql`t.asset_id = ${issue.assetId}::uuid`)}) AS "isUnreached"
    FROM sightings s JOIN tasks t ON t.tenant_id = s.tenant_id AND t.id = s.place_id
    JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id LEFT JOIN probes p ON p.id = t.probe
    WHERE s.tenant_id = ${tenantId}::uuid AND s.issue_id = ${issue.id}::uuid ORDER BY s.checked_at`;
  return uniqueBy(rows, ({ place, probe }) => `${place} ${probe}`)
    .map(({ isUnreached, ...one }): SightingView =>
      isUnreached && one.state === 'present' ? { ...one, state: 'unknown', reason: NOT_REACHED } : one,
    )
    .concat(await importedSightings(db, issue.id))
    .toSorted(
      (one, other) => ORDER.indexOf(one.state) - ORDER.indexOf(other.state) || one.place.localeCompare(other.place),
    );
}
