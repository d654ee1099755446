import { type IssueRule, type LockedDb, lockInventory, type TenantDb, type Transaction } from '@foreshore/db';
import { keepingSevereRisks, reviewIssuesUnder, waitingRules } from '@foreshore/ledger/issues';
import { isProvider, requireUnlocked } from '@foreshore/ledger/policy';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, forbidden, invalid, notFound } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import type { ApprovalAnswer } from '@foreshore/shared/schemas/approvals';
import { MAX_RULES, type RuleFields } from '@foreshore/shared/schemas/rules';
import { writesInternally } from '../comments/sharing.ts';

type Terms = Pick<IssueRule, 'action' | 'reason' | 'score' | 'definitionId' | 'tag' | 'assetId' | 'expiresAt'>;

const CVE = /^CVE-\d{4}-\d{4,}$/i;

/** A CVE need not be known yet: the rule waits for it. */
async function definitionIdOf(db: Transaction, alertId: string): Promise<string> {
  if (CVE.test(alertId)) return alertId.toUpperCase();
  if (await db.definition.count({ where: { id: alertId } })) return alertId;
  throw invalid('alertId', `There is no check with the id ${alertId}.`);
}

/** Checks all of a rule but its asset, and returns it as it is stored. */
export async function checkedRule(db: Transaction, fields: RuleFields): Promise<Terms> {
  const { action, reason, alertId, tag = null, assetId = null, score = null, expiresAt = null } = fields;
  if (!alertId && !tag && !assetId) throw invalid('alertId', 'Give a check or CVE, a tag or an asset.');
  if (action === 'rerate' && score === null) throw invalid('score', 'Give the new score.');
  if (action !== 'rerate' && score !== null) throw invalid('score', 'Only a rule that re-rates has a score.');
  if (expiresAt && expiresAt <= new Date()) throw invalid('expiresAt', 'The rule must expire in the future.');
  const definitionId = alertId ? await definitionIdOf(db, alertId) : null;
  return { action, reason, score, definitionId, tag, assetId, expiresAt };
}

/** A score decides a due date, so the lock on due dates covers the rules that change one. */
const requireRulesUnlocked = (db: TenantDb, { action }: Pick<Terms, 'action'>): Promise<void> =>
  action === 'rerate' ? requireUnlocked(db, 'rules', 'dueDates') : requireUnlocked(db, 'rules');

/** A rule that the customer writes or changes has no approval, whatever it had before. */
async function columnsOf(
  db: TenantDb,
  fields: RuleFields,
  before?: IssueRule,
): Promise<Terms & Pick<IssueRule, 'isApproved' | 'isDeclined' | 'isReasonInternal'>> {
  await requireRulesUnlocked(db, fields);
  const terms = await checkedRule(db, fields);
  const { assetId } = terms;
  if (assetId && !(await db.asset.count({ where: { tenantId: db.tenantId, id: assetId } }))) throw notFound('Asset');
  const staysShared = before?.reason === terms.reason && !before.isReasonInternal;
  const isReasonInternal = await writesInternally(db, fields.isShared ?? (staysShared || undefined));
  return { ...terms, isReasonInternal, isApproved: await isProvider(db), isDeclined: false };
}

async function changeableRule(db: TenantDb, id: string): Promise<IssueRule> {
  const rule = await db.issueRule.findFirst({ where: { tenantId: db.tenantId, id } });
  if (!rule) throw notFound('Rule');
  if (rule.tierItemId) throw forbidden('This rule comes from the tier. The provider can change it there.');
  await requireRulesUnlocked(db, rule);
  return rule;
}

export async function recordRuleChange(
  db: TenantDb,
  action: EventAction,
  rule: IssueRule,
  answer?: string,
): Promise<void> {
  const { id: ruleId, action: effect, definitionId: alertId, tag, score, expiresAt } = rule;
  const reason = rule.isReasonInternal ? undefined : rule.reason;
  const data = { ruleId, effect, alertId, tag, score, reason, expiresAt, answer };
  await recordEvents(db, [{ action, assetId: rule.assetId ?? undefined, data }]);
}

async function enact(db: LockedDb, action: EventAction, rule: IssueRule): Promise<void> {
  await recordRuleChange(db, action, rule);
  await reviewIssuesUnder(db, rule.id);
  if (!rule.isApproved && (await waitingRules(db)).get(rule.id)) await recordRuleChange(db, 'issue-rule-waiting', rule);
}

export async function addRule(tenantDb: TenantDb, fields: RuleFields): Promise<string> {
  const db = await lockInventory(tenantDb);
  const { tenantId, actorId } = db;
  if ((await db.issueRule.count({ where: { tenantId, tierItemId: null } })) >= MAX_RULES)
    throw conflict(`A tenant can have ${MAX_RULES} standing rules. Remove one first.`);
  const rule = await db.issueRule.create({ data: { ...(await columnsOf(db, fields)), tenantId, createdBy: actorId } });
  await enact(db, 'issue-rule-added', rule);
  return rule.id;
}

/** An issue that is severe only by the provider's rule must not lose that without their approval. */
const undoing = (db: LockedDb, { action, isApproved }: IssueRule, work: () => Promise<void>): Promise<void> =>
  action === 'rerate' && isApproved ? keepingSevereRisks(db, work) : work();

export async function replaceRule(tenantDb: TenantDb, id: string, fields: RuleFields): Promise<void> {
  const db = await lockInventory(tenantDb);
  const before = await changeableRule(db, id);
  const rule = await db.issueRule.update({ where: { id }, data: await columnsOf(db, fields, before) });
  await undoing(db, before, () => enact(db, 'issue-rule-changed', rule));
}

/** Its issues go back to what they would be without it. */
export async function removeRule(tenantDb: TenantDb, id: string): Promise<void> {
  const db = await lockInventory(tenantDb);
  const rule = await changeableRule(db, id);
  await db.issueRule.delete({ where: { id } });
  await undoing(db, rule, () => enact(db, 'issue-rule-removed', rule));
}

/** A rule that is declined goes on covering the issues that need no approval. */
export async function answerRule(db: LockedDb, id: string, { isApproved, reason }: ApprovalAnswer): Promise<void> {
  const rule = await db.issueRule.update({ where: { id }, data: { isApproved, isDeclined: !isApproved } });
  await recordRuleChange(db, isApproved ? 'issue-rule-approved' : 'issue-rule-declined', rule, reason);
  await reviewIssuesUnder(db, id);
}
