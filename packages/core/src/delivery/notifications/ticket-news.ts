import type { TenantDb } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import type { TrackerSettings } from '@foreshore/shared/schemas/tickets';
import { RATING_FLOOR } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { ago, days } from '@foreshore/shared/time';
import { commentFor, listOfIssues } from '../tickets/index.ts';
import type { Outgoing } from './message.ts';
import { type Notice, reaches } from './notice.ts';

const OPENING: NoticeType[] = ['issue.opened', 'issue.reopened', 'issue.worsened', 'issue.kev', 'certificate.expiring'];
const CHANGES = {
  'issue.closed': 'closed',
  'issue.reopened': 'came back',
  'issue.withdrawn': 'no longer applied',
} as const;

async function comments(db: TenantDb, notices: Notice[]): Promise<Outgoing[]> {
  const byUrl = groupBy(
    notices.filter(({ type }) => type in CHANGES),
    ({ issue }) => issue?.jiraIssueUrl ?? '',
  );
  const tickets = await db.ticket.findMany({ where: { tenantId: db.tenantId, url: { in: [...byUrl.keys()] } } });
  return tickets.flatMap((ticket) =>
    Object.entries(CHANGES).flatMap(([type, verb]): Outgoing[] => {
      const changed = byUrl.get(ticket.url ?? '')?.filter((notice) => notice.type === type) ?? [];
      if (changed.length === 0) return [];
      const title = `${plural(changed.length, 'issue')} of this ticket ${verb}`;
      const passages = [`${title}.`, listOfIssues(changed.map(({ text, detail }) => `${text} ${detail}`))];
      return [commentFor(ticket, title, passages)];
    }),
  );
}

/** One ticket for each action, most severe first, up to the day's cap. A first scan, quiet news and mere possibilities open none. */
async function automaticTickets(
  db: TenantDb,
  { automatic, name }: TrackerSettings,
  notices: Notice[],
): Promise<Outgoing[]> {
  const floor = automatic.minRating ? RATING_FLOOR[automatic.minRating] : Infinity;
  const actionIds = unique(
    notices
      .filter(({ type, isOfFirstScan, isQuiet }) => OPENING.includes(type) && !isOfFirstScan && !isQuiet)
      .filter((notice) => reaches(notice, floor) || (automatic.kev && notice.issue?.isKev))
      .flatMap(({ issue }) =>
        issue && issue.confidence !== 'possible' && !issue.jiraIssueUrl ? [issue.actionId] : [],
      ),
  );
  if (actionIds.length === 0) return [];
  const [today] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM deliveries
    WHERE tenant_id = ${db.tenantId}::uuid AND created_at > ${ago(days(1))} AND message ->> 'actionId' IS NOT NULL`;
  return actionIds.slice(0, Math.max(0, automatic.maxPerDay - (today?.count ?? 0))).map((actionId) => ({
    title: `Automatic ticket for ${actionId}`,
    message: { channel: 'ticket', recipient: name, actionId },
  }));
}

export const ticketMessages = async (
  db: TenantDb,
  tracker: TrackerSettings,
  notices: Notice[],
): Promise<Outgoing[]> => [...(await comments(db, notices)), ...(await automaticTickets(db, tracker, notices))];
