import { likeEscaped, lockInventory, type Prisma, type LockedDb, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Jobs, Runtime } from '@foreshore/runtime';
import { groupBy, unique } from '@foreshore/shared/collections';
import { invalid, notFound } from '@foreshore/shared/errors';
import { expireApprovalsJob } from '@foreshore/shared/jobs/roots';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import type {
  Authorisation,
  OperatorRoot,
  OperatorRootFilter,
  OperatorRootQuery,
  OperatorRootSelection,
} from '@foreshore/shared/schemas/roots';
import { filterOf } from '@foreshore/shared/schemas/selection';
import { minutes } from '@foreshore/shared/time';
import { approvalOf } from '../../inventory/assets/index.ts';
import { approveOnRecord, authorityOnRecord, withdrawVerification } from '../../inventory/roots/index.ts';

/** An expiry this near gets a job for its very moment. A sweep each minute finds those that have come near. */
export const EXPIRY_HORIZON = minutes(2);

interface Operator {
  id: string;
  email: string;
}

function whereOf(filter: OperatorRootFilter): Prisma.RootWhereInput {
  const text = { contains: likeEscaped(filter.valueIncludes ?? ''), mode: 'insensitive' } as const;
  return {
    tenantId: filter.tenantID,
    deletingSince: null,
    verificationStatus: filter.rootVerificationStatus && { in: filter.rootVerificationStatus },
    ...(filter.isVerified !== undefined && { verifiedAt: filter.isVerified ? { not: null } : null }),
    asset: {
      tenant: { archivedAt: null },
      type: filter.assetType && { in: filter.assetType },
      ...(filter.valueIncludes && { OR: [{ value: text }, { tenant: { name: text } }] }),
    },
  };
}

/** Every tenant's roots, and nothing of what lies under them. */
export async function listAllRoots({ database }: Runtime, query: OperatorRootQuery): Promise<Page<OperatorRoot>> {
  const where = whereOf(query);
  const { field, direction } = parseOrder(query.orderBy);
  const roots = await systemDb(database).root.findMany({
    where,
    include: { asset: { include: { tenant: { include: { record: true } } } } },
    orderBy: [{ asset: { [field]: direction } }, { assetId: direction }],
    skip: offsetOf(query),
    take: query.size,
  });
  const rows = roots.map(({ asset, ...root }) => ({
    ...asset,
    tenant: { ...asset.tenant, isApproved: asset.tenant.approvedAt !== null },
    rootVerificationStatus: root.verificationStatus,
    method: root.verificationMethod,
    approval: approvalOf(root),
    onRecord: authorityOnRecord(root, asset.tenant.record),
  }));
  return toPage(rows, query, await systemDb(database).root.count({ where }));
}

async function whereSelected({ database }: Runtime, selection: OperatorRootSelection): Promise<Prisma.RootWhereInput> {
  const { ids } = selection;
  const where = { ...whereOf(filterOf(selection) ?? {}), assetId: { in: ids, notIn: selection.exceptIds } };
  if (ids && (await systemDb(database).root.count({ where })) < unique(ids).length) throw notFound('Root asset');
  return where;
}

/** Changes roots a tenant at a time, so that each audit log names the operator. */
async function inEachTenant(
  { database }: Runtime,
  operator: Operator,
  where: Prisma.RootWhereInput,
  change: (db: LockedDb, where: Prisma.RootWhereInput) => Promise<number>,
): Promise<number> {
  const roots = await systemDb(database).root.findMany({ where, select: { tenantId: true, assetId: true } });
  let changed = 0;
  for (const [tenantId, group] of groupBy(roots, (root) => root.tenantId)) {
    const work = async (db: TenantDb): Promise<number> =>
      change(await lockInventory(db), { assetId: { in: group.map(({ assetId }) => assetId) } });
    changed += await database.inTenant(tenantId, work, operator.id);
  }
  return changed;
}

export async function scheduleExpiry(jobs: Jobs, tenantId: string, expiresAt: Date): Promise<void> {
  const delay = Math.max(0, expiresAt.getTime() - Date.now());
  if (delay < EXPIRY_HORIZON)
    await jobs.enqueue(expireApprovalsJob, { tenantId }, { delay, key: `${tenantId}-${expiresAt.getTime()}` });
}

async function requireAuthorisers({ database }: Runtime, where: Prisma.RootWhereInput): Promise<void> {
  const hasNone = { authorisedBy: null, asset: { NOT: { tenant: { record: { authorisedBy: { not: null } } } } } };
  const root = await systemDb(database).root.findFirst({
    where: { AND: [where, hasNone] },
    include: { asset: { include: { tenant: true } } },
  });
  if (root)
    throw invalid(
      'authorisedBy',
      `Say who authorised scanning. Nobody is on record for ${root.asset.value} (${root.asset.tenant.name}).`,
    );
}

/** The approval takes the place of any earlier one, and of a proof by DNS or file. */
export async function approveRoots(
  runtime: Runtime,
  operator: Operator,
  { authorisedBy, contractReference, expiresAt, ...selection }: OperatorRootSelection & Authorisation,
): Promise<number> {
  if (expiresAt && expiresAt <= new Date()) throw invalid('expiresAt', 'The expiry must be in the future.');
  const selected = await whereSelected(runtime, selection);
  if (!authorisedBy) await requireAuthorisers(runtime, selected);
  return inEachTenant(runtime, operator, selected, (db, where) => {
    if (expiresAt) db.afterCommit(() => scheduleExpiry(runtime.jobs, db.tenantId, expiresAt));
    return approveOnRecord(db, where, { approvedBy: operator.email, authorisedBy, contractReference, expiresAt });
  });
}

export const revokeRoots = async (
  runtime: Runtime,
  operator: Operator,
  selection: OperatorRootSelection,
): Promise<number> =>
  inEachTenant(runtime, operator, await whereSelected(runtime, selection), (db, where) =>
    withdrawVerification(db, where, 'An operator withdrew its verification.'),
  );
