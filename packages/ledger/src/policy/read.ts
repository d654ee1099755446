import { sql, type Sql, type TenantDb, type Transaction } from '@foreshore/db';
import { BUILT_IN_POLICY, ownPolicy, type Policy, type PolicyLayers } from '@foreshore/shared/schemas/policy';

export const tierPolicyOf = (tenantId: Sql): Sql =>
  sql`(SELECT policy FROM tiers JOIN customer_records ON tier_id = tiers.id WHERE tenant_id = ${tenantId})`;

function layered(inherited: Policy, settings: unknown): PolicyLayers {
  const own = ownPolicy.parse(settings ?? {});
  return { effective: { ...inherited, ...own }, own, inherited };
}

/** The provider's defaults, over the built-in values. */
export async function getDefaultPolicy(db: Transaction): Promise<PolicyLayers> {
  return layered(BUILT_IN_POLICY, (await db.defaultPolicy.findFirst())?.settings);
}

/** The tenant's settings, over its tier's, over the provider's defaults. */
export async function getPolicy(db: TenantDb): Promise<PolicyLayers> {
  const [{ defaults, tier, own }] = await db.$queryRaw<[Record<'defaults' | 'tier' | 'own', unknown>]>`
    SELECT (SELECT settings FROM default_policy) AS defaults, ${tierPolicyOf(sql`${db.tenantId}::uuid`)} AS tier,
           (SELECT settings FROM policies WHERE tenant_id = ${db.tenantId}::uuid) AS own`;
  return layered(layered(layered(BUILT_IN_POLICY, defaults).effective, tier).effective, own);
}

export const policyOf = async (db: TenantDb): Promise<Policy> => (await getPolicy(db)).effective;
