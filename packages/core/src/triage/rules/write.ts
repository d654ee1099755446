import { type IssueRule, type LockedDb, lockInventory, type TenantDb } from '@foreshore/db';
import { reviewIssuesUnder } from '@foreshore/ledger/issues';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import { MAX_RULES, type RuleFields } from '@foreshore/shared/schemas/rules';

type Terms = Pick<IssueRule, 'action' | 'reason' | 'score' | 'definitionId' | 'tag' | 'assetId' | 'expiresAt'>;

const CVE = /^CVE-\d{4}-\d{4,}$/i;

/** A CVE need not be known yet: the rule waits for it. */
async function definitionIdOf(db: TenantDb, alertId: string): Promise<string> {
  if (CVE.test(alertId)) return alertId.toUpperCase();
  if (await db.definition.count({ where: { id: alertId } })) return alertId;
  throw invalid('alertId', `There is no check with the id ${alertId}.`);
}

async function termsOf(db: TenantDb, fields: RuleFields): Promise<Terms> {
  const { action, reason, alertId, tag = null, assetId = null, score = null, expiresAt = null } = fields;
  if (!alertId && !tag && !assetId) throw invalid('alertId', 'Give a check or CVE, a tag or an asset.');
  if (action === 'rerate' && score === null) throw invalid('score', 'Give the new score.');
  if (action !== 'rerate' && score !== null) throw invalid('score', 'Only a rule that re-rates has a score.');
  if (expiresAt && expiresAt <= new Date()) throw invalid('expiresAt', 'The rule must expire in the future.');
  if (assetId && !(await db.asset.count({ where: { tenantId: db.tenantId, id: assetId } }))) throw notFound('Asset');
  const definitionId = alertId ? await definitionIdOf(db, alertId) : null;
  return { action, reason, score, definitionId, tag, assetId, expiresAt };
}

async function enact(db: LockedDb, action: EventAction, rule: IssueRule): Promise<void> {
  const { id: ruleId, action: effect, definitionId: alertId, tag, score, reason, expiresAt } = rule;
  const data = { ruleId, effect, alertId, tag, score, reason, expiresAt };
  await recordEvents(db, [{ action, assetId: rule.assetId ?? undefined, data }]);
  await reviewIssuesUnder(db, ruleId);
}

export async function addRule(tenantDb: TenantDb, fields: RuleFields): Promise<string> {
  const db = await lockInventory(tenantDb);
  const { tenantId, actorId } = db;
  if ((await db.issueRule.count({ where: { tenantId } })) >= MAX_RULES)
    throw conflict(`A tenant can have ${MAX_RULES} standing rules. Remove one first.`);
  const rule = await db.issueRule.create({ data: { ...(await termsOf(db, fields)), tenantId, createdBy: actorId } });
  await enact(db, 'issue-rule-added', rule);
  return rule.id;
}

export async function replaceRule(tenantDb: TenantDb, id: string, fields: RuleFields): Promise<void> {
  const db = await lockInventory(tenantDb);
  const data = await termsOf(db, fields);
  const [rule] = await db.issueRule.updateManyAndReturn({ where: { tenantId: db.tenantId, id }, data });
  if (!rule) throw notFound('Rule');
  await enact(db, 'issue-rule-changed', rule);
}

/** Its issues go back to what they would be without it. */
export async function removeRule(tenantDb: TenantDb, id: string): Promise<void> {
  const db = await lockInventory(tenantDb);
  const where = { tenantId: db.tenantId, id };
  const rule = await db.issueRule.findFirst({ where });
  if (!rule) throw notFound('Rule');
  await db.issueRule.delete({ where });
  await enact(db, 'issue-rule-removed', rule);
}
