import type { IssueRule, TenantDb } from '@foreshore/db';
import { isProvider } from '@foreshore/ledger/policy';
import { invalid } from '@foreshore/shared/errors';

/** Whether what the actor is writing is for the provider's staff alone, as theirs is unless they share it. */
export async function writesInternally(db: TenantDb, isShared: boolean | undefined): Promise<boolean> {
  const isByStaff = await isProvider(db);
  if (isShared === false && !isByStaff)
    throw invalid('isShared', "Only the provider's staff can write an internal note.");
  return isByStaff && !isShared;
}

/** Rules as the actor may read them. */
export async function withReadableReasons(
  db: TenantDb,
  rules: IssueRule[],
): Promise<(Omit<IssueRule, 'reason'> & { reason: string | null })[]> {
  const mayReadAll = !rules.some(({ isReasonInternal }) => isReasonInternal) || (await isProvider(db));
  return rules.map((rule) => (rule.isReasonInternal && !mayReadAll ? { ...rule, reason: null } : rule));
}
