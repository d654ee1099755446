import { type Event, sql, type TenantDb } from '@foreshore/db';
import { offsetOf, type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import type { IssueEvent } from '@foreshore/shared/schemas/issues';
import { requireIssue } from '../comments/read.ts';
import { describeEvent } from './describe.ts';
import { peopleBy } from './people.ts';

type Row = Pick<Event, 'action' | 'data' | 'actorId' | 'createdAt'> &
  Pick<IssueEvent, 'id' | 'note' | 'isNoteInternal'>;

/** An issue's events and the comments that the reader may see. A note that came with a change of status, or a request for one, is shown with it. */
export async function issueHistory(db: TenantDb, query: Paging & { id: string }): Promise<Page<IssueEvent>> {
  await requireIssue(db, query.id);
  const ofIssue = sql`tenant_id = ${db.tenantId}::uuid AND issue_id = ${query.id}::uuid`;
  const entries = sql`
    (SELECT * FROM events WHERE ${ofIssue} AND action <> 'issue-commented') e
    FULL JOIN (SELECT * FROM comments WHERE ${ofIssue}) c
      ON e.created_at = c.created_at AND e.actor_id = c.author_id AND e.action IN ('issue-status-changed', 'issue-approval-requested')`;
  const rows = await db.$queryRaw<Row[]>`
    SELECT coalesce(e.id::text, 'comment-' || c.id) AS id, coalesce(e.action, 'issue-commented') AS action, coalesce(e.data, '{}') AS data,
           coalesce(e.actor_id, c.author_id) AS "actorId", coalesce(e.created_at, c.created_at) AS "createdAt",
           c.text AS note, c.is_internal IS TRUE AS "isNoteInternal"
    FROM ${entries} ORDER BY "createdAt" DESC, e.id DESC NULLS LAST, c.id DESC LIMIT ${query.size} OFFSET ${offsetOf(query)}`;
  const [{ total }] = await db.$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total FROM ${entries}`;
  const personOf = await peopleBy(
    db,
    rows.map(({ actorId }) => actorId),
  );
  return toPage(
    rows.map((row) => ({ ...row, text: describeEvent(row), actor: personOf(row.actorId) })),
    query,
    total,
  );
}
