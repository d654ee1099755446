import type { Tenant, TenantDb } from '@foreshore/db';
import { forbidden } from '@foreshore/shared/errors';

const tenantOf = (db: TenantDb): Promise<Tenant> => db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });

/** A trial scans each root once. Approval by the operator widens what a scan covers, and so gives one more. */
export async function rootsWithScansLeft(db: TenantDb, rootIds: string[]): Promise<string[]> {
  const { id: tenantId, scansOnce, planStartedAt, approvedAt, createdAt } = await tenantOf(db);
  if (!scansOnce) return rootIds;
  const since = new Date(Math.max(...[createdAt, planStartedAt, approvedAt].map(Number)));
  const used = await db.scan.findMany({
    where: {
      tenantId,
      rootAssetId: { in: rootIds },
      state: { notIn: ['cancelled', 'failed'] },
      createdAt: { gte: since },
    },
  });
  return rootIds.filter((id) => !used.some(({ rootAssetId }) => rootAssetId === id));
}

/** Says why, where it is the plan or the contract that keeps an asset from being scanned on request. */
export async function requirePlanFor(
  db: TenantDb,
  { id, value }: { id: string; value: string },
  isRepeat: boolean,
): Promise<void> {
  const { scansOnce, planExpiredAt, contractEndedAt } = await tenantOf(db);
  if (contractEndedAt) throw forbidden('The contract has ended. Scanning resumes when the provider extends it.');
  if (planExpiredAt) throw forbidden('The subscription has expired. Choose a plan to scan again.');
  if (await db.assetBeyondLimit.count({ where: { tenantId: db.tenantId, assetId: id } }))
    throw forbidden(`The plan has no room for ${value}. Choose a larger one.`);
  if (isRepeat && scansOnce) throw forbidden('A trial scans once. Choose a plan to scan again.');
}
