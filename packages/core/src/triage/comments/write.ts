import { sql, type Sql, type TenantDb } from '@foreshore/db';
import { forbidden, invalid, notFound } from '@foreshore/shared/errors';
import { mentionsIn } from '@foreshore/shared/mentions';
import type { CommentView, NewComment } from '@foreshore/shared/schemas/comments';
import { listAssignees } from '../issues/people.ts';
import { commentViews, requireIssue } from './read.ts';
import { writesInternally } from './sharing.ts';

/** An event for each issue that a query of `issue_id` gives. No event holds a comment's text, since admins read them all. */
const record = (db: TenantDb, action: 'issue-commented' | 'issue-note-changed', issueIds: Sql): Sql => sql`
  INSERT INTO events (tenant_id, actor_id, action, asset_id, asset_value, issue_id)
  SELECT i.tenant_id, ${db.actorId}::uuid, ${action}, a.id, a.value, i.id
  FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
  WHERE i.tenant_id = ${db.tenantId}::uuid AND i.id IN (${issueIds})`;

/** Leaves a notice for each assignee and each person mentioned. Whether they may read the comment is settled when it is sent. */
async function tellOf(db: TenantDb, id: bigint, { isSharedLater = false } = {}): Promise<void> {
  await db.$executeRaw`
    INSERT INTO personal_notices (tenant_id, user_id, actor_id, comment_id, issue_id, issues_count)
    SELECT c.tenant_id, m.user_id, c.author_id, c.id, (array_agg(i.id ORDER BY i.score DESC, i.id))[1], count(*)
    FROM comments c JOIN issues i ON i.tenant_id = c.tenant_id AND i.id = c.issue_id
    JOIN memberships m ON m.tenant_id = c.tenant_id AND (m.user_id = i.assignee_id OR m.user_id = ANY(c.mentions))
    WHERE c.tenant_id = ${db.tenantId}::uuid AND c.id = ${id} AND m.user_id IS DISTINCT FROM c.author_id
      AND CASE WHEN m.is_staff THEN NOT ${isSharedLater} ELSE NOT c.is_internal END
    GROUP BY 1, 2, 3, 4`;
}

/**
 * Writes one comment on the issues that meet a condition on `issues i`. With `unlessRepeated`, an issue whose latest
 * comment is the same is passed over, so that a script can run twice.
 */
export async function commentOn(
  db: TenantDb,
  issues: Sql,
  { text, isShared }: NewComment,
  { unlessRepeated = false } = {},
): Promise<{ id: bigint; count: number }> {
  const members = await listAssignees(db);
  const isByStaff = members.some(({ id, isStaff }) => id === db.actorId && isStaff);
  const isInternal = await writesInternally(db, isShared);
  const mentioned = mentionsIn(text, members);
  const outsider = isInternal && mentioned.find(({ isStaff }) => !isStaff);
  if (outsider)
    throw invalid(
      'text',
      `${outsider.email} cannot read an internal comment. Share it, or leave out the @ before the address.`,
    );

  const isRepeated = sql`(
    SELECT text = ${text} AND is_internal = ${isInternal} FROM comments
    WHERE tenant_id = i.tenant_id AND issue_id = i.id AND NOT is_removed ORDER BY id DESC LIMIT 1) IS TRUE`;
  const [{ id }] = await db.$queryRaw<[{ id: bigint }]>`SELECT nextval('comments_id_seq') AS id`;
  const count = await db.$executeRaw`
    INSERT INTO comments (id, tenant_id, issue_id, author_id, text, mentions, is_by_staff, is_internal)
    SELECT ${id}, i.tenant_id, i.id, ${db.actorId}::uuid, ${text}, ${mentioned.map((person) => person.id)}::uuid[], ${isByStaff}, ${isInternal}
    FROM issues i WHERE (${issues}) AND NOT ${unlessRepeated ? isRepeated : sql`false`}`;
  if (!isInternal) await db.$executeRaw(record(db, 'issue-commented', issuesWith(db, id)));
  await tellOf(db, id);
  return { id, count };
}

const issuesWith = (db: TenantDb, id: bigint): Sql =>
  sql`SELECT issue_id FROM comments WHERE tenant_id = ${db.tenantId}::uuid AND id = ${id}`;

async function getComment(db: TenantDb, id: bigint): Promise<CommentView> {
  const [view] = await commentViews(db, await db.comment.findMany({ where: { tenantId: db.tenantId, id }, take: 1 }));
  if (!view) throw notFound('Comment');
  return view;
}

export async function addComment(db: TenantDb, issueId: string, comment: NewComment): Promise<CommentView> {
  await requireIssue(db, issueId);
  const { id } = await commentOn(db, sql`i.tenant_id = ${db.tenantId}::uuid AND i.id = ${issueId}::uuid`, comment);
  return getComment(db, id);
}

/** Shares a comment by the staff with the customer, or takes that back, on every issue that has it. */
export async function shareComment(db: TenantDb, id: bigint, isShared: boolean): Promise<CommentView> {
  const comment = await getComment(db, id);
  const isStaff = (await listAssignees(db)).some((member) => member.id === db.actorId && member.isStaff);
  if (!isStaff || !comment.isByStaff) throw forbidden("Only the provider's staff can change who reads their comments.");
  if (comment.isShared === isShared) return comment;

  await db.comment.updateMany({ where: { tenantId: db.tenantId, id }, data: { isInternal: !isShared } });
  if (isShared) {
    await db.$executeRaw(record(db, 'issue-commented', issuesWith(db, id)));
    await tellOf(db, id, { isSharedLater: true });
  }
  return { ...comment, isShared };
}

/** Takes all the comments that the caller can read out of some issues' threads. Returns how many issues had any. */
export async function clearComments(db: TenantDb, issues: Sql): Promise<number> {
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    WITH removed AS (
      UPDATE comments SET is_removed = true
      WHERE tenant_id = ${db.tenantId}::uuid AND NOT is_removed AND issue_id IN (SELECT i.id FROM issues i WHERE ${issues})
      RETURNING issue_id, is_internal
    ), recorded AS (${record(db, 'issue-note-changed', sql`SELECT issue_id FROM removed WHERE NOT is_internal`)})
    SELECT count(DISTINCT issue_id)::int AS count FROM removed`;
  return count;
}
