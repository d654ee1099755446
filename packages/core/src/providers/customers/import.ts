import { type LockedDb, takeLock, type Transaction } from '@foreshore/db';
import { asLockedTenant, inSystem } from '@foreshore/db/system';
import { getPolicy } from '@foreshore/ledger/policy';
import type { Runtime } from '@foreshore/runtime';
import { uniqueBy } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type CustomerImport, MAX_CUSTOMERS_PER_IMPORT, type RecordChange } from '@foreshore/shared/schemas/customers';
import { approveOnRecord, identityOf, standingsOf } from '../../inventory/roots/index.ts';
import { changePolicy } from '../../triage/rules/index.ts';
import { addMissingRoots, createTenant } from './add.ts';
import { type Plan, planImport, type PlannedRoot } from './import-plan.ts';
import { differences, saveRecord } from './record.ts';
import type { CustomerSheet } from './sheet.ts';

interface Options {
  dryRun: boolean;
  /** Only for an operator. */
  approve: boolean;
}

type Counts = Pick<CustomerImport, 'customersAdded' | 'customersUpdated' | 'rootsAdded' | 'rootsApproved'>;

/**
 * The roots of the sheet that wait for their first verification, or will once they are added. One whose approval was
 * withdrawn is not among them, so loading the sheet again does not bring it back.
 */
async function waitingRoots(db: LockedDb, roots: PlannedRoot[]): Promise<(PlannedRoot & { assetId?: string })[]> {
  const standings = await standingsOf(
    db,
    roots.map(({ key }) => key),
  );
  const pending = await db.root.findMany({
    where: { tenantId: db.tenantId, verificationStatus: 'pending', deletingSince: null },
    select: { asset: { select: { id: true, type: true, value: true } } },
  });
  const ids = new Map(pending.map(({ asset }) => [identityOf(asset), asset.id]));
  return roots
    .map((root) => ({ ...root, assetId: ids.get(identityOf(root.key)) }))
    .filter(({ key, assetId }) => assetId ?? !standings.has(identityOf(key)));
}

/** A root keeps its own row's authoriser, for an approval now or later. */
async function authorise(db: LockedDb, roots: Awaited<ReturnType<typeof waitingRoots>>): Promise<void> {
  for (const { assetId, authorisedBy, contractReference } of roots) {
    if (assetId && (authorisedBy ?? contractReference))
      await db.root.updateMany({
        where: { tenantId: db.tenantId, assetId },
        data: { authorisedBy, contractReference },
      });
  }
}

async function importOne(
  system: Transaction,
  caller: Identity,
  { name, id, stored, details, change, ...plan }: Plan & { change: RecordChange },
  { dryRun, approve }: Options,
): Promise<Counts> {
  const roots = uniqueBy(plan.roots, ({ key }) => identityOf(key));
  const approves = approve && Boolean(details.authorisedBy ?? stored?.authorisedBy);
  if (!id && dryRun)
    return {
      customersAdded: 1,
      customersUpdated: 0,
      rootsAdded: roots.length,
      rootsApproved: approves ? roots.length : 0,
    };

  const tenantId = id ?? (await createTenant(system, caller, name)).id;
  const isChanged = Object.keys(differences(stored, change)).length > 0;
  if (!dryRun) await saveRecord(system, caller.id, tenantId, change);
  return asLockedTenant(system, caller.id, tenantId, async (db) => {
    const { rescanDays } = details;
    const isRescheduled = rescanDays !== undefined && rescanDays !== (await getPolicy(db)).own.rescanDays;
    const keys = roots.map(({ key }) => key);
    const added = await addMissingRoots(db, keys, dryRun);
    const waiting = await waitingRoots(db, roots);
    if (!dryRun) {
      if (isRescheduled) await changePolicy(db, { rescanDays });
      await authorise(db, waiting);
      const where = { assetId: { in: waiting.flatMap(({ assetId }) => assetId ?? []) } };
      if (approves) await approveOnRecord(db, where, { approvedBy: caller.email });
    }
    return {
      customersAdded: id ? 0 : 1,
      customersUpdated: id && (isChanged || isRescheduled) ? 1 : 0,
      rootsAdded: added.length,
      rootsApproved: approves ? waiting.length : 0,
    };
  });
}

/** Stores what is sound and new, all or none. Loading the same file again changes nothing. */
export const importCustomers = (
  { database }: Runtime,
  caller: Identity,
  { rows, ...columns }: CustomerSheet,
  options: Options,
): Promise<CustomerImport> =>
  inSystem(database, caller.id, async (system) => {
    await takeLock(system, 'customers');
    const { plans, lines } = await planImport(system, caller, rows);
    if (plans.length > MAX_CUSTOMERS_PER_IMPORT) {
      throw invalid(
        'file',
        `The file has ${plans.length} customers. The limit for one import is ${MAX_CUSTOMERS_PER_IMPORT}.`,
      );
    }
    const counts: Counts[] = [];
    for (const plan of plans) counts.push(await importOne(system, caller, plan, options));
    const total = (name: keyof Counts): number => counts.reduce((sum, count) => sum + count[name], 0);
    return {
      dryRun: options.dryRun,
      customersAdded: total('customersAdded'),
      customersUpdated: total('customersUpdated'),
      rootsAdded: total('rootsAdded'),
      rootsApproved: total('rootsApproved'),
      ...columns,
      rows: lines,
    };
  });
