import { type LockedDb, lockInventory, type TenantDb, type Transaction } from '@foreshore/db';
import { reviewIssuesUnder } from '@foreshore/ledger/issues';
import { getPolicy, savePolicy } from '@foreshore/ledger/policy';
import { lockOfPolicySetting } from '@foreshore/shared/locks';
import { reportFrequency } from '@foreshore/shared/schemas/customers';
import { type TierRule, tierTerms, type TierTerms } from '@foreshore/shared/schemas/tiers';
import { copyQueries } from '../../inventory/saved/index.ts';
import { enforcePolicy, recordRuleChange } from '../../triage/rules/index.ts';
import { copyReports } from './reports.ts';

const NO_TIER = { policy: {}, rules: [], reports: [], queries: [], locks: [] } satisfies Partial<TierTerms>;

/**
 * A customer who had turned off due dates or rescans would otherwise keep them off under a new lock. Its quiet hours and
 * its time of day stay unless the tier has its own, since it may have good reasons for them.
 */
async function dropNewlyLocked(db: LockedDb, newLocks: string[], ofTier: TierTerms['policy']): Promise<void> {
  const dropped = Object.keys((await getPolicy(db)).own).filter((name) => {
    const lock = lockOfPolicySetting(name);
    return newLocks.includes(lock) && (lock === 'dueDates' || name === 'rescanDays' || name in ofTier);
  });
  if (dropped.length > 0) await savePolicy(db, Object.fromEntries(dropped.map((name) => [name, null])));
}

async function copyRules(db: LockedDb, rules: TierRule[]): Promise<void> {
  const { tenantId } = db;
  const copies = await db.issueRule.findMany({ where: { tenantId, tierItemId: { not: null } } });
  for (const copy of copies.filter(({ tierItemId }) => !rules.some(({ id }) => id === tierItemId))) {
    await db.issueRule.delete({ where: { id: copy.id } });
    await recordRuleChange(db, 'issue-rule-removed', copy);
  }
  const now = Date.now();
  const changedIds: string[] = [];
  for (const [index, rule] of rules.entries()) {
    const { action, reason, alertId = null, tag = null, score = null } = rule;
    const terms = { action, reason, isReasonInternal: !rule.isShared, definitionId: alertId, tag, score };
    // The newest rule wins, so the first of the tier's is given the latest time.
    const data = { ...terms, createdAt: new Date(now - index) };
    const copy = copies.find(({ tierItemId }) => tierItemId === rule.id);
    const saved = copy
      ? await db.issueRule.update({ where: { id: copy.id }, data })
      : await db.issueRule.create({ data: { ...data, tenantId, tierItemId: rule.id, isApproved: true } });
    if (copy && Object.entries(terms).every(([name, value]) => Reflect.get(copy, name) === value)) continue;
    await recordRuleChange(db, copy ? 'issue-rule-changed' : 'issue-rule-added', saved);
    if (copy) changedIds.push(copy.id);
  }
  // A review of all issues notices that another rule matches, but not that the same one does something else.
  for (const id of changedIds) await reviewIssuesUnder(db, id);
}

/** Brings a customer's policy, rules, reports and queries into line with its tier and its record. It can be run any number of times. */
export async function applyTier(tenantDb: TenantDb): Promise<void> {
  const db = await lockInventory(tenantDb);
  const where = { tenantId: db.tenantId };
  const record = await db.customerRecord.findUnique({ where, include: { tier: true } });
  if (!record) return;
  const { policy, rules, reports, queries, locks } = record.tier ? tierTerms.parse(record.tier) : NO_TIER;

  const newLocks = locks.filter((lock) => !record.appliedLocks.includes(lock));
  await dropNewlyLocked(db, newLocks, policy);
  await copyRules(db, rules);
  await copyReports(db, reports, reportFrequency.nullable().parse(record.reportEvery));
  await copyQueries(db, 'tierItemId', queries);
  await enforcePolicy(db);
  await db.customerRecord.update({
    where,
    data: { appliedVersion: record.tier?.version ?? null, appliedLocks: locks },
  });
}

export async function tenantsBehindTheirTier(system: Transaction): Promise<string[]> {
  const tenants = await system.$queryRaw<{ id: string }[]>`
    SELECT t.id FROM customer_records c JOIN tiers ON tiers.id = c.tier_id JOIN tenants t ON t.id = c.tenant_id
    WHERE c.applied_version IS DISTINCT FROM tiers.version AND t.archived_at IS NULL`;
  return tenants.map(({ id }) => id);
}
