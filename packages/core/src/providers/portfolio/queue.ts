import { pageOfIds, sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import type { queueChange, queuedIssue, queueQuery } from '@foreshore/shared/schemas/portfolio';
import { type BulkResult, filterOf, toBulkResult } from '@foreshore/shared/schemas/selection';
import type { z } from 'zod';
import { issueCondition, issueCount, issueViews, selected, setIssueStatus } from '../../triage/issues/index.ts';
import { acrossTenants, tenantsFor } from './reach.ts';

type QueuedIssue = z.input<typeof queuedIssue>;

const SORT_KEYS = {
  severity: sql`q.score`,
  epss: sql`coalesce(d.epss_score, -1)`,
  createdAt: sql`q.created_at`,
  dueAt: sql`coalesce(q.due_at, 'infinity')`,
};

/** The ids of the issues of each tenant that the caller named and belongs to. */
async function idsByTenant({ database }: Runtime, tenantIds: string[], ids: string[]): Promise<Map<string, string[]>> {
  const issues = await systemDb(database).issue.findMany({
    where: { tenantId: { in: tenantIds }, id: { in: ids } },
    select: { id: true, tenantId: true },
  });
  return new Map(
    Array.from(
      groupBy(issues, ({ tenantId }) => tenantId),
      ([tenantId, group]) => [tenantId, group.map(({ id }) => id)],
    ),
  );
}

/** One list of the issues of all the caller's tenants. */
export async function listQueue(
  runtime: Runtime,
  caller: Identity,
  query: z.output<typeof queueQuery>,
): Promise<Page<QueuedIssue>> {
  const tenants = tenantsFor(caller, 'view', 'Issue', query.tenantID);
  if (tenants.length === 0) return toPage([], query, 0);

  const matching = acrossTenants(
    tenants,
    (tenantId) =>
      sql`SELECT i.id, i.definition_id, i.score, i.created_at, i.due_at FROM issues i WHERE ${issueCondition({ tenantId }, query)}`,
  );
  const source = sql`(${matching}) q LEFT JOIN definitions d ON d.id = q.definition_id`;
  const count = sql`SELECT sum(total)::int AS total FROM (${acrossTenants(tenants, (tenantId) => issueCount({ tenantId }, query))}) counts`;
  const { ids, total } = await systemDb(runtime.database).$transaction((db) =>
    pageOfIds(db, { source, count, id: sql`q.id`, sortKeys: SORT_KEYS }, query),
  );

  const rows = new Map<string, QueuedIssue>();
  const byTenant = await idsByTenant(
    runtime,
    tenants.map(({ id }) => id),
    ids,
  );
  for (const tenant of tenants.filter(({ id }) => byTenant.has(id))) {
    const issues = await runtime.database.inTenant(
      tenant.id,
      (db) => issueViews(db, byTenant.get(tenant.id) ?? []),
      caller.id,
    );
    for (const issue of issues) rows.set(issue.id, { ...issue, tenant });
  }
  return toPage(
    ids.flatMap((id) => rows.get(id) ?? []),
    query,
    total,
  );
}

/** Changes issues in each tenant where the caller may, and says which it left alone. */
export async function changeQueued(
  runtime: Runtime,
  caller: Identity,
  { status, note, isShared, acceptedUntil, ...selection }: z.output<typeof queueChange>,
): Promise<BulkResult> {
  const filter = filterOf(selection);
  const tenants = tenantsFor(caller, 'view', 'Issue', filter?.tenantID);
  const writable = new Set(tenantsFor(caller, 'update', 'Issue').map(({ id }) => id));
  const tenantIds = tenants.map(({ id }) => id);
  const byTenant = selection.ids && (await idsByTenant(runtime, tenantIds, selection.ids));

  let changed = 0;
  let waiting = 0;
  const objections: string[][] = [];
  for (const { id, name } of tenants.filter((tenant) => byTenant?.has(tenant.id) ?? true)) {
    const own = { ids: byTenant?.get(id), filter, exceptIds: selection.exceptIds };
    if (writable.has(id)) {
      const wanted = { status, note, isShared, acceptedUntil, ...own };
      const result = await runtime.database.inTenant(id, (db) => setIssueStatus(db, wanted), caller.id);
      changed += result.changed;
      waiting += result.awaitingApproval ?? 0;
    } else {
      const issues = await runtime.database.inTenant(
        id,
        (db) => db.$queryRaw<unknown[]>`SELECT i.id FROM issues i WHERE ${selected(db, own)}`,
      );
      objections.push(issues.map(() => `You may not change the issues of ${name}.`));
    }
  }
  return { ...toBulkResult(changed, objections.flat()), awaitingApproval: waiting || undefined };
}
