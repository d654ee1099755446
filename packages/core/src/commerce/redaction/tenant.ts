import type { TenantDb } from '@foreshore/db';
import type { AssetKey } from '@foreshore/shared/graph';
import { createRedactor, type Redactor } from './redact.ts';

/** The candidates. */
export const HIDDEN_IN_TRIAL = {
  standing: 'unconfirmed',
  ceiling: 'none',
  linksIn: { some: { relation: 'suggests' } },
} as const;

/** Events outlive a root, and still name what lay under it. Only a domain has names under it, so each is taken for one. */
async function removedRoots(db: TenantDb): Promise<AssetKey[]> {
  const events = await db.event.findMany({ where: { tenantId: db.tenantId, action: 'root-asset-removed' } });
  return events.flatMap(({ assetValue: value }) => (value ? { type: 'domain' as const, value } : []));
}

/**
 * What a tenant's plan keeps from it: in a trial the candidates, and once that has ended all but the roots. Undefined
 * when it may see everything. Text that starts with `ownUrl` keeps that part, so that links to the console work.
 */
export async function redactorOf(db: TenantDb, ownUrl?: string): Promise<Redactor | undefined> {
  const { tenantId } = db;
  const { kind, planExpiredAt } = await db.tenant.findUniqueOrThrow({ where: { id: tenantId } });
  if (kind !== 'trial') return undefined;

  const isTotal = planExpiredAt !== null;
  const assets = await db.asset.findMany({
    where: { tenantId, ...(!isTotal && { OR: [{ isRoot: true }, HIDDEN_IN_TRIAL] }) },
    select: { type: true, value: true, isRoot: true },
  });
  const hidden = assets.filter(({ isRoot }) => !isRoot);
  if (!isTotal && hidden.length === 0) return undefined;
  const roots = [...assets.filter(({ isRoot }) => isRoot), ...(isTotal ? await removedRoots(db) : [])];
  return createRedactor({ roots, hidden, isTotal, ownUrl });
}

/** When the tenant's trial ended, if that is where it stands. */
export async function trialEndOf(db: TenantDb): Promise<Date | null> {
  const { kind, planExpiredAt } = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });
  return kind === 'trial' ? planExpiredAt : null;
}

/** Whether a run of a report, or its latest, was redacted when it was made. A file cannot be redacted afterwards. */
export async function isRedactedRun(db: TenantDb, reportId: string, runId?: string): Promise<boolean> {
  const since = await trialEndOf(db);
  const made = { tenantId: db.tenantId, reportId, id: runId, pdf: { not: null } };
  return since !== null && (await db.reportRun.count({ where: { ...made, createdAt: { gte: since } } })) > 0;
}
