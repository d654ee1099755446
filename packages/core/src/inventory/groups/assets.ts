import { sql, type Sql, type TenantKey } from '@foreshore/db';
import type { Relation } from '@foreshore/shared/graph';

/** An address that a name has left is no longer its child. */
const WHILE_LIVE: Relation[] = ['resolvesTo', 'hostedAt', 'contains', 'wasIssued', 'proxiesTo', 'mentions'];

/** A closed port still is, so that its fixed issues stay in the group. */
const FOR_GOOD: Relation[] = ['listensOn', 'presents'];

/** A query for the ids of the assets in any of the groups. Children are worked out each time, so new ones are in at once. */
export function assetsInGroups(tenantId: TenantKey, groupIds: string[] | Sql): Sql {
  const tenant = sql`${tenantId}::uuid`;
  return sql`
    WITH RECURSIVE chosen AS (
      SELECT c.id, c.type, c.value, g.include_children
      FROM group_assets g JOIN assets c ON c.tenant_id = g.tenant_id AND c.id = g.asset_id
      WHERE g.tenant_id = ${tenant} AND g.group_id = ANY(${groupIds}::uuid[])
    ), family AS (
      SELECT id FROM assets WHERE tenant_id = ${tenant} AND (
        id IN (SELECT id FROM chosen WHERE include_children)
        OR root_asset_id IN (SELECT id FROM chosen WHERE include_children)
        OR type = 'domain' AND value LIKE ANY(ARRAY(
          SELECT '%.' || replace(value, '_', '\\_') FROM chosen WHERE include_children AND type = 'domain')))
      UNION
      SELECT l.to_id FROM family f JOIN links l ON l.tenant_id = ${tenant} AND l.from_id = f.id
      WHERE l.relation = ANY(${FOR_GOOD}::text[]) OR l.relation = ANY(${WHILE_LIVE}::text[]) AND l.gone_at IS NULL
    )
    SELECT id FROM chosen UNION SELECT id FROM family`;
}
