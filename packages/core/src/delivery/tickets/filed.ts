import { ServiceError } from '@foreshore/connectors/http';
import type { Passage } from '@foreshore/connectors/trackers';
import type { Sql, TenantDb, Ticket } from '@foreshore/db';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { ago, minutes } from '@foreshore/shared/time';
import type { Outgoing } from '../notifications/message.ts';
import { type TrackerConnection, trackerOf } from './connection.ts';

/** For this long after a ticket is made, the tracker's search may not show it yet. */
export const INDEX_LAG = minutes(2);

type Watched = Pick<Ticket, 'remoteId' | 'state' | 'changedAt'>;

/** Whether each is done, by its id in the tracker. Where the tracker cannot tell, it is as people have marked it. */
export async function statusesOf({ client }: TrackerConnection, tickets: Watched[]): Promise<Map<string, boolean>> {
  const filed = tickets.flatMap(({ remoteId: id, state, changedAt }) =>
    id ? [{ id, isRecent: changedAt > ago(INDEX_LAG), isDone: state !== 'open' }] : [],
  );
  return (await client.statuses?.(filed)) ?? new Map(filed.map(({ id, isDone }) => [id, isDone]));
}

/**
 * Asks the tracker about the tickets of a subject and of some issues. Returns the URLs of those that nobody will work on:
 * they are done, deleted, or at a site that is no longer connected.
 */
export async function endedTickets(
  context: TenantContext,
  tracker: TrackerConnection,
  { subject, issues }: { subject?: string; issues: (db: TenantDb) => Sql },
): Promise<string[]> {
  const tickets = await inTenant(
    context,
    (db) => db.$queryRaw<(Watched & { url: string; site: string | null })[]>`
      SELECT url, site, remote_id AS "remoteId", state, changed_at AS "changedAt" FROM tickets
      WHERE tenant_id = ${db.tenantId}::uuid AND url IS NOT NULL
        AND (subject = ${subject ?? ''} OR url IN (SELECT i.jira_issue_url FROM issues i WHERE ${issues(db)}))`,
  );
  const here = tickets.filter(({ site }) => site === tracker.settings.site);
  const statuses = await statusesOf(tracker, here);
  const open = new Set(here.filter(({ remoteId }) => statuses.get(remoteId ?? '') === false).map(({ url }) => url));
  return tickets.map(({ url }) => url).filter((url) => !open.has(url));
}

export const commentFor = ({ id, key }: Ticket, title: string, passages: Passage[]): Outgoing => ({
  title,
  message: { channel: 'ticket', recipient: key ?? '', ticketId: id, passages },
});

/** The site is checked as the comment leaves, since it may have changed while the comment waited. */
export async function commentOnTicket(context: TenantContext, ticketId: string, passages: Passage[]): Promise<void> {
  const tracker = await trackerOf(context);
  if (!tracker) throw new ServiceError('No tracker is connected any more', { isFinal: true });
  const ticket = await inTenant(context, (db) =>
    db.ticket.findFirst({ where: { tenantId: db.tenantId, id: ticketId } }),
  );
  if (!ticket?.remoteId) throw new ServiceError('Its ticket is not known', { isFinal: true });
  if (ticket.site !== tracker.settings.site)
    throw new ServiceError(`${ticket.key} is at a site or company that is no longer connected`, { isFinal: true });
  await tracker.client.comment(ticket.remoteId, passages);
}
