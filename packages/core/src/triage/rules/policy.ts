import { isDeepStrictEqual } from 'node:util';
import { lockInventory, type TenantDb } from '@foreshore/db';
import { reviewIssues, updateDueDates } from '@foreshore/ledger/issues';
import { getPolicy, requireUnlocked, savePolicy } from '@foreshore/ledger/policy';
import { planRescans, wakeEngine } from '@foreshore/ledger/schedule';
import { givenIn } from '@foreshore/shared/collections';
import { lockOfPolicySetting } from '@foreshore/shared/locks';
import type { PolicyChange, PolicyLayers } from '@foreshore/shared/schemas/policy';

/** Brings a tenant's issues and scan times into line with its rules and its policy. */
export async function enforcePolicy(tenantDb: TenantDb): Promise<void> {
  const db = await lockInventory(tenantDb);
  await reviewIssues(db);
  await updateDueDates(db);
  await planRescans(db);
  await wakeEngine(db);
}

export async function changePolicy(tenantDb: TenantDb, change: PolicyChange): Promise<PolicyLayers> {
  const db = await lockInventory(tenantDb);
  const { own } = await getPolicy(db);
  const changed = Object.entries(givenIn(change)).filter(
    ([name, value]) => !isDeepStrictEqual(value, Reflect.get(own, name) ?? null),
  );
  await requireUnlocked(db, ...changed.map(([name]) => lockOfPolicySetting(name)));
  await savePolicy(db, change);
  await enforcePolicy(db);
  return getPolicy(db);
}
