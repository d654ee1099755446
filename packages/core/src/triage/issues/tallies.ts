import { and, Prisma, sql, type Sql, type TenantDb } from '@foreshore/db';
import { ASSET_TYPES } from '@foreshore/shared/graph';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { ago, days } from '@foreshore/shared/time';
import { askedOf, isOfKinds, issueCondition } from './filter.ts';

type Tenant = Pick<TenantDb, 'tenantId'>;

const KIND = sql`i.definition_id, i.product, i.status, i.score, i.is_kev, i.confidence`;

/** Where a filter keeps nearly every issue, the few that it drops. */
function exceptionsTo({ lastSeenAtGte, isAssigned }: IssueFilter): Partial<Record<keyof IssueFilter, Sql>> {
  return {
    ...(lastSeenAtGte && lastSeenAtGte <= ago(days(1)) && { lastSeenAtGte: sql`i.last_seen_at < ${lastSeenAtGte}` }),
    ...(isAssigned === false && { isAssigned: sql`i.assignee_id IS NOT NULL` }),
  };
}

/** The tallies have columns of their own for these two. */
const kindsIn = (filter: IssueFilter): IssueFilter => ({ ...filter, rootAssetID: undefined, assetType: undefined });

/** Whether a filter is about roots, types of asset and kinds of issue alone. */
export const isTallied = (filter: IssueFilter): boolean => isOfKinds(kindsIn(filter));

/** How many issues a row of `issue_tallies i` has on the filter's types of asset. */
function countOn({ assetType }: IssueFilter): Sql {
  if (!assetType) return sql`i.count`;
  const columns = ASSET_TYPES.filter((type) => assetType.includes(type)).map((type) => `i.on_${type}`);
  return Prisma.raw(`(${columns.join(' + ') || '0'})`);
}

/** The condition on `issue_tallies i`, for such a filter. */
export const tallyCondition = ({ tenantId }: Tenant, filter: IssueFilter): Sql =>
  and(
    sql`i.tenant_id = ${tenantId}::uuid AND ${countOn(filter)} > 0`,
    filter.rootAssetID && sql`i.root_asset_id = ANY(${filter.rootAssetID}::uuid[])`,
    askedOf({ tenantId }, kindsIn(filter)),
  );

/**
 * A table `i` for totals, which must add up its `count`: a row stands for any number of issues, or takes one away. It has
 * the issues' definition, product, status, score, KEV flag and confidence. A sum can come to zero.
 */
export function countedIssues(tenant: Tenant, filter: IssueFilter): Sql {
  const exceptions = Object.entries(exceptionsTo(filter));
  const wider = { ...filter, ...Object.fromEntries(exceptions.map(([field]) => [field, undefined])) };
  if (!isTallied(wider))
    return sql`(SELECT ${KIND}, 1 AS count FROM issues i WHERE ${issueCondition(tenant, filter)}) i`;

  const tallies = sql`SELECT ${KIND}, ${countOn(filter)} AS count FROM issue_tallies i WHERE ${tallyCondition(tenant, wider)}`;
  // One part for each exception, less those before it, since an OR could not be read from an index alone.
  const dropped = exceptions.map(([, exception], index) => {
    const earlier = exceptions.slice(0, index).map(([, other]) => sql`NOT (${other})`);
    return sql`SELECT ${KIND}, -1 FROM issues i WHERE ${and(issueCondition(tenant, wider), exception, ...earlier)}`;
  });
  return sql`(${Prisma.join([tallies, ...dropped], ' UNION ALL ')}) i`;
}

/** A query for how many issues a filter keeps. */
export const issueCount = (tenant: Tenant, filter: IssueFilter): Sql =>
  sql`SELECT coalesce(sum(i.count), 0)::int AS total FROM ${countedIssues(tenant, filter)}`;
