import type { Passage } from '@foreshore/connectors/trackers';
import { sql, type TenantDb, type Ticket, type TicketState } from '@foreshore/db';
import { issuesCovering, requestRetest } from '@foreshore/ledger/retests';
import { inTenant, type Jobs, type Runtime, type TenantContext } from '@foreshore/runtime';
import { forTenants } from '@foreshore/runtime/tenants';
import { groupBy } from '@foreshore/shared/collections';
import { UserError } from '@foreshore/shared/errors';
import { plural } from '@foreshore/shared/text';
import { ago, days, hours } from '@foreshore/shared/time';
import pLimit from 'p-limit';
import { issueViews } from '../../triage/issues/index.ts';
import { queueDeliveries } from '../notifications/queue.ts';
import { type TrackerConnection, trackerOf } from './connection.ts';
import { commentFor, statusesOf } from './filed.ts';
import { lineOf, LISTED, listOfIssues } from './wording.ts';

const RETEST_PATIENCE = hours(1);

/** More than one, so that a tracker that hangs does not hold up the others. */
const TRACKERS_AT_ONCE = 3;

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

interface Watched {
  tenantId: string;
  tracker: TrackerConnection;
  tickets: Ticket[];
}

async function watchedIn(context: TenantContext): Promise<Watched[]> {
  const { tenantId } = context;
  const tracker = await trackerOf(context);
  if (!tracker) return [];
  const isWatched = [{ state: { not: 'done' as const } }, { changedAt: { gt: ago(WATCH_DONE) } }];
  const where = { tenantId, site: tracker.settings.site, OR: isWatched };
  return [{ tenantId, tracker, tickets: await inTenant(context, (db) => db.ticket.findMany({ where })) }];
}

async function follow(context: TenantContext, tickets: Ticket[], statuses: Map<string, boolean>): Promise<void> {
  for (const ticket of tickets) {
    const { remoteId, state } = ticket;
    const isDone = statuses.get(remoteId ?? '');
    if (isDone === false && state !== 'open') await inTenant(context, (db) => moveTo(db, ticket, 'open'));
    if (isDone && state === 'open') await inTenant(context, (db) => startRetest(db, ticket));
    if (isDone && state === 'retesting') await inTenant(context, (db) => endRetest(db, context.runtime.jobs, ticket));
  }
}

/**
 * Retests the issues of tickets that are done in the tracker, and says on the ticket what is still there. A connection is
 * asked about all its tenants' tickets together, so that many customers stay within the tracker's rate limit.
 */
export async function syncTickets(runtime: Runtime): Promise<void> {
  const to = 'sync tickets';
  const watched: Watched[] = [];
  await forTenants(runtime, { to, tenants: { tickets: { some: {} }, archivedAt: null } }, async (tenantId) =>
    watched.push(...(await watchedIn({ runtime, tenantId }))),
  );

  await pLimit(TRACKERS_AT_ONCE).map(groupBy(watched, ({ tracker }) => tracker.id).values(), async (sharing) => {
    const [first] = sharing;
    if (!first) return;
    try {
      const statuses = await statusesOf(
        first.tracker,
        sharing.flatMap(({ tickets }) => tickets),
      );
      const ticketsOf = new Map(sharing.map(({ tenantId, tickets }) => [tenantId, tickets]));
      await forTenants(runtime, { to, tenants: [...ticketsOf.keys()] }, (tenantId) =>
        follow({ runtime, tenantId }, ticketsOf.get(tenantId) ?? [], statuses),
      );
    } catch (error) {
      runtime.log.warn({ err: error, integrationId: first.tracker.id }, `Could not ${to}`);
    }
  });
}
