import { and, sql, type Sql, type TenantDb } from '@foreshore/db';
import { containing, exactly, startingWith } from '@foreshore/shared/query/kinds';
import { anyOf, leavesOf, not } from '@foreshore/shared/query/tree';
import { issueFilter, type IssueFilter } from '@foreshore/shared/schemas/issues';
import { hostIn } from '@foreshore/shared/values/names';
import { onIssues, startsFromAssets } from '../../query/compile.ts';
import type { Context, Query } from '../../query/field.ts';
import { FIELDS } from '../../query/fields/index.ts';
import { scoresOf } from '../../query/fields/issues.ts';
import { atLeast, atMost, type ParameterTable, queryOf } from '../../query/parameters.ts';
import { readQuery } from '../../query/read.ts';

type Tenant = Pick<TenantDb, 'tenantId'>;

const NAMES = issueFilter.keyof().options;

export const usesOnly = (filter: IssueFilter, names: readonly (keyof IssueFilter)[]): boolean =>
  NAMES.every((name) => names.includes(name) || filter[name] === undefined);

const isCve = (id: string): boolean => /^cve-\d{4}-\d{4,}$/i.test(id);

/** A CVE's own issues, and those that list it. */
const ofCves = (ids: string[]): Query => FIELDS.cve.isAnyOf(ids.map((id) => exactly(id.toUpperCase())));

function ofAlertIds(ids: string[]): Query {
  const [cves, checks] = [ids.filter(isCve), ids.filter((id) => !isCve(id))];
  return anyOf(cves.length > 0 && ofCves(cves), checks.length > 0 && FIELDS.check.isAnyOf(checks.map(exactly)));
}

const PARAMETERS: ParameterTable<Omit<IssueFilter, 'isAssetFalsePositive'>> = {
  assetID: FIELDS.asset_id.isAnyOf,
  assetType: FIELDS.type.is,
  assetValueIncludes: (text) => FIELDS.value.is(containing(hostIn(text))),
  rootAssetID: FIELDS.root_id.isAnyOf,
  techID: FIELDS.technology_id.isAnyOf,
  userGroupID: FIELDS.group_id.isAnyOf,
  tags: (names) => FIELDS.own_tag.isAnyOf(names.map(exactly)),
  exclude: ({ assetID }) => assetID && not(FIELDS.asset_id.isAnyOf(assetID)),
  isAssetActive: FIELDS.active.is,
  alertId: ofAlertIds,
  actionID: FIELDS.action_id.is,
  nameExact: (name) => FIELDS.issue_name.is(exactly(name)),
  nameIncludes: (text) => anyOf(FIELDS.issue.is(containing(text)), isCve(text) && ofCves([text])),
  nameStartsWith: (text) => FIELDS.issue_name.is(startingWith(text)),
  type: FIELDS.issue_type.is,
  group: FIELDS.issue_group.is,
  rating: (ratings) => FIELDS.severity.isAnyOf(ratings.map(scoresOf)),
  status: FIELDS.status.is,
  confidence: FIELDS.confidence.is,
  source: FIELDS.source.isAnyOf,
  assigneeID: FIELDS.assignee_id.isAnyOf,
  ruleID: FIELDS.rule_id.isAnyOf,
  severityGte: atLeast(FIELDS.severity),
  severityLte: atMost(FIELDS.severity),
  epssScoreGte: atLeast(FIELDS.epss),
  epssScoreLte: atMost(FIELDS.epss),
  epssPercentileGte: atLeast(FIELDS.epss_percentile),
  epssPercentileLte: atMost(FIELDS.epss_percentile),
  isKev: FIELDS.kev.is,
  isNew: FIELDS.new_issue.is,
  isPossiblyFixed: FIELDS.possibly_fixed.is,
  isUnreachable: FIELDS.unreachable.is,
  isOverdue: FIELDS.overdue.is,
  isAssigned: FIELDS.assigned.is,
  lastSeenAtGte: atLeast(FIELDS.last_seen),
  lastSeenAtLte: atMost(FIELDS.last_seen),
  createdAtGte: atLeast(FIELDS.found),
  createdAtLte: atMost(FIELDS.found),
  closedAtGte: atLeast(FIELDS.closed),
  closedAtLte: atMost(FIELDS.closed),
  dueAtGte: atLeast(FIELDS.due),
  dueAtLte: atMost(FIELDS.due),
  query: (text) => readQuery(text, 'issues'),
};

/** Whether a filter is about kinds of issue alone. */
export const isOfKinds = (filter: IssueFilter): boolean =>
  !filter.isAssetFalsePositive && leavesOf(queryOf(PARAMETERS, filter)).every(({ field }) => field.isTallied);

/** Whether one page of a filter's issues costs as much as all of them. */
export const isReadWhole = (filter: IssueFilter): boolean => startsFromAssets(queryOf(PARAMETERS, filter));

/** What a filter asks of `i`. For a filter on kinds of issue, that can be their tallies. */
export const askedOf = (
  { tenantId }: Tenant,
  filter: IssueFilter,
  options: Pick<Context, 'withFalsePositives' | 'withoutListing'> = {},
): Sql => onIssues(queryOf(PARAMETERS, filter), { tenant: tenantId, isRequired: true, ...options });

const FEW_NAMES = 200;

/** Postgres cannot tell how few issues a name will match, and reads them all. Told their definitions, it reads only those. */
export async function withNamesResolved<Filter extends IssueFilter>(db: TenantDb, filter: Filter): Promise<Filter> {
  const { alertId, nameExact, nameIncludes, nameStartsWith } = filter;
  if (alertId || !(nameExact || nameIncludes || nameStartsWith)) return filter;
  const named = await db.$queryRaw<{ id: string }[]>`
    SELECT definition_id AS id FROM (SELECT id AS definition_id FROM definitions) i
    WHERE ${askedOf(db, { nameExact, nameIncludes, nameStartsWith }, { withoutListing: true })} LIMIT ${FEW_NAMES}`;
  // A CVE that issues only list need not have a definition.
  const typed = nameIncludes && isCve(nameIncludes) ? [nameIncludes] : [];
  return named.length < FEW_NAMES ? { ...filter, alertId: [...named.map(({ id }) => id), ...typed] } : filter;
}

/** On `issues i`. Unlike the filter `alertId`, it leaves out the issues that only list a CVE. */
export const isOfDefinition = (ids: string[]): Sql => sql`i.definition_id = ANY(${ids}::text[])`;

/** On `issues i`: its asset is a false positive. */
export const IS_SET_ASIDE = sql`EXISTS (SELECT FROM assets WHERE tenant_id = i.tenant_id AND id = i.asset_id AND is_false_positive)`;

/**
 * The condition on `issues i`, which needs no other table. The issues of false positives are left out unless asked for.
 * `isWalked` is for going far along an index: it does that without a join, which would lose the index's order.
 */
export function issueCondition({ tenantId }: Tenant, filter: IssueFilter, { isWalked = false } = {}): Sql {
  const isHidden = sql`EXISTS (SELECT FROM assets WHERE tenant_id = ${tenantId}::uuid AND id = i.asset_id AND is_false_positive)`;
  const isShown = isWalked ? sql`${isHidden} IS NOT TRUE` : sql`NOT ${isHidden}`;
  return and(
    sql`i.tenant_id = ${tenantId}::uuid`,
    filter.isAssetFalsePositive ? isHidden : isShown,
    askedOf({ tenantId }, filter),
  );
}
