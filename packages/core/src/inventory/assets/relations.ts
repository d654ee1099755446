import { and, pageOfIds, sql, type Sql, type TenantDb, valueLike } from '@foreshore/db';
import type { AssetView, RelatedQuery } from '@foreshore/shared/schemas/assets';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { AssetRelation, Dependency, DependencyQuery, RelationQuery } from '@foreshore/shared/schemas/relations';
import { listAssets, requireAsset } from './read.ts';

const SHOWN_DEPENDANTS = 10;

/** Every link of an asset, either way, with the asset at the other end. */
export async function listRelations(db: TenantDb, query: RelationQuery): Promise<Page<AssetRelation>> {
  const { id, relationType } = query;
  await requireAsset(db, id);
  const shown = { standing: { not: 'unconfirmed' } } as const;
  const where = {
    tenantId: db.tenantId,
    relation: relationType && { in: relationType },
    OR: [
      { fromId: id, to: shown },
      { toId: id, from: shown },
    ],
  };
  const links = await db.link.findMany({
    where,
    include: { from: true, to: true },
    orderBy: [{ relation: 'asc' }, { fromId: 'asc' }, { toId: 'asc' }, { method: 'asc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  const rows = links.map((link): AssetRelation => ({
    ...link,
    ...(link.fromId === id ? { direction: 'out', asset: link.to } : { direction: 'in', asset: link.from }),
    relationType: link.relation,
    isGone: link.goneAt !== null,
  }));
  return toPage(rows, query, await db.link.count({ where }));
}

/** The assets within a few links of one. Links that are gone do not count. */
export async function listRelated(db: TenantDb, query: RelatedQuery): Promise<Page<AssetView>> {
  const { id, relationType, direction, depth } = query;
  await requireAsset(db, id);
  const step = (near: Sql, far: Sql, isWanted: boolean): Sql => sql`
    SELECT ${far} AS id FROM links WHERE ${and(
      sql`${isWanted} AND tenant_id = ${db.tenantId}::uuid AND ${near} = walk.id AND gone_at IS NULL`,
      relationType && sql`relation = ANY(${relationType}::text[])`,
    )}`;
  const related = sql`a.id <> ${id}::uuid AND a.id IN (
    WITH RECURSIVE walk (id, depth) AS (
      SELECT ${id}::uuid, 0
      UNION
      SELECT next.id, walk.depth + 1 FROM walk, LATERAL (
        ${step(sql`from_id`, sql`to_id`, direction !== 'in')} UNION ALL ${step(sql`to_id`, sql`from_id`, direction !== 'out')}
      ) next WHERE walk.depth < ${depth}
    ) SELECT id FROM walk)`;
  return listAssets(db, query, related);
}

/** Other people's names that the assets point to now. A candidate that is relied on is among them. */
export async function listDependencies(db: TenantDb, query: DependencyQuery): Promise<Page<Dependency>> {
  const fromUses = sql`
    FROM links l JOIN assets source ON source.tenant_id = l.tenant_id AND source.id = l.from_id WHERE ${and(
      sql`l.tenant_id = a.tenant_id AND l.to_id = a.id AND l.gone_at IS NULL AND l.relation <> 'suggests'`,
      sql`source.standing = 'inventory' AND NOT source.is_false_positive`,
      query.rootAssetID && sql`source.root_asset_id = ANY(${query.rootAssetID}::uuid[])`,
      query.assetID && sql`source.id = ${query.assetID}::uuid`,
      query.relationType && sql`l.relation = ANY(${query.relationType}::text[])`,
    )}`;
  const dependantsCount = sql`(SELECT count(DISTINCT source.id)::int ${fromUses})`;
  const source = sql`assets a WHERE ${and(
    sql`a.tenant_id = ${db.tenantId}::uuid AND a.standing IN ('dependency', 'candidate', 'declined')`,
    sql`EXISTS (SELECT ${fromUses})`,
    query.valueIncludes && valueLike(query.valueIncludes),
  )}`;
  const sortKeys = {
    value: sql`a.value`,
    createdAt: sql`a.created_at`,
    lastSeenAt: sql`a.last_seen_at`,
    dependantsCount,
  };
  const { ids, total } = await pageOfIds(db, { source, id: sql`a.id`, sortKeys }, query);
  const rows = await db.$queryRaw<Dependency[]>`
    SELECT a.id, a.type, a.value, a.created_at AS "createdAt", a.last_seen_at AS "lastSeenAt",
           ${dependantsCount} AS "dependantsCount", (SELECT array_agg(DISTINCT l.relation) ${fromUses}) AS "relationTypes",
           (SELECT json_agg(few) FROM (
              SELECT DISTINCT source.value, source.id, source.type ${fromUses} ORDER BY source.value LIMIT ${SHOWN_DEPENDANTS}
            ) few) AS dependants
    FROM assets a WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${ids}::uuid[])
    ORDER BY array_position(${ids}::uuid[], a.id)`;
  return toPage(rows, query, total);
}
