import type { PersonalNotice, TenantDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { hostLabel } from '@foreshore/shared/hostnames';
import { plural } from '@foreshore/shared/text';
import { issueViews, peopleBy } from '../../triage/issues/index.ts';
import { consoleLink, type Mail, type MailBlock, queueMailWith } from '../mail/index.ts';

const NOTICES_PER_MAIL = 50;

interface News {
  headline: string;
  blocks: MailBlock[];
}

type LinkTo = (path: string, query?: Record<string, string>) => string;

/** Undefined when its issue is gone or has passed to someone else, or its comment is not for this reader. */
async function newsOf(db: TenantDb, notice: PersonalNotice, linkTo: LinkTo): Promise<News | undefined> {
  const { tenantId, userId, actorId, commentId, issueId, issuesCount } = notice;
  const [issue] = await issueViews(db, [issueId]);
  if (!issue) return undefined;
  const actor = (await peopleBy(db, [actorId]))(actorId)?.email ?? 'Someone';
  const what = issuesCount > 1 ? plural(issuesCount, 'issue') : issue.name;
  const item = {
    label: issuesCount > 1 ? 'The most severe' : undefined,
    text: issue.name,
    detail: `on ${hostLabel(issue.asset, issue.hostnames)}`,
    url: linkTo(`/issues/all/${issueId}`),
  };

  if (commentId === null) {
    if (issuesCount === 1 && issue.assignee?.id !== userId) return undefined;
    const all = { text: 'All that is assigned to you', url: linkTo('/issues/open', { assignee: userId }) };
    return { headline: `${actor} assigned you ${what}`, blocks: [{ items: issuesCount > 1 ? [item, all] : [item] }] };
  }
  const comment = await db.comment.findFirst({ where: { tenantId, issueId, id: commentId, isRemoved: false } });
  if (!comment) return undefined;
  const warning = comment.isInternal ? [{ note: 'This comment is internal. The customer cannot read it.' }] : [];
  return {
    headline: `${actor} ${comment.mentions.includes(userId) ? 'mentioned you' : 'commented'} on ${what}`,
    blocks: [comment.text, ...warning, { items: [item] }],
  };
}

async function takeMail(db: TenantDb, userId: string, linkTo: LinkTo): Promise<Mail[]> {
  const { tenantId } = db;
  const notices = await db.$queryRaw<PersonalNotice[]>`
    WITH taken AS (
      DELETE FROM personal_notices WHERE tenant_id = ${tenantId}::uuid AND id IN (
        SELECT id FROM personal_notices WHERE tenant_id = ${tenantId}::uuid AND user_id = ${userId}::uuid
        ORDER BY id LIMIT ${NOTICES_PER_MAIL} FOR UPDATE SKIP LOCKED)
      RETURNING *)
    SELECT tenant_id AS "tenantId", user_id AS "userId", actor_id AS "actorId", comment_id AS "commentId",
           issue_id AS "issueId", issues_count AS "issuesCount"
    FROM taken ORDER BY id`;
  const [reader] = await db.$queryRaw<{ email: string; tenant: string }[]>`
    SELECT email_of(user_id) AS email, t.name AS tenant FROM memberships m JOIN tenants t ON t.id = m.tenant_id
    WHERE tenant_id = ${tenantId}::uuid AND user_id = ${userId}::uuid AND approved AND NOT is_invited AND NOT awaits_invitation(user_id)
      AND t.archived_at IS NULL`;

  const news: News[] = [];
  for (const notice of notices) {
    const told = await newsOf(db, notice, linkTo);
    if (told) news.push(told);
  }
  const [first, ...others] = news;
  if (!reader || !first) return [];
  return [
    {
      to: reader.email,
      tenantId,
      subject: `${reader.tenant}: ${first.headline}${others.length > 0 ? `, and ${others.length} more` : ''}`,
      blocks: news.flatMap(({ headline, blocks }) => [{ heading: headline }, ...blocks]),
    },
  ];
}

/**
 * Tells a person of their new assignments, mentions and comments in one mail. It is put together as that person, so it
 * holds only what they may read. It is no delivery, since a tenant's admins see those.
 */
export function tellPerson(runtime: Runtime, tenantId: string, userId: string): Promise<void> {
  const linkTo: LinkTo = (path, query) => consoleLink(runtime.settings, path, { ...query, tenant: tenantId });
  return queueMailWith(runtime, tenantId, (db) => takeMail(db, userId, linkTo), userId);
}
