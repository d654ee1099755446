import { lockInventory, type Prisma, type Root, type LockedDb, type TenantDb } from '@foreshore/db';
import { recordAuthorities } from '@foreshore/ledger/authority';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import type { Jobs, Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, notFound } from '@foreshore/shared/errors';
import { recheckRootJob, verifyRootJob } from '@foreshore/shared/jobs/roots';
import { storable } from '@foreshore/shared/text';
import { days, fromNow } from '@foreshore/shared/time';
import { absorbWaitingRoots } from './members.ts';
import { checkProof, claimOf, type Verdict } from './proof.ts';

export const RECHECK_INTERVAL = days(1);

const NO_APPROVAL = { approvedBy: null, authorisedBy: null, contractReference: null, expiresAt: null };

const isProof = (method: string | null): boolean => method === 'dns' || method === 'file';

/** Verifies the roots that match, and starts the scans that this allows. */
export async function grantVerification(
  db: LockedDb,
  where: Prisma.RootWhereInput,
  method: string,
  approval?: Pick<Root, keyof typeof NO_APPROVAL>,
): Promise<number> {
  const roots = await db.root.updateManyAndReturn({
    where: { ...where, tenantId: db.tenantId, deletingSince: null },
    data: {
      ...(approval ?? NO_APPROVAL),
      verificationStatus: 'verified',
      verificationMethod: method,
      verificationProblem: null,
      verifiedAt: new Date(),
      graceEndsAt: null,
      recheckAt: isProof(method) ? fromNow(RECHECK_INTERVAL) : null,
    },
  });
  await recordEvents(
    db,
    roots.map(({ assetId }) => ({ action: 'root-asset-verified', assetId, data: { method, ...approval } })),
  );
  if (roots.length === 0) return 0;
  await recordAuthorities(db, 'A later verification took its place.');
  await applyScanPolicy(db, { assetIds: roots.map(({ assetId }) => assetId) });
  return roots.length;
}

/** Takes verification from the roots that match, and stops their scans. */
export async function withdrawVerification(
  db: LockedDb,
  where: Prisma.RootWhereInput,
  problem: string,
): Promise<number> {
  const roots = await db.root.updateManyAndReturn({
    where: { ...where, tenantId: db.tenantId, verifiedAt: { not: null } },
    data: {
      verificationStatus: 'failed',
      verificationProblem: problem,
      verifiedAt: null,
      graceEndsAt: null,
      recheckAt: null,
    },
  });
  await recordEvents(
    db,
    roots.map(({ assetId }) => ({
      action: 'root-asset-verification-lost',
      level: 'error',
      assetId,
      data: { problem },
    })),
  );
  if (roots.length === 0) return 0;
  await recordAuthorities(db, problem);
  await applyScanPolicy(db, { assetIds: roots.map(({ assetId }) => assetId) });
  return roots.length;
}

export async function expireApprovals(tenantDb: TenantDb): Promise<void> {
  const db = await lockInventory(tenantDb);
  await withdrawVerification(db, { expiresAt: { lte: new Date() } }, 'The authorisation to scan it has expired.');
}

/**
 * Marks a root as being verified, and has the worker look for the proof. A verified root is left as it is, unless its
 * proof has gone missing: then that is looked for again.
 */
export async function requestVerification(
  db: TenantDb,
  jobs: Jobs,
  assetId: string,
  method: 'dns' | 'file',
): Promise<void> {
  const { tenantId } = db;
  const where = { tenantId, assetId };
  await lockInventory(db);
  const root = await db.root.findFirst({ where, include: { asset: true } });
  if (!root) throw notFound('Root asset');
  if (root.deletingSince) throw conflict(`${root.asset.value} is being removed.`);
  if (root.asset.type !== 'domain')
    throw conflict(`Only a domain can prove itself. Ask the operator to approve ${root.asset.value}.`);
  if (root.verifiedAt && !root.graceEndsAt) return;

  const change: Prisma.RootUpdateManyMutationInput = root.verifiedAt
    ? { recheckAt: new Date() }
    : { verificationStatus: 'running', verificationProblem: null };
  await db.root.updateMany({ where, data: { ...change, verificationMethod: method } });
  db.afterCommit(() =>
    jobs.enqueue(root.verifiedAt ? recheckRootJob : verifyRootJob, { tenantId, rootAssetId: assetId }),
  );
}

async function recordVerdict(tenantDb: TenantDb, assetId: string, method: string, verdict: Verdict): Promise<void> {
  const where = {
    tenantId: tenantDb.tenantId,
    assetId,
    verificationStatus: 'running',
    verificationMethod: method,
  } as const;
  const db = await lockInventory(tenantDb);
  if (verdict.status === 'verified') {
    if ((await grantVerification(db, where, method)) > 0) await absorbWaitingRoots(db, assetId);
    return;
  }
  const problem = storable(verdict.problem);
  const { count } = await db.root.updateMany({
    where,
    data: { verificationStatus: verdict.status, verificationProblem: problem },
  });
  if (count === 0) return;
  await recordEvents(db, [
    { action: 'root-asset-verification-failed', level: 'error', assetId, data: { method, problem } },
  ]);
}

export async function verifyRoot({ database, network }: Runtime, tenantId: string, assetId: string): Promise<void> {
  const claim = await database.inTenant(tenantId, (db) => claimOf(db, { assetId, verificationStatus: 'running' }));
  if (!claim) return;
  const verdict = await checkProof(network, claim);
  await database.inTenant(tenantId, (db) => recordVerdict(db, assetId, claim.method, verdict));
}
