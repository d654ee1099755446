import { and, Prisma, sql, type Sql, type TenantDb, type Transaction } from '@foreshore/db';
import { summariseHosts } from '@foreshore/ledger/coverage';
import { type GradeFacts, gradeOf, STALE_AFTER_DAYS } from '@foreshore/shared/grade';
import type { Grade } from '@foreshore/shared/schemas/grade';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { ago, days } from '@foreshore/shared/time';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { countedIssues, issueCount } from '../issues/index.ts';

/** A grade is of some assets with all their issues. No filter on the issues themselves can improve it. */
export type GradeScope = Pick<IssueFilter, 'rootAssetID' | 'userGroupID' | 'assetID'>;

type Hosts = GradeFacts['hosts'];
type StoredFacts = Omit<GradeFacts, 'hosts'> & { id: string };

/** For how long a host that a fix took off the internet counts as checked. */
const RETIRED_FOR = days(90);

const inScope = (tenantId: string, { rootAssetID, userGroupID, assetID }: GradeScope): Sql =>
  and(
    sql`a.tenant_id = ${tenantId}::uuid`,
    rootAssetID && sql`a.root_asset_id = ANY(${rootAssetID}::uuid[])`,
    userGroupID && sql`a.id IN (${assetsInGroups(tenantId, userGroupID)})`,
    assetID && sql`a.id = ANY(${assetID}::uuid[])`,
  );

/** Counts the hosts that have gone and had an issue fixed, on themselves or a port, with the names and addresses that went with them. */
const retiredHosts = (tenantId: string, scope: GradeScope): Sql => sql`
  WITH gone AS MATERIALIZED (
    SELECT a.id, a.type FROM assets a
    WHERE ${inScope(tenantId, scope)} AND a.standing = 'inventory' AND NOT a.is_false_positive
      AND a.type IN ('domain', 'ipv4', 'ipv6', 'port') AND (NOT a.is_exposed OR NOT a.is_root AND a.ceiling = 'none')
  ), repaired AS (
    SELECT coalesce((
      SELECT from_id FROM links WHERE tenant_id = ${tenantId}::uuid AND to_id = gone.id AND relation = 'listensOn' LIMIT 1), id) AS id
    FROM gone WHERE EXISTS (
      SELECT FROM issues WHERE tenant_id = ${tenantId}::uuid AND asset_id = gone.id AND status = 'fixed' AND closed_at > ${ago(RETIRED_FOR)})
  )
  SELECT count(*)::int FROM gone WHERE type <> 'port' AND id IN (
    TABLE repaired
    UNION SELECT to_id FROM repaired JOIN links ON tenant_id = ${tenantId}::uuid AND from_id = id AND relation = 'resolvesTo'
    UNION SELECT from_id FROM repaired JOIN links ON tenant_id = ${tenantId}::uuid AND to_id = id AND relation = 'resolvesTo')`;

const staleRoots = (tenantId: string, scope: GradeScope): Sql => sql`
  SELECT count(*)::int FROM roots r
  WHERE r.tenant_id = ${tenantId}::uuid AND ${ago(days(STALE_AFTER_DAYS))} > (
      SELECT ended_at FROM scans WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND state = 'completed'
      ORDER BY created_at DESC LIMIT 1)
    AND EXISTS (SELECT FROM assets a WHERE a.root_asset_id = r.asset_id AND a.access <> 'none' AND ${inScope(tenantId, scope)})`;

const factsOf = (tenantId: string, scope: GradeScope): Sql => sql`
  SELECT ${tenantId}::uuid AS id, (${issueCount({ tenantId }, { ...scope, status: ['accepted'] })}) AS accepted,
         (${retiredHosts(tenantId, scope)}) AS "retiredHosts", (${staleRoots(tenantId, scope)}) AS "staleRoots",
         (SELECT coalesce(json_agg(kinds), '[]') FROM (
            SELECT i.score, i.is_kev AS "isKev", i.confidence = 'possible' AS "isUnconfirmed", sum(i.count)::int AS count
            FROM ${countedIssues({ tenantId }, { ...scope, status: ['open'] })} GROUP BY 1, 2, 3) kinds) AS open`;

export async function gradeIn(db: TenantDb, { rootAssetID, userGroupID, assetID }: GradeScope = {}): Promise<Grade> {
  const [facts] = await db.$queryRaw<[StoredFacts]>(factsOf(db.tenantId, { rootAssetID, userGroupID, assetID }));
  const among = userGroupID && assetsInGroups(db.tenantId, userGroupID);
  return gradeOf({ ...facts, hosts: await summariseHosts(db, { rootAssetID, assetID, among }) });
}

/** The grades of one or more tenants whose hosts have been counted, by the tenant's id. */
export async function gradesOf(
  db: Transaction,
  tenantIds: string[],
  hostsOf: (tenantId: string) => Hosts,
): Promise<Map<string, Grade>> {
  const queries = tenantIds.map((id) => factsOf(id, {}));
  const rows = await db.$queryRaw<StoredFacts[]>(Prisma.join(queries, ' UNION ALL '));
  return new Map(rows.map((facts) => [facts.id, gradeOf({ ...facts, hosts: hostsOf(facts.id) })]));
}
