// An origin is an address behind a proxy. A task on the proxied name asks it for that name's site, and for nothing else.
import { type LockedDb, sql, type TenantDb } from '@foreshore/db';
import type { Placement } from '@foreshore/shared/scanning/subject';
import { reconcileTouched } from '../issues/index.ts';
import { markWhere } from '../sightings/index.ts';

/** Each of these names with each of its origins, where both may be sent web requests. */
export async function originsOf(db: TenantDb, nameIds: string[]): Promise<Placement[]> {
  if (nameIds.length === 0) return [];
  return db.$queryRaw`
    SELECT json_build_object('id', n.id, 'type', n.type, 'value', n.value, 'isRoot', n.is_root, 'access', n.access) AS asset,
           a.value AS target, a.value AS address, NULL::json AS site
    FROM cloud_records r
    JOIN assets n ON n.tenant_id = r.tenant_id AND n.value = r.name AND n.type = 'domain'
    JOIN assets a ON a.tenant_id = r.tenant_id AND a.value = ANY(r.origins) AND a.inside_of = n.inside_of
    WHERE r.tenant_id = ${db.tenantId}::uuid AND n.id = ANY(${nameIds}::uuid[]) AND n.standing = 'inventory' AND a.access >= 'web'`;
}

/** Withdraws what was seen at addresses that no record names as an origin any more. It proves no fix. */
export async function withdrawFormerOrigins(db: LockedDb): Promise<void> {
  const isFormer = sql`s.state IN ('present', 'unknown') AND s.place_id IN (
    SELECT t.id FROM tasks t JOIN assets n ON n.tenant_id = t.tenant_id AND n.id = t.asset_id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND t.probe = 'origin' AND NOT EXISTS (
      SELECT FROM cloud_records WHERE tenant_id = t.tenant_id AND name = n.value AND t.address = ANY(origins)))`;
  const reason = 'No connected account proxies the name to that address any more.';
  await reconcileTouched(db, await markWhere(db, isFormer, { state: 'withdrawn', reason }));
}
