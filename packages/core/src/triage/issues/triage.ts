import { and, type LockedDb, lockInventory, sql, type Sql, type TenantDb } from '@foreshore/db';
import { assign, decide } from '@foreshore/ledger/issues';
import { invalid } from '@foreshore/shared/errors';
import type { Decision, IssueChange, IssueSelection } from '@foreshore/shared/schemas/issues';
import { type BulkResult, filterOf } from '@foreshore/shared/schemas/selection';
import { clearComments, commentOn } from '../comments/write.ts';
import { askedOf, issueCondition } from './filter.ts';
import { listAssignees, type Person } from './people.ts';

/** The condition on `issues i`. */
export function selected(db: TenantDb, selection: IssueSelection): Sql {
  const filter = filterOf(selection);
  if (filter) return sql`${issueCondition(db, filter)} AND i.id <> ALL(${selection.exceptIds ?? []}::uuid[])`;
  return sql`i.tenant_id = ${db.tenantId}::uuid AND i.id = ANY(${selection.ids}::uuid[])`;
}

/** A decision about one CVE must not silence the others, so a filter takes no issue for merely listing that CVE. */
function toDecide(db: TenantDb, selection: IssueSelection): Sql {
  const filter = filterOf(selection);
  return and(selected(db, selection), filter && askedOf(db, filter, { withoutListing: true }));
}

async function assigneeOf(db: TenantDb, assigneeId: string | null): Promise<Person | undefined> {
  const assignee = (await listAssignees(db)).find(({ id }) => id === assigneeId?.toLowerCase());
  if (assigneeId && !assignee) throw invalid('assigneeId', 'The assignee must be a member of this tenant.');
  return assignee;
}

/** Returns on how many issues the thread changed. */
async function writeNote(db: TenantDb, issues: Sql, { note, isShared }: IssueChange): Promise<number> {
  if (note === undefined) return 0;
  if (note === '') return clearComments(db, issues);
  return (await commentOn(db, issues, { text: note, isShared }, { unlessRepeated: true })).count;
}

async function assignAndTell(db: LockedDb, issues: Sql, assigneeId: string | null): Promise<number> {
  const assignee = await assigneeOf(db, assigneeId);
  if (assignee && assignee.id !== db.actorId) {
    await db.$executeRaw`
      INSERT INTO personal_notices (tenant_id, user_id, actor_id, issue_id, issues_count)
      SELECT i.tenant_id, ${assignee.id}::uuid, ${db.actorId}::uuid, (array_agg(i.id ORDER BY i.score DESC, i.id))[1], count(*)
      FROM issues i WHERE (${issues}) AND i.assignee_id IS DISTINCT FROM ${assignee.id}::uuid GROUP BY 1`;
  }
  return assign(db, issues, assignee);
}

function checkExpiry({ status, acceptedUntil }: IssueChange): void {
  if (!acceptedUntil) return;
  if (status !== 'accepted') throw invalid('acceptedUntil', 'Only an accepted risk can expire.');
  if (acceptedUntil <= new Date()) throw invalid('acceptedUntil', 'The acceptance must end in the future.');
}

/** Any status can be set, whatever the current one. An expiry that is not given stays as it is. */
export async function setIssueStatus(
  db: TenantDb,
  wanted: IssueSelection & Omit<IssueChange, 'assigneeId'> & { status: Decision },
): Promise<BulkResult> {
  checkExpiry(wanted);
  const locked = await lockInventory(db);
  // The note comes first, since a filter may no longer match once the status has changed.
  const noted = await writeNote(locked, toDecide(db, wanted), wanted);
  const choice = { status: wanted.status, acceptedUntil: wanted.acceptedUntil };
  const { changed, awaitingApproval } = await decide(locked, toDecide(db, wanted), choice);
  return { changed: Math.max(noted - (awaitingApproval ?? 0), changed), awaitingApproval };
}

export async function assignIssues(
  db: TenantDb,
  wanted: IssueSelection & { assigneeId: string | null },
): Promise<{ changed: number }> {
  const locked = await lockInventory(db);
  return { changed: await assignAndTell(locked, selected(db, wanted), wanted.assigneeId) };
}

export async function updateIssue(tenantDb: TenantDb, id: string, change: IssueChange): Promise<void> {
  checkExpiry(change);
  const db = await lockInventory(tenantDb);
  const chosen = selected(db, { ids: [id] });
  const { status, acceptedUntil, assigneeId } = change;
  if (status) await decide(db, chosen, { status, acceptedUntil });
  if (assigneeId !== undefined) await assignAndTell(db, chosen, assigneeId);
  await writeNote(db, chosen, change);
}
