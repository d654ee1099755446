import { lockInventory, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { verifyRootJob } from '@foreshore/shared/jobs/roots';
import { proofFor } from '@foreshore/shared/ownership';
import { storable } from '@foreshore/shared/text';
import { recordEvents } from '../events/index.ts';
import type { Jobs, Runtime } from '../runtime/index.ts';
import { applyScanPolicy } from '../scans/index.ts';
import { checkProof, type Verdict } from './proof.ts';

/** Marks a root as being verified, and has the worker look for the proof. A verified root is left as it is. */
export async function requestVerification(
  db: TenantDb,
  jobs: Jobs,
  assetId: string,
  method: 'dns' | 'file',
): Promise<void> {
  const { tenantId } = db;
  if (!(await db.root.count({ where: { tenantId, assetId } }))) throw notFound('Root asset');
  const { count } = await db.root.updateMany({
    where: { tenantId, assetId, verifiedAt: null },
    data: { verificationStatus: 'running', verificationMethod: method, verificationProblem: null },
  });
  if (count > 0) db.afterCommit(() => jobs.enqueue(verifyRootJob, { tenantId, rootAssetId: assetId }));
}

async function recordVerdict(db: TenantDb, assetId: string, method: string | null, verdict: Verdict): Promise<void> {
  const where = { tenantId: db.tenantId, assetId, verificationStatus: 'running', verificationMethod: method } as const;
  const problem = verdict.status === 'verified' ? null : storable(verdict.problem);
  await lockInventory(db);
  const { count } = await db.root.updateMany({
    where,
    data: { verificationStatus: verdict.status, verificationProblem: problem, verifiedAt: problem ? null : new Date() },
  });
  if (count === 0) return;

  if (problem) {
    await recordEvents(db, [
      { action: 'root-asset-verification-failed', level: 'error', assetId, data: { method, problem } },
    ]);
  } else {
    await recordEvents(db, [{ action: 'root-asset-verified', assetId, data: { method } }]);
    await applyScanPolicy(db);
  }
}

export async function verifyRoot({ database, network }: Runtime, tenantId: string, assetId: string): Promise<void> {
  const root = await database.inTenant(tenantId, (db) =>
    db.root.findFirst({
      where: { tenantId, assetId, verificationStatus: 'running' },
      include: { asset: { include: { tenant: true } } },
    }),
  );
  if (!root) return;

  const verdict = await checkProof(network, {
    domain: root.asset.value,
    proof: proofFor(root.verificationToken),
    method: root.verificationMethod,
    mayScanAllowedNetworks: root.asset.tenant.mayScanAllowedNetworks,
  });
  await database.inTenant(tenantId, (db) => recordVerdict(db, assetId, root.verificationMethod, verdict));
}
