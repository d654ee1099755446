import type { IssueRule, TenantDb } from '@foreshore/db';
import { waitingRules } from '@foreshore/ledger/issues';
import { notFound } from '@foreshore/shared/errors';
import { type Page, type Paging, slicePage } from '@foreshore/shared/schemas/common';
import type { RuleView } from '@foreshore/shared/schemas/rules';
import { withReadableReasons } from '../comments/sharing.ts';
import { issueCondition, peopleBy } from '../issues/index.ts';

async function ruleViews(db: TenantDb, rules: IssueRule[]): Promise<RuleView[]> {
  if (rules.length === 0) return [];
  const counts = await db.$queryRaw<{ id: string; count: number }[]>`
    SELECT rule.id, count(*)::int AS count FROM issues i, unnest(ARRAY[i.status_rule_id, i.rating_rule_id]) rule(id)
    WHERE ${issueCondition(db, { ruleID: rules.map(({ id }) => id) })} AND rule.id IS NOT NULL GROUP BY rule.id`;
  const assets = await db.asset.findMany({
    where: { tenantId: db.tenantId, id: { in: rules.flatMap(({ assetId }) => assetId ?? []) } },
  });
  const definitions = await db.definition.findMany({
    where: { id: { in: rules.flatMap(({ definitionId }) => definitionId ?? []) } },
  });
  const personOf = await peopleBy(
    db,
    rules.map(({ createdBy }) => createdBy),
  );
  const waiting = await waitingRules(db);
  return (await withReadableReasons(db, rules)).map((rule) => ({
    ...rule,
    isShared: !rule.isReasonInternal,
    isFromTier: rule.tierItemId !== null,
    withheldCount: waiting.get(rule.id) ?? 0,
    alertId: rule.definitionId,
    name: definitions.find(({ id }) => id === rule.definitionId)?.name ?? null,
    asset: assets.find(({ id }) => id === rule.assetId) ?? null,
    issuesCount: counts.find(({ id }) => id === rule.id)?.count ?? 0,
    isExpired: rule.expiresAt !== null && rule.expiresAt <= new Date(),
    createdBy: personOf(rule.createdBy),
  }));
}

/** In their order of precedence: the tenant's own, newest first, then its tier's. */
export async function listRules(db: TenantDb, paging: Paging): Promise<Page<RuleView>> {
  const orderBy = [{ createdAt: 'desc' } as const, { id: 'asc' } as const];
  const rules = await db.issueRule.findMany({ where: { tenantId: db.tenantId }, orderBy });
  const page = slicePage(
    rules.toSorted((one, other) => Number(one.tierItemId !== null) - Number(other.tierItemId !== null)),
    paging,
  );
  return { ...page, data: await ruleViews(db, page.data) };
}

export async function getRule(db: TenantDb, id: string): Promise<RuleView> {
  const [view] = await ruleViews(db, await db.issueRule.findMany({ where: { tenantId: db.tenantId, id } }));
  if (!view) throw notFound('Rule');
  return view;
}
