import { and, type IssueStatus, likeEscaped, Prisma, sql, type Sql, type TenantDb } from '@foreshore/db';
import {
  IS_NEW,
  IS_OVERDUE,
  isFixedBy,
  isPossiblyFixed,
  isUnreachable,
  onlyUnreachable,
} from '@foreshore/ledger/issues';
import { isFromSource } from '@foreshore/ledger/sightings';
import { issueFilter, type IssueFilter } from '@foreshore/shared/schemas/issues';
import { type Rating, RATING_FLOOR, RATINGS } from '@foreshore/shared/severity';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';
import { hasOwnTag } from '../../inventory/assets/tags.ts';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { isCausedByTechnology } from '../../inventory/technologies/filter.ts';

type Condition = Sql | undefined;

const FIELDS = issueFilter.keyof().options;

export const usesOnly = (filter: IssueFilter, fields: readonly (keyof IssueFilter)[]): boolean =>
  FIELDS.every((field) => fields.includes(field) || filter[field] === undefined);

const among = (column: Sql, values: readonly string[] | undefined, type: string): Condition =>
  values && sql`${column} = ANY(${values}::${Prisma.raw(type)}[])`;

const between = <T extends Date | number>(column: Sql, least?: T, most?: T): Condition[] => [
  least === undefined ? undefined : sql`${column} >= ${least}`,
  most === undefined ? undefined : sql`${column} <= ${most}`,
];

function whether(condition: Sql, wanted?: boolean): Condition {
  if (wanted === undefined) return undefined;
  return wanted ? condition : sql`NOT (${condition})`;
}

const like = (column: Sql, text: string | undefined, before: '' | '%'): Condition =>
  text ? sql`${column} ILIKE ${`${before}${likeEscaped(text)}%`}` : undefined;

const either = (conditions?: Sql[]): Condition => conditions && Prisma.join([...conditions, sql`false`], ' OR ');

/** Ranges of the score, because those can use an index. */
function isRated(rating: Rating): Sql {
  const above = RATINGS[RATINGS.indexOf(rating) - 1];
  return and(sql`i.score >= ${RATING_FLOOR[rating]}`, above && sql`i.score < ${RATING_FLOOR[above]}`);
}

/** Constants, because only those can match a partial index. */
export const HAS_STATUS: Record<IssueStatus, Sql> = {
  open: sql`i.status = 'open'`,
  fixed: sql`i.status = 'fixed'`,
  accepted: sql`i.status = 'accepted'`,
  fp: sql`i.status = 'fp'`,
  withdrawn: sql`i.status = 'withdrawn'`,
};

/** Text is matched once for each definition or asset, not once for each issue. */
function through(column: Sql, rows: Sql, conditions: Condition[]): Condition {
  return conditions.some(Boolean) ? sql`${column} IN (${rows} AND ${and(...conditions)})` : undefined;
}

const namedAs = (filter: KindFilter): Condition[] => [
  filter.nameExact ? sql`d.name = ${filter.nameExact}` : undefined,
  like(sql`d.name || ' ' || d.id`, filter.nameIncludes, '%'),
  like(sql`d.name`, filter.nameStartsWith, ''),
];

const FEW_NAMES = 200;

/** Postgres cannot tell how few issues a name will match, and reads them all. Told their definitions, it reads only those. */
export async function withNamesResolved<Filter extends IssueFilter>(db: TenantDb, filter: Filter): Promise<Filter> {
  if (filter.alertId || !namedAs(filter).some(Boolean)) return filter;
  const named = await db.$queryRaw<{ id: string }[]>`
    SELECT d.id FROM definitions d WHERE ${and(...namedAs(filter))} LIMIT ${FEW_NAMES}`;
  return named.length < FEW_NAMES ? { ...filter, alertId: named.map(({ id }) => id) } : filter;
}

const ofDefinition = (filter: KindFilter): Condition =>
  through(sql`i.definition_id`, sql`SELECT d.id FROM definitions d WHERE true`, [
    ...namedAs(filter),
    among(sql`d.type`, filter.type, 'issue_type'),
    among(sql`d."group"`, filter.group, 'text'),
    ...between(sql`d.epss_score`, filter.epssScoreGte, filter.epssScoreLte),
    ...between(sql`d.epss_percentile`, filter.epssPercentileGte, filter.epssPercentileLte),
  ]);

const ofAsset = (tenantId: string, filter: IssueFilter): Condition =>
  through(sql`i.asset_id`, sql`SELECT a.id FROM assets a WHERE a.tenant_id = ${tenantId}::uuid`, [
    among(sql`a.type`, filter.assetType, 'asset_type'),
    among(sql`a.root_asset_id`, filter.rootAssetID, 'uuid'),
    filter.tags && hasOwnTag(filter.tags),
    like(sql`a.value`, filter.assetValueIncludes, '%'),
    whether(sql`a.last_seen_at >= ${ago(ACTIVE_WINDOW)}`, filter.isAssetActive),
  ]);

/** The fields that `kindCondition` reads. */
export const KIND_FIELDS = [
  'alertId',
  'actionID',
  'nameExact',
  'nameIncludes',
  'nameStartsWith',
  'type',
  'group',
  'epssScoreGte',
  'epssScoreLte',
  'epssPercentileGte',
  'epssPercentileLte',
  'rating',
  'severityGte',
  'severityLte',
  'status',
  'confidence',
  'isKev',
] as const;

type KindFilter = Pick<IssueFilter, (typeof KIND_FIELDS)[number]>;

/** What kind of issue it is. `i` can be the issues or their tallies. */
export const kindCondition = (filter: KindFilter): Sql =>
  and(
    ofDefinition(filter),
    among(sql`i.definition_id`, filter.alertId, 'text'),
    filter.actionID && isFixedBy(filter.actionID),
    either(filter.rating?.map(isRated)),
    ...between(sql`i.score`, filter.severityGte, filter.severityLte),
    either(filter.status?.map((status) => HAS_STATUS[status])),
    among(sql`i.confidence`, filter.confidence, 'confidence'),
    whether(sql`i.is_kev`, filter.isKev),
  );

/**
 * The condition on `issues i`, which needs no other table. The issues of false positives are left out unless asked for.
 * `isWalked` is for going far along an index: it does that without a join, which would lose the index's order.
 */
export function issueCondition(
  { tenantId }: Pick<TenantDb, 'tenantId'>,
  filter: IssueFilter,
  { isWalked = false } = {},
): Sql {
  const isHidden = sql`EXISTS (SELECT FROM assets WHERE tenant_id = ${tenantId}::uuid AND id = i.asset_id AND is_false_positive)`;
  const isShown = isWalked ? sql`${isHidden} IS NOT TRUE` : sql`NOT ${isHidden}`;
  const excluded = among(sql`i.asset_id`, filter.exclude?.assetID, 'uuid');
  return and(
    sql`i.tenant_id = ${tenantId}::uuid`,
    filter.isAssetFalsePositive ? isHidden : isShown,
    ofAsset(tenantId, filter),
    kindCondition(filter),
    among(sql`i.asset_id`, filter.assetID, 'uuid'),
    filter.userGroupID && sql`i.asset_id IN (${assetsInGroups(tenantId, filter.userGroupID)})`,
    excluded && sql`NOT (${excluded})`,
    filter.techID && isCausedByTechnology(tenantId, filter.techID),
    filter.source && isFromSource(filter.source),
    among(sql`i.assignee_id`, filter.assigneeID, 'uuid'),
    filter.ruleID &&
      sql`i.status_rule_id = ANY(${filter.ruleID}::uuid[]) OR i.rating_rule_id = ANY(${filter.ruleID}::uuid[])`,
    whether(IS_NEW, filter.isNew),
    whether(IS_OVERDUE, filter.isOverdue),
    whether(isPossiblyFixed(), filter.isPossiblyFixed),
    filter.isUnreachable ? onlyUnreachable(tenantId) : whether(isUnreachable(tenantId), filter.isUnreachable),
    whether(sql`i.assignee_id IS NOT NULL`, filter.isAssigned),
    ...between(sql`i.last_seen_at`, filter.lastSeenAtGte, filter.lastSeenAtLte),
    ...between(sql`i.created_at`, filter.createdAtGte, filter.createdAtLte),
    ...between(sql`i.closed_at`, filter.closedAtGte, filter.closedAtLte),
    ...between(sql`i.due_at`, filter.dueAtGte, filter.dueAtLte),
  );
}
