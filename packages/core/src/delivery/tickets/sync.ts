import type { Passage } from '@foreshore/connectors/trackers';
import { sql, type TenantDb, type Ticket, type TicketState } from '@foreshore/db';
import { issuesCovering, requestRetest } from '@foreshore/ledger/retests';
import { inTenant, type Jobs, type TenantContext } from '@foreshore/runtime';
import { UserError } from '@foreshore/shared/errors';
import { plural } from '@foreshore/shared/text';
import { ago, days, hours } from '@foreshore/shared/time';
import { issueViews } from '../../triage/issues/index.ts';
import { queueDeliveries } from '../notifications/queue.ts';
import { trackerOf } from './connection.ts';
import { commentFor, statusesOf } from './filed.ts';
import { lineOf, LISTED, listOfIssues } from './wording.ts';

const RETEST_PATIENCE = hours(1);

/** A ticket that is done is watched this long, in case it is reopened. */
const WATCH_DONE = days(30);

const moveTo = (db: TenantDb, { id, state: from }: Ticket, state: TicketState): Promise<{ count: number }> =>
  db.ticket.updateMany({ where: { tenantId: db.tenantId, id, state: from }, data: { state, changedAt: new Date() } });

export async function startRetest(db: TenantDb, ticket: Ticket): Promise<void> {
  await moveTo(db, ticket, 'retesting');
  const issues = await issuesCovering(db, sql`i.jira_issue_url = ${ticket.url} AND i.status = 'open'`);
  for (const { id } of issues) {
    await requestRetest(db, id).catch((error: unknown) => {
      // One that may not be scanned now is reported as not checked, once the wait is over.
      if (!(error instanceof UserError)) throw error;
    });
  }
}

/** What to say on the ticket: nothing if all is closed, which the closing itself reports. Undefined while the retest runs. */
async function retestReport(db: TenantDb, { url, changedAt }: Ticket): Promise<Passage[] | undefined> {
  const open = await db.issue.findMany({
    where: { tenantId: db.tenantId, jiraIssueUrl: url, status: 'open' },
    select: { id: true, lastSeenAt: true },
    orderBy: [{ score: 'desc' }, { id: 'asc' }],
  });
  const seen = open.filter(({ lastSeenAt }) => lastSeenAt > changedAt);
  const unseen = open.filter(({ lastSeenAt }) => lastSeenAt <= changedAt);
  if (unseen.length > 0 && changedAt > ago(RETEST_PATIENCE)) return undefined;
  async function part(issues: typeof open, verdict: string): Promise<Passage[]> {
    if (issues.length === 0) return [];
    const listed = await issueViews(
      db,
      issues.slice(0, LISTED).map(({ id }) => id),
    );
    return [`${verdict}: ${plural(issues.length, 'issue')}.`, listOfIssues(listed.map(lineOf), issues.length)];
  }
  return [...(await part(seen, 'Retested, and still there')), ...(await part(unseen, 'Could not be retested'))];
}

/** The report is queued as the state changes, so that it is sent once, and a refusal holds up no other ticket. */
async function endRetest(db: TenantDb, jobs: Jobs, ticket: Ticket): Promise<void> {
  const report = await retestReport(db, ticket);
  if (!report) return;
  const { count } = await moveTo(db, ticket, 'done');
  if (count > 0 && report.length > 0)
    await queueDeliveries(db, jobs, [commentFor(ticket, 'Result of the retest', report)]);
}

/** Retests the issues of tickets that are done in the tracker, and says on the ticket what is still there. */
export async function syncTickets(context: TenantContext): Promise<void> {
  const { runtime, tenantId } = context;
  const tracker = await trackerOf(context);
  if (!tracker) return;
  const tickets = await inTenant(context, (db) =>
    db.ticket.findMany({
      where: {
        tenantId,
        site: tracker.settings.site,
        OR: [{ state: { not: 'done' } }, { changedAt: { gt: ago(WATCH_DONE) } }],
      },
    }),
  );
  const statuses = await statusesOf(tracker, tickets);

  for (const ticket of tickets) {
    const { remoteId, state } = ticket;
    const isDone = statuses.get(remoteId ?? '');
    if (isDone === false && state !== 'open') await inTenant(context, (db) => moveTo(db, ticket, 'open'));
    if (isDone && state === 'open') await inTenant(context, (db) => startRetest(db, ticket));
    if (isDone && state === 'retesting') await inTenant(context, (db) => endRetest(db, runtime.jobs, ticket));
  }
}
