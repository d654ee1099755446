import { lockInventory, type TenantDb } from '@foreshore/db';
import { issuesCovering, requestRetest } from '@foreshore/ledger/retests';
import type { Runtime } from '@foreshore/runtime';
import { unique } from '@foreshore/shared/collections';
import { conflict, invalid, UserError } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { NewComment } from '@foreshore/shared/schemas/comments';
import { MAX_SNOOZE_DAYS } from '@foreshore/shared/schemas/desk';
import { type BulkResult, toBulkResult } from '@foreshore/shared/schemas/selection';
import { days, fromNow } from '@foreshore/shared/time';
import { commentOn } from '../../triage/comments/index.ts';
import { assignIssues, issueCondition } from '../../triage/issues/index.ts';
import { tenantsFor } from '../portfolio/reach.ts';
import { issuesOf, keyOf } from './row-id.ts';
import { snooze } from './snoozes.ts';

/** More than this is a scan's work. */
const MAX_RETESTS = 500;

interface Rows {
  ids: string[];
}

/** Changes each row in a transaction of its own, and says why any was left alone. `change` returns how much it changed. */
async function changeRows(
  { database }: Runtime,
  caller: Identity,
  ids: string[],
  change: (db: TenantDb, actionId: string) => Promise<number>,
): Promise<BulkResult> {
  const writable = new Set(tenantsFor(caller, 'update', 'Issue').map(({ id }) => id));
  let changed = 0;
  const objections: string[] = [];
  for (const { tenantId, actionId } of unique(ids).map(keyOf)) {
    const name = caller.tenants.find(({ id }) => id === tenantId)?.name;
    if (!writable.has(tenantId)) {
      objections.push(name ? `You may not change the issues of ${name}.` : 'It is not a row of one of your customers.');
      continue;
    }
    try {
      if ((await database.inTenant(tenantId, (db) => change(db, actionId), caller.id)) > 0) changed++;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      objections.push(`${name}: ${error.message}`);
    }
  }
  return toBulkResult(changed, objections);
}

export const assignRows = (
  runtime: Runtime,
  caller: Identity,
  { ids, assigneeId }: Rows & { assigneeId: string | null },
): Promise<BulkResult> =>
  changeRows(
    runtime,
    caller,
    ids,
    async (db, actionId) => (await assignIssues(db, { filter: issuesOf(actionId), assigneeId })).changed,
  );

export const commentOnRows = (
  runtime: Runtime,
  caller: Identity,
  { ids, ...comment }: Rows & NewComment,
): Promise<BulkResult> =>
  changeRows(
    runtime,
    caller,
    ids,
    async (db, actionId) => (await commentOn(db, issueCondition(db, issuesOf(actionId)), comment)).count,
  );

export function snoozeRows(
  runtime: Runtime,
  caller: Identity,
  { ids, until }: Rows & { until: Date | null },
): Promise<BulkResult> {
  if (until && (until <= new Date() || until > fromNow(days(MAX_SNOOZE_DAYS))))
    throw invalid('until', `A snooze must end in the future, and within ${MAX_SNOOZE_DAYS} days.`);
  const isStaffOf = ({ tenantId }: TenantDb): boolean =>
    caller.tenants.some(({ id, isStaff }) => id === tenantId && isStaff);
  return changeRows(runtime, caller, ids, (db, actionId) => snooze(db, actionId, isStaffOf(db), until));
}

/** Retests what can be retested. It fails only if nothing can. */
async function retestAction(tenantDb: TenantDb, actionId: string): Promise<number> {
  const db = await lockInventory(tenantDb);
  const issues = await issuesCovering(db, issueCondition(db, issuesOf(actionId)));
  if (issues.length > MAX_RETESTS)
    throw conflict(`It is in more than ${MAX_RETESTS} places. Scan its root assets instead.`);
  const refusals: UserError[] = [];
  for (const { id } of issues) {
    await requestRetest(db, id).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      refusals.push(error);
    });
  }
  if (refusals[0] && refusals.length === issues.length) throw refusals[0];
  return issues.length - refusals.length;
}

export const retestRows = (runtime: Runtime, caller: Identity, { ids }: Rows): Promise<BulkResult> =>
  changeRows(runtime, caller, ids, retestAction);
