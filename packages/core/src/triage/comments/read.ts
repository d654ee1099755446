import { type Comment, sql, type Sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import type { CommentView } from '@foreshore/shared/schemas/comments';
import { offsetOf, type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import { peopleBy } from '../issues/people.ts';

// Row-level security keeps internal comments from all but the provider's staff, so no query here asks who is reading.

const LATEST = 200;

/** The text of the latest comment on one of `issues i`. */
export const LATEST_COMMENT = sql`(
  SELECT text FROM comments WHERE tenant_id = i.tenant_id AND issue_id = i.id AND NOT is_removed ORDER BY id DESC LIMIT 1)`;

export async function commentViews(db: TenantDb, comments: Comment[]): Promise<CommentView[]> {
  const personOf = await peopleBy(
    db,
    comments.flatMap(({ authorId, mentions }) => [authorId, ...mentions]),
  );
  return comments.map((comment) => ({
    ...comment,
    id: String(comment.id),
    author: personOf(comment.authorId),
    mentions: comment.mentions.flatMap((id) => personOf(id) ?? []),
    isShared: !comment.isInternal,
  }));
}

export async function requireIssue(db: TenantDb, id: string): Promise<void> {
  if ((await db.issue.count({ where: { tenantId: db.tenantId, id } })) === 0) throw notFound('Vulnerability');
}

/** One issue's thread, oldest first. */
export async function listComments(db: TenantDb, query: Paging & { id: string }): Promise<Page<CommentView>> {
  await requireIssue(db, query.id);
  const where = { tenantId: db.tenantId, issueId: query.id, isRemoved: false };
  const comments = await db.comment.findMany({
    where,
    orderBy: { id: 'asc' },
    skip: offsetOf(query),
    take: query.size,
  });
  return toPage(await commentViews(db, comments), query, await db.comment.count({ where }));
}

/** The latest comments on the issues that meet a condition on `issues i`, each once, oldest first. */
export async function commentsOn(db: TenantDb, issues: Sql): Promise<CommentView[]> {
  const latest = await db.$queryRaw<Comment[]>`
    SELECT DISTINCT ON (id) id, text, author_id AS "authorId", mentions::text[], is_by_staff AS "isByStaff",
           is_internal AS "isInternal", created_at AS "createdAt"
    FROM comments
    WHERE tenant_id = ${db.tenantId}::uuid AND NOT is_removed AND issue_id IN (SELECT i.id FROM issues i WHERE ${issues})
    ORDER BY id DESC LIMIT ${LATEST}`;
  return commentViews(db, latest.toReversed());
}
