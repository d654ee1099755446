import { and, likeEscaped, Prisma, sql, type Sql, type TenantDb } from '@foreshore/db';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { RATING_FLOOR, RATINGS } from '@foreshore/shared/severity';

export const RATING = sql`CASE ${Prisma.raw(
  RATINGS.map((rating) => `WHEN i.score >= ${RATING_FLOOR[rating]} THEN '${rating}'`).join(' '),
)} END`;

/** `issues i`, `assets a` and `definitions d`, with the filter's WHERE clause. */
export function issueSource(db: TenantDb, filter: IssueFilter): Sql {
  const condition = and(
    sql`i.tenant_id = ${db.tenantId}::uuid`,
    sql`a.is_false_positive = ${filter.isAssetFalsePositive ?? false}`,
    filter.assetID && sql`i.asset_id = ANY(${filter.assetID}::uuid[])`,
    filter.assetType && sql`a.type = ANY(${filter.assetType}::asset_type[])`,
    filter.rootAssetID && sql`a.root_asset_id = ANY(${filter.rootAssetID}::uuid[])`,
    filter.nameExact && sql`d.name = ${filter.nameExact}`,
    filter.nameIncludes && sql`d.name || ' ' || d.id ILIKE ${`%${likeEscaped(filter.nameIncludes)}%`}`,
    filter.rating && sql`${RATING} = ANY(${filter.rating}::text[])`,
    filter.status && sql`i.status = ANY(${filter.status}::issue_status[])`,
    filter.isKev !== undefined && sql`i.is_kev = ${filter.isKev}`,
    filter.lastSeenAtGte && sql`i.last_seen_at >= ${filter.lastSeenAtGte}`,
    filter.lastSeenAtLte && sql`i.last_seen_at <= ${filter.lastSeenAtLte}`,
    filter.createdAtGte && sql`i.created_at >= ${filter.createdAtGte}`,
    filter.createdAtLte && sql`i.created_at <= ${filter.createdAtLte}`,
  );
  // Postgres skips a left join on a key when nothing reads from it.
  return sql`
    issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    LEFT JOIN definitions d ON d.id = i.definition_id
    WHERE ${condition}`;
}
