import { and, type Asset, type IssueRule, likeEscaped, type Sql, sql, type TenantDb } from '@foreshore/db';
import { approvalFloorOf } from '../policy/index.ts';

export interface ActiveRule extends IssueRule {
  /** On `issues i`. */
  condition: Sql;
  /** The issues that it matches, and leaves alone until the provider approves it. */
  withheld?: Sql;
}

const linkedFrom = (tenant: Sql, assetIds: Sql, relation: string): Sql =>
  sql`SELECT to_id FROM links WHERE tenant_id = ${tenant} AND relation = ${relation} AND from_id IN (${assetIds})`;

export const withPorts = (tenant: Sql, assetIds: Sql): Sql =>
  sql`WITH hosts AS (${assetIds}) TABLE hosts UNION ALL ${linkedFrom(tenant, sql`TABLE hosts`, 'listensOn')}`;

/** An address that also serves a name outside is left out, so that a rule for staging cannot hide a fault of production. */
function underName(tenant: Sql, { value: name, insideOf }: Asset): Sql {
  return sql`
    WITH names AS (
      SELECT id FROM assets
      WHERE tenant_id = ${tenant} AND inside_of = ${insideOf}::uuid AND type = 'domain'
        AND (value = ${name} OR value LIKE ${`%.${likeEscaped(name)}`})
    )
    TABLE names UNION ALL
    SELECT to_id FROM links
    WHERE tenant_id = ${tenant} AND relation = 'resolvesTo' AND gone_at IS NULL
      AND to_id IN (${linkedFrom(tenant, sql`TABLE names`, 'resolvesTo')})
    GROUP BY to_id HAVING bool_and(from_id IN (TABLE names))`;
}

async function subtree(db: TenantDb, assetId: string): Promise<Sql> {
  const tenant = sql`${db.tenantId}::uuid`;
  const top = await db.asset.findFirst({ where: { tenantId: db.tenantId, id: assetId } });
  const itself = sql`SELECT ${assetId}::uuid`;
  if (top?.isRoot) return sql`SELECT id FROM assets WHERE tenant_id = ${tenant} AND root_asset_id = ${assetId}::uuid`;
  if (top?.type === 'domain') return withPorts(tenant, underName(tenant, top));
  return withPorts(tenant, sql`${itself} UNION ALL ${linkedFrom(tenant, itself, 'contains')}`);
}

const BASE_SCORE = sql`coalesce(i.own_score, (SELECT score FROM definitions WHERE id = i.definition_id))`;

/** The rules in force, in the order in which they take precedence: the tenant's own, newest first, then its tier's. */
export async function activeRules(db: TenantDb): Promise<ActiveRule[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  const rules = await db.$queryRaw<IssueRule[]>`
    SELECT id, action, score, reason, definition_id AS "definitionId", tag, asset_id AS "assetId", expires_at AS "expiresAt",
           is_approved AS "isApproved"
    FROM issue_rules WHERE tenant_id = ${tenant} AND (expires_at IS NULL OR expires_at > now())
    ORDER BY tier_item_id IS NOT NULL, created_at DESC, id`;
  const floor = rules.some(({ isApproved }) => !isApproved) ? await approvalFloorOf(db) : undefined;
  const active: ActiveRule[] = [];
  for (const rule of rules) {
    const tagged = sql`SELECT id FROM assets WHERE tenant_id = ${tenant} AND tags <> '{}'
      AND lower(${rule.tag}::text) IN (SELECT lower(name) FROM unnest(tags) name)`;
    const condition = and(
      rule.definitionId && sql`i.definition_id = ${rule.definitionId}`,
      rule.tag && sql`i.asset_id IN (${withPorts(tenant, tagged)})`,
      rule.assetId && sql`i.asset_id IN (${await subtree(db, rule.assetId)})`,
    );
    // Lowering a score below the floor would get round the approval, so such a rule waits as well.
    if (floor === undefined || rule.isApproved || (rule.score ?? -1) >= floor) active.push({ ...rule, condition });
    else {
      const isHigh = sql`greatest(${BASE_SCORE}, ${rule.action === 'rerate' ? sql`0` : sql`i.score`}) >= ${floor}`;
      active.push({
        ...rule,
        condition: sql`${condition} AND NOT ${isHigh}`,
        withheld: sql`${condition} AND ${isHigh}`,
      });
    }
  }
  return active;
}
