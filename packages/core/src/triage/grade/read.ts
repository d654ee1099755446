import { and, sql, type Sql, type TenantDb, type Transaction } from '@foreshore/db';
import { summariseHosts } from '@foreshore/ledger/coverage';
import { type GradeFacts, gradeOf, STALE_AFTER_DAYS } from '@foreshore/shared/grade';
import type { Grade } from '@foreshore/shared/schemas/grade';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { ago, days } from '@foreshore/shared/time';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { countedIssues } from '../issues/index.ts';

/** A grade is of some assets with all their issues. No filter on the issues themselves can improve it. */
export type GradeScope = Pick<IssueFilter, 'rootAssetID' | 'userGroupID' | 'assetID'>;

type Hosts = GradeFacts['hosts'];
type StoredFacts = Omit<GradeFacts, 'hosts'> & { id: string };

/** For how long a host that a fix took off the internet counts as checked. */
const RETIRED_FOR = days(90);

// In these, `n.id` is the tenant, and `inScope` a condition on `assets a`.

/**
 * Counts the hosts that have gone and had an issue fixed, on themselves or a port, with the names and addresses that went
 * with them. `assets_retired_idx` holds what has gone.
 */
const retiredHosts = (inScope: Sql): Sql => sql`
  WITH gone AS MATERIALIZED (
    SELECT a.id, a.type FROM assets a
    WHERE a.tenant_id = n.id AND ${inScope} AND a.standing = 'inventory' AND NOT a.is_false_positive
      AND a.type IN ('domain', 'ipv4', 'ipv6', 'port') AND (NOT a.is_exposed OR NOT a.is_root AND a.ceiling = 'none')
  ), repaired AS (
    SELECT coalesce((
      SELECT from_id FROM links WHERE tenant_id = n.id AND to_id = gone.id AND relation = 'listensOn' LIMIT 1), id) AS id
    FROM gone WHERE EXISTS (
      SELECT FROM issues WHERE tenant_id = n.id AND asset_id = gone.id AND status = 'fixed' AND closed_at > ${ago(RETIRED_FOR)})
  )
  SELECT count(*)::int FROM gone WHERE type <> 'port' AND id IN (
    TABLE repaired
    UNION SELECT to_id FROM repaired JOIN links ON tenant_id = n.id AND from_id = repaired.id AND relation = 'resolvesTo'
    UNION SELECT from_id FROM repaired JOIN links ON tenant_id = n.id AND to_id = repaired.id AND relation = 'resolvesTo')`;

const staleRoots = (inScope: Sql): Sql => sql`
  SELECT count(*)::int FROM roots r
  WHERE r.tenant_id = n.id AND ${ago(days(STALE_AFTER_DAYS))} > (
      SELECT ended_at FROM scans WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND state = 'completed' AND host IS NULL
      ORDER BY created_at DESC LIMIT 1)
    AND EXISTS (SELECT FROM assets a WHERE a.root_asset_id = r.asset_id AND a.access <> 'none' AND a.tenant_id = n.id AND ${inScope})`;

/** `issues` is a table `i` of their open and accepted issues, such as `countedIssues` gives. */
const factsOf = (tenantIds: string[], issues: Sql, inScope: Sql): Sql => sql`
  SELECT n.id, counted.*, (${retiredHosts(inScope)}) AS "retiredHosts", (${staleRoots(inScope)}) AS "staleRoots"
  FROM unnest(${tenantIds}::uuid[]) n (id), LATERAL (
    SELECT coalesce(sum(count) FILTER (WHERE status = 'accepted'), 0)::int AS accepted,
           coalesce(json_agg(kinds) FILTER (WHERE status = 'open'), '[]') AS open
    FROM (SELECT i.status, i.score, i.is_kev AS "isKev", i.confidence = 'possible' AS "isUnconfirmed", sum(i.count)::int AS count
          FROM ${issues} GROUP BY 1, 2, 3, 4) kinds) counted`;

export async function gradeIn(db: TenantDb, { rootAssetID, userGroupID, assetID }: GradeScope = {}): Promise<Grade> {
  const among = userGroupID && assetsInGroups(db.tenantId, userGroupID);
  const inScope = and(
    rootAssetID && sql`a.root_asset_id = ANY(${rootAssetID}::uuid[])`,
    among && sql`a.id IN (${among})`,
    assetID && sql`a.id = ANY(${assetID}::uuid[])`,
  );
  const issues = countedIssues(db, { rootAssetID, userGroupID, assetID, status: ['open', 'accepted'] });
  const [facts] = await db.$queryRaw<[StoredFacts]>(factsOf([db.tenantId], issues, inScope));
  return gradeOf({ ...facts, hosts: await summariseHosts(db, { rootAssetID, assetID, among }) });
}

/** The grades of tenants whose hosts have been counted, by the tenant's id. */
export async function gradesOf(
  db: Transaction,
  tenantIds: string[],
  hostsOf: (tenantId: string) => Hosts,
): Promise<Map<string, Grade>> {
  const issues = sql`issue_tallies i WHERE i.tenant_id = n.id AND i.status IN ('open', 'accepted')`;
  const rows = await db.$queryRaw<StoredFacts[]>(factsOf(tenantIds, issues, sql`true`));
  return new Map(rows.map((facts) => [facts.id, gradeOf({ ...facts, hosts: hostsOf(facts.id) })]));
}
