import { type LockedDb, lockInventory, sql, type Sql, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { answerRequests, IS_CLOSED } from '@foreshore/ledger/issues';
import type { Runtime } from '@foreshore/runtime';
import type { Action } from '@foreshore/shared/abilities';
import { groupBy, unique } from '@foreshore/shared/collections';
import { conflict } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { ApprovalAnswer, RiskRequestView, RuleRequestView } from '@foreshore/shared/schemas/approvals';
import { offsetOf, type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { MAX_RULES } from '@foreshore/shared/schemas/rules';
import { type BulkResult, toBulkResult } from '@foreshore/shared/schemas/selection';
import { issueViews, peopleBy } from '../../triage/issues/index.ts';
import { answerRule, listRules } from '../../triage/rules/index.ts';
import { tenantsFor } from '../portfolio/reach.ts';

const REQUEST_ID = sql`md5(concat(r.issue_id, r.status, extract(epoch FROM r.accepted_until)))`;
const RULE_REQUEST_ID = sql`md5(row(id, action, score, definition_id, tag, asset_id, extract(epoch FROM expires_at))::text)`;

/** A customer's own people cannot answer, whatever their role. */
function served(caller: Identity, action: Action): TenantRef[] {
  const asStaff = caller.tenants.filter(({ isStaff }) => isStaff).map(({ id }) => id);
  return tenantsFor(caller, action, 'Issue', asStaff);
}

interface Request extends Pick<RiskRequestView, 'id' | 'status' | 'acceptedUntil' | 'note' | 'createdAt'> {
  tenantId: string;
  issueId: string;
  requestedBy: string | null;
}

/** A request on an issue that has since been fixed waits unseen, in case the issue comes back. */
const requestsIn = (tenants: TenantRef[]): Sql => sql`
  risk_requests r JOIN issues i ON i.tenant_id = r.tenant_id AND i.id = r.issue_id
  WHERE r.tenant_id = ANY(${tenants.map(({ id }) => id)}::uuid[]) AND NOT ${IS_CLOSED}`;

async function viewsOf(db: TenantDb, tenant: TenantRef, requests: Request[]): Promise<RiskRequestView[]> {
  const issues = await issueViews(
    db,
    requests.map(({ issueId }) => issueId),
  );
  const personOf = await peopleBy(
    db,
    requests.map(({ requestedBy }) => requestedBy),
  );
  return requests.flatMap((request) => {
    const issue = issues.find(({ id }) => id === request.issueId);
    return issue ? { ...request, tenant, issue, requestedBy: personOf(request.requestedBy) } : [];
  });
}

/** Oldest first. */
export async function listRiskRequests(
  { database }: Runtime,
  caller: Identity,
  paging: Paging,
): Promise<Page<RiskRequestView>> {
  const tenants = served(caller, 'view');
  const system = systemDb(database);
  const [{ total }] = await system.$queryRaw<[{ total: number }]>`
    SELECT count(*)::int AS total FROM ${requestsIn(tenants)}`;
  const requests = await system.$queryRaw<Request[]>`
    SELECT ${REQUEST_ID} AS id, r.tenant_id AS "tenantId", r.issue_id AS "issueId", r.status,
           r.accepted_until AS "acceptedUntil", r.requested_by AS "requestedBy", r.created_at AS "createdAt",
           (SELECT text FROM comments WHERE tenant_id = r.tenant_id AND issue_id = r.issue_id AND author_id = r.requested_by
              AND NOT is_removed ORDER BY id DESC LIMIT 1) AS note
    FROM ${requestsIn(tenants)} ORDER BY r.created_at, r.issue_id LIMIT ${paging.size} OFFSET ${offsetOf(paging)}`;
  const byTenant = groupBy(requests, ({ tenantId }) => tenantId);
  const views: RiskRequestView[] = [];
  for (const tenant of tenants.filter(({ id }) => byTenant.has(id)))
    views.push(
      ...(await database.inTenant(tenant.id, (db) => viewsOf(db, tenant, byTenant.get(tenant.id) ?? []), caller.id)),
    );
  const rows = requests.flatMap((request) => views.find(({ id }) => id === request.id) ?? []);
  return toPage(rows, paging, total);
}

/** The customers' rules that nobody has answered, whether or not an issue waits on them. */
const unansweredRules = (
  { database }: Runtime,
  tenants: TenantRef[],
): Promise<{ id: string; ruleId: string; tenantId: string }[]> => systemDb(database).$queryRaw`
  SELECT ${RULE_REQUEST_ID} AS id, id AS "ruleId", tenant_id AS "tenantId" FROM issue_rules
  WHERE tenant_id = ANY(${tenants.map(({ id }) => id)}::uuid[]) AND NOT is_approved AND NOT is_declined
    AND tenant_id IN (SELECT tenant_id FROM customer_records JOIN tiers ON tiers.id = tier_id WHERE approval_from IS NOT NULL)
  ORDER BY created_at`;

export async function listRuleRequests(runtime: Runtime, caller: Identity): Promise<RuleRequestView[]> {
  const tenants = served(caller, 'view');
  const byTenant = groupBy(await unansweredRules(runtime, tenants), ({ tenantId }) => tenantId);
  const views: RuleRequestView[] = [];
  for (const tenant of tenants.filter(({ id }) => byTenant.has(id))) {
    await runtime.database.inTenant(tenant.id, async (db) => {
      for (const rule of (await listRules(db, { page: 1, size: MAX_RULES })).data) {
        const request = byTenant.get(tenant.id)?.find(({ ruleId }) => ruleId === rule.id);
        if (request && rule.withheldCount > 0) views.push({ id: request.id, tenant, rule });
      }
    });
  }
  return views;
}

/** The ids are looked up under the lock, so that a request cannot change between being found and being approved. */
async function answerIn(db: LockedDb, answer: ApprovalAnswer): Promise<number> {
  const tenant = sql`${db.tenantId}::uuid`;
  const issues = await db.$queryRaw<{ id: string }[]>`
    SELECT issue_id AS id FROM risk_requests r WHERE tenant_id = ${tenant} AND ${REQUEST_ID} = ANY(${answer.ids}::text[])`;
  const rules = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM issue_rules WHERE tenant_id = ${tenant} AND NOT is_approved AND ${RULE_REQUEST_ID} = ANY(${answer.ids}::text[])`;
  for (const { id } of rules) await answerRule(db, id, answer);
  const issueIds = issues.map(({ id }) => id);
  return rules.length + (await answerRequests(db, issueIds, answer));
}

const NOT_WAITING = 'It has been answered or changed since, or is not yours to answer.';

export async function answerApprovals(runtime: Runtime, caller: Identity, answer: ApprovalAnswer): Promise<BulkResult> {
  const tenants = served(caller, 'update');
  const ids = unique(answer.ids);
  const ofIssues = await systemDb(runtime.database).$queryRaw<{ tenantId: string }[]>`
    SELECT DISTINCT r.tenant_id AS "tenantId" FROM ${requestsIn(tenants)} AND ${REQUEST_ID} = ANY(${ids}::text[])`;
  const ofRules = (await unansweredRules(runtime, tenants)).filter(({ id }) => ids.includes(id));

  let changed = 0;
  for (const id of unique([...ofIssues, ...ofRules].map(({ tenantId }) => tenantId)))
    changed += await runtime.database.inTenant(id, async (db) => answerIn(await lockInventory(db), answer), caller.id);
  if (changed === 0) throw conflict(NOT_WAITING);
  return toBulkResult(
    changed,
    ids.slice(changed).map(() => NOT_WAITING),
  );
}
