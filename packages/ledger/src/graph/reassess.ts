import { rowsOf, sql, type Sql, type LockedDb, type TenantDb } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import { exclusionMatcher } from '@foreshore/shared/exclusions';
import { lineageOf } from '@foreshore/shared/values/names';
import { applyAssetLimit } from './asset-limit.ts';
import { IS_BEYOND_LIMIT } from './conditions.ts';
import { announceFalsePositives } from './departures.ts';
import { affectsChildren, computeReach, isSameReach } from './reach.ts';
import type { GraphLink, GraphNode, Reach, ReachRules } from './rules.ts';

export interface ReachChange {
  asset: Pick<GraphNode, 'id' | 'type' | 'value' | 'isRoot'>;
  before: Reach;
  after: Reach;
}

const REACH_COLUMNS = sql`
  a.standing, a.root_asset_id AS "rootAssetId", a.is_false_positive AS "isFalsePositive", a.is_exposed AS "isExposed",
  a.is_excluded AS "isExcluded", a.ceiling, a.chosen_limit AS "chosenLimit", a.access`;

const LINK_COLUMNS = sql`
  l.from_id AS "fromId", l.to_id AS "toId", l.relation, l.misses = 0 AS "isCurrent", l.gone_at IS NOT NULL AS "isGone",
  CASE l.relation WHEN 'presents' THEN (SELECT address FROM tasks WHERE tenant_id = l.tenant_id AND id = l.task_id) END AS "servedAt"`;

function loadNodes(db: TenantDb, condition: Sql): Promise<(GraphNode & Reach)[]> {
  return db.$queryRaw`
    SELECT a.id, a.type, a.value, a.inside_of AS "insideOf", a.is_root AS "isRoot", a.scan_mode AS "scanMode", a.misses,
           a.marked_false_positive AS "markedFalsePositive", a.access_limit AS "accessLimit",
           a.confirmed_at IS NOT NULL AS "isConfirmed", ${IS_BEYOND_LIMIT} AS "isBeyondLimit", ${REACH_COLUMNS}
    FROM assets a WHERE a.tenant_id = ${db.tenantId}::uuid AND ${condition}`;
}

/** `nodes` must include those that are being assessed, and every name above the names among them. */
async function loadRules(db: TenantDb, nodes: GraphNode[]): Promise<ReachRules> {
  const { tenantId } = db;
  const tenant = await db.tenant.findUniqueOrThrow({
    where: { id: tenantId },
    select: {
      scanMode: true,
      approvedAt: true,
      hidesCandidates: true,
      planExpiredAt: true,
      contractEndedAt: true,
      archivedAt: true,
    },
  });
  const rootIds = nodes.filter(({ isRoot }) => isRoot).map(({ id }) => id);
  const verified = await db.$queryRaw<{ assetId: string }[]>`
    SELECT asset_id AS "assetId" FROM roots
    WHERE tenant_id = ${tenantId}::uuid AND asset_id = ANY(${rootIds}::uuid[])
      AND verified_at IS NOT NULL AND deleting_since IS NULL`;
  const exclusions = await db.exclusion.findMany({ where: { tenantId }, select: { kind: true, value: true } });
  const deciding = nodes.filter(
    ({ type, isRoot, scanMode }) => type === 'domain' && (isRoot || scanMode !== 'inherit'),
  );
  return {
    tenantMode: tenant.scanMode,
    isTenantApproved: tenant.approvedAt !== null,
    hidesCandidates: tenant.hidesCandidates,
    isStopped: (tenant.planExpiredAt ?? tenant.contractEndedAt ?? tenant.archivedAt) !== null,
    verifiedRootIds: new Set(verified.map(({ assetId }) => assetId)),
    namesAbove: groupBy(deciding, ({ value }) => value),
    isExcluded: exclusionMatcher(exclusions),
  };
}

async function save(db: LockedDb, nodes: (GraphNode & Reach)[], reaches: Map<string, Reach>): Promise<ReachChange[]> {
  const changes = nodes.flatMap((node) => {
    const after = reaches.get(node.id);
    return after && !isSameReach(node, after) ? [{ asset: node, before: node, after }] : [];
  });
  if (changes.length === 0) return [];

  // Most assets end up alike, so each distinct reach is sent once, with the ids that take it.
  const alike = groupBy(changes, ({ after }) => Object.values(after).join());
  const given = rowsOf(
    Array.from(alike.values(), (group) => ({ ...group[0]?.after, ids: group.map(({ asset }) => asset.id) })),
    {
      ids: 'uuid[]',
      standing: 'standing',
      rootAssetId: 'uuid',
      isFalsePositive: 'bool',
      isExposed: 'bool',
      isExcluded: 'bool',
      ceiling: 'access',
      chosenLimit: 'access',
      access: 'access',
    },
  );
  await db.$executeRaw`
    UPDATE assets a
    SET standing = given.standing, root_asset_id = "rootAssetId", is_false_positive = "isFalsePositive",
        is_exposed = "isExposed", is_excluded = "isExcluded", ceiling = given.ceiling,
        chosen_limit = "chosenLimit", access = given.access
    FROM ${given}, unnest(given.ids) AS chosen (id) WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = chosen.id`;

  const flipped = changes.filter(({ before, after }) => before.isFalsePositive !== after.isFalsePositive);
  for (const [isFalsePositive, group] of groupBy(flipped, ({ after }) => after.isFalsePositive)) {
    const ids = group.map(({ asset }) => asset.id);
    await announceFalsePositives(db, ids, isFalsePositive);
  }
  return changes;
}

async function reassessOnly(db: LockedDb, ids: string[]): Promise<ReachChange[]> {
  const nodes = await loadNodes(db, sql`a.id = ANY(${ids}::uuid[])`);
  const names = unique(nodes.flatMap(({ type, value }) => (type === 'domain' ? lineageOf(value) : [])));
  const above = names.length > 0 ? await loadNodes(db, sql`a.value = ANY(${names}::text[])`) : [];
  const links = await db.$queryRaw<(GraphLink & Reach)[]>`
    SELECT ${LINK_COLUMNS}, ${REACH_COLUMNS}
    FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.from_id
    WHERE l.tenant_id = ${db.tenantId}::uuid AND l.to_id = ANY(${ids}::uuid[])`;
  const outside = new Map(links.map((link) => [link.fromId, link]));
  return save(db, nodes, computeReach(nodes, links, outside, await loadRules(db, [...nodes, ...above])));
}

/** Goes on to the children of what changes, while anything does. The changes are added to the earlier ones. */
async function spread(db: LockedDb, assetIds: string[], earlier: ReachChange[] = []): Promise<ReachChange[]> {
  if (assetIds.length === 0) return earlier;
  const changes = new Map(earlier.map((change) => [change.asset.id, change]));
  for (let ids = unique(assetIds); ids.length > 0;) {
    const changed = await reassessOnly(db, ids);
    if (changed.length === 0) break;
    for (const change of changed) {
      changes.set(change.asset.id, { ...change, before: changes.get(change.asset.id)?.before ?? change.before });
    }
    const parentIds = changed
      .filter(({ before, after }) => affectsChildren(before, after))
      .map(({ asset }) => asset.id);
    const children = await db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT to_id AS id FROM links
      WHERE tenant_id = ${db.tenantId}::uuid AND from_id = ANY(${parentIds}::uuid[])`;
    ids = children.map(({ id }) => id);
  }
  return [...changes.values()];
}

async function assetLimitOf(db: TenantDb): Promise<number | null> {
  return (await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId }, select: { assetLimit: true } })).assetLimit;
}

/**
 * Brings assets up to date after a probe changed them or their links. Cutting a path to a root is beyond it, since a
 * cycle would keep its old values: that takes `reassessFrom`.
 */
export async function reassess(db: LockedDb, assetIds: string[]): Promise<ReachChange[]> {
  const changes = await spread(db, assetIds);
  const limit = changes.length > 0 ? await assetLimitOf(db) : null;
  return limit === null ? changes : spread(db, await applyAssetLimit(db, limit), changes);
}

/** Works out some assets and all that they lead to from nothing. What a root is does not depend on the links into it. */
export async function reassessFrom(db: LockedDb, assetIds: string[]): Promise<ReachChange[]> {
  const reached = new Set(assetIds);
  for (let ids = assetIds; ids.length > 0;) {
    const children = await db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT to_id AS id FROM links l
      WHERE tenant_id = ${db.tenantId}::uuid AND from_id = ANY(${ids}::uuid[])
        AND NOT (SELECT is_root FROM assets WHERE tenant_id = l.tenant_id AND id = l.to_id)`;
    ids = children.map(({ id }) => id).filter((id) => !reached.has(id));
    for (const id of ids) reached.add(id);
  }
  const changes = await reassessOnly(db, [...reached]);
  return spread(db, await applyAssetLimit(db, await assetLimitOf(db)), changes);
}

/** Works out the whole tenant again, after a change that may bear on any of it. */
export async function reassessAll(db: LockedDb): Promise<ReachChange[]> {
  const nodes = await loadNodes(db, sql`true`);
  const links = await db.$queryRaw<
    GraphLink[]
  >`SELECT ${LINK_COLUMNS} FROM links l WHERE l.tenant_id = ${db.tenantId}::uuid`;
  const changes = await save(db, nodes, computeReach(nodes, links, new Map(), await loadRules(db, nodes)));
  return spread(db, await applyAssetLimit(db, await assetLimitOf(db)), changes);
}
