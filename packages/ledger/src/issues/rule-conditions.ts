import { and, type Asset, type IssueRule, likeEscaped, Prisma, type Sql, sql, type TenantDb } from '@foreshore/db';
import { approvalFloorOf } from '../policy/index.ts';

export interface ActiveRule extends Omit<IssueRule, 'reason'> {
  /** Null for an internal one, since the customer reads the issue's history. */
  reason: string | null;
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

/**
 * Keeps the rules that are not approved off the issues that are severe, by their own score or by an approved rule.
 * Lowering a score below the floor would get round the approval, so such a rule waits as well.
 */
function withheldFrom(floor: number, rules: ActiveRule[]): ActiveRule[] {
  const isRaising = ({ score }: ActiveRule): boolean => score !== null && score >= floor;
  const raised = rules.filter((rule) => rule.isApproved && isRaising(rule)).map(({ condition }) => condition);
  return rules.map((rule) => {
    if (rule.isApproved || isRaising(rule)) return rule;
    const reasons = [
      sql`${BASE_SCORE} >= ${floor}`,
      ...(rule.action === 'rerate' ? raised : [sql`i.score >= ${floor}`]),
    ];
    const isSevere = Prisma.join(reasons, ') OR (', '((', '))');
    const { condition } = rule;
    return { ...rule, condition: sql`${condition} AND NOT ${isSevere}`, withheld: sql`${condition} AND ${isSevere}` };
  });
}

/** The rules in force, in the order in which they take precedence: the tenant's own, newest first, then its tier's. */
export async function activeRules(db: TenantDb): Promise<ActiveRule[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  const rules = await db.$queryRaw<Omit<ActiveRule, 'condition'>[]>`
    SELECT id, action, score, definition_id AS "definitionId", tag, asset_id AS "assetId", expires_at AS "expiresAt",
           is_approved AS "isApproved", CASE WHEN NOT is_reason_internal THEN reason END AS reason
    FROM issue_rules WHERE tenant_id = ${tenant} AND (expires_at IS NULL OR expires_at > now())
    ORDER BY tier_item_id IS NOT NULL, created_at DESC, id`;
  const floor = rules.some(({ isApproved }) => !isApproved) ? await approvalFloorOf(db) : undefined;
  const matching: ActiveRule[] = [];
  for (const rule of rules) {
    const tagged = sql`SELECT id FROM assets WHERE tenant_id = ${tenant} AND tags <> '{}'
      AND lower(${rule.tag}::text) IN (SELECT lower(name) FROM unnest(tags) name)`;
    const condition = and(
      rule.definitionId && sql`i.definition_id = ${rule.definitionId}`,
      rule.tag && sql`i.asset_id IN (${withPorts(tenant, tagged)})`,
      rule.assetId && sql`i.asset_id IN (${await subtree(db, rule.assetId)})`,
    );
    matching.push({ ...rule, condition });
  }
  return floor === undefined ? matching : withheldFrom(floor, matching);
}
