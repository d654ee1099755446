import { and, type Link, sql, type Sql, type TenantDb } from '@foreshore/db';
import type { ForwardOptions, Graph } from '@foreshore/shared/schemas/graph';
import { isActiveSql } from '../../query/fields/assets.ts';
import { idsOf, requireAsset } from '../assets/index.ts';
import { graphOf } from './view.ts';

const MAX_EDGES = 25_000;

/** The condition on `links l` and on `assets a` at its end. */
const followed = (db: TenantDb, options: ForwardOptions): Sql =>
  and(
    sql`l.tenant_id = ${db.tenantId}::uuid AND a.standing <> 'unconfirmed'`,
    sql`NOT (a.standing = 'declined' AND l.relation = 'suggests')`,
    options.excludeCandidates && sql`a.standing <> 'candidate'`,
    options.excludeDependencies && sql`a.standing NOT IN ('dependency', 'declined')`,
    options.excludeFalsePositives && sql`NOT a.is_false_positive`,
    options.excludeInactive && sql`l.gone_at IS NULL AND (a.is_root OR ${isActiveSql()})`,
    options.excludeAssetType && sql`a.type <> ALL(${options.excludeAssetType}::asset_type[])`,
  );

const LINKS = sql`links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id`;

/** Goes outwards a step at a time, so that what is cut off is what lies furthest. It does not go on through a root. */
async function spreadFrom(db: TenantDb, startIds: string[], options: ForwardOptions): Promise<Graph> {
  const ids = startIds.slice(0, options.size);
  let isTruncated = startIds.length > ids.length;

  for (let frontier = [...ids]; frontier.length > 0 && !isTruncated;) {
    const room = options.size - ids.length;
    const found = await db.$queryRaw<{ id: string; isRoot: boolean }[]>`
      SELECT DISTINCT a.value, a.id, a.is_root AS "isRoot" FROM ${LINKS}
      WHERE ${followed(db, options)} AND l.from_id = ANY(${frontier}::uuid[]) AND a.id <> ALL(${ids}::uuid[])
      ORDER BY a.value, a.id LIMIT ${room + 1}`;
    isTruncated = found.length > room;
    ids.push(...idsOf(found.slice(0, room)));
    frontier = idsOf(found.filter(({ isRoot }) => !isRoot));
  }

  // Each node's oldest link comes first, so that a cut leaves none of them loose.
  const links = await db.$queryRaw<Link[]>`
    SELECT l.from_id AS "fromId", l.to_id AS "toId", l.relation, l.method, l.detail, l.gone_at AS "goneAt",
           l.first_seen_at AS "firstSeenAt", l.last_seen_at AS "lastSeenAt"
    FROM ${LINKS}
    WHERE ${followed(db, options)} AND l.from_id = ANY(${ids}::uuid[]) AND l.to_id = ANY(${ids}::uuid[])
    ORDER BY row_number() OVER (PARTITION BY l.to_id ORDER BY l.first_seen_at, l.from_id, l.method), l.to_id
    LIMIT ${MAX_EDGES + 1}`;
  return graphOf(db, ids, links.slice(0, MAX_EDGES), isTruncated || links.length > MAX_EDGES);
}

/** What an asset led to. */
export async function traceForward(db: TenantDb, assetId: string, options: ForwardOptions): Promise<Graph> {
  return spreadFrom(db, [(await requireAsset(db, assetId)).id], options);
}

/** What the roots led to: all of them, or only some. */
export async function surfaceGraph(db: TenantDb, options: ForwardOptions & { rootAssetID?: string[] }): Promise<Graph> {
  const roots = await db.asset.findMany({
    where: { tenantId: db.tenantId, isRoot: true, id: options.rootAssetID && { in: options.rootAssetID } },
    select: { id: true },
    orderBy: { value: 'asc' },
  });
  return spreadFrom(db, idsOf(roots), options);
}
