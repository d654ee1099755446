import { ServiceError } from '@foreshore/connectors/http';
import { oneLine, type TicketRef } from '@foreshore/connectors/trackers';
import { lockInventory, sql, type Sql, type TenantDb, type Ticket } from '@foreshore/db';
import { digestOf, inTenant, type TenantContext } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, invalid, notFound, UserError } from '@foreshore/shared/errors';
import type { ActionSelection } from '@foreshore/shared/schemas/fix-first';
import type { IssueFilter, IssueSelection } from '@foreshore/shared/schemas/issues';
import type { FiledTicket, TicketView } from '@foreshore/shared/schemas/tickets';
import { plural } from '@foreshore/shared/text';
import { ago, hours } from '@foreshore/shared/time';
import { issueCondition, selected } from '../../triage/issues/index.ts';
import { asUserError } from '../integrations/index.ts';
import { consoleLink } from '../mail/index.ts';
import { queueDeliveries } from '../notifications/queue.ts';
import { type ReadyTracker, readyTracker } from './connection.ts';
import { commentFor, endedTickets, INDEX_LAG } from './filed.ts';
import { referenceOf, type Wording, wordingOfAction, wordingOfIssue, wordingOfIssues } from './wording.ts';

const MAX_ISSUES_PER_TICKET = 1000;

/** How far the tracker's clock may be behind ours. */
const CLOCK_SKEW = hours(1);

interface Request {
  subject: string;
  /** The condition on `issues i` for those that the ticket is for. */
  issues: (db: TenantDb) => Sql;
  wording: (db: TenantDb) => Promise<Wording>;
  /** It is filed even if there is no such issue. */
  needsNoIssue?: boolean;
}

/** The condition on `issues i` for those with no ticket, or with one that has ended. */
const needsTicket = (ended: string[]): Sql =>
  sql`(i.jira_issue_url IS NULL OR i.jira_issue_url = ANY(${ended}::text[]))`;

/** Returns how many issues gained the ticket. */
async function attach(db: TenantDb, { issues }: Request, ended: string[], { key, url }: TicketView): Promise<number> {
  const attached = await db.$queryRaw<{ issueId: string; assetId: string }[]>`
    UPDATE issues i SET jira_issue_url = ${url} WHERE ${issues(db)} AND ${needsTicket(ended)}
    RETURNING i.id AS "issueId", i.asset_id AS "assetId"`;
  await recordEvents(
    db,
    attached.map((issue) => ({ action: 'issue-ticketed', ...issue, data: { key } })),
  );
  return attached.length;
}

/** The row comes before the ticket, under the lock, so that of two requests at once only one goes on to the tracker. */
async function reserve(
  db: TenantDb,
  request: Request,
  site: string,
  ended: string[],
): Promise<FiledTicket | { ticket: Ticket; mayCreate: boolean; isRetry: boolean }> {
  const own = { tenantId: db.tenantId, subject: request.subject };
  await lockInventory(db);
  const ticket = await db.ticket.findFirst({ where: { ...own, OR: [{ url: null }, { url: { notIn: ended } }] } });
  if (ticket?.url) {
    const view = { key: ticket.key ?? '', url: ticket.url };
    return { ...view, isNew: false, added: await attach(db, request, ended, view) };
  }
  if (ticket) {
    const { count } = await db.ticket.updateMany({
      where: { id: ticket.id, changedAt: { lt: ago(INDEX_LAG) } },
      data: { site, changedAt: new Date() },
    });
    return { ticket, mayCreate: count > 0, isRetry: true };
  }
  const [first] = await db.$queryRaw<{ url: string | null }[]>`
    SELECT CASE WHEN NOT ${needsTicket(ended)} THEN i.jira_issue_url END AS url
    FROM issues i WHERE ${request.issues(db)} ORDER BY url NULLS FIRST LIMIT 1`;
  if (!first && !request.needsNoIssue) throw notFound('Vulnerability');
  if (!first?.url)
    return { ticket: await db.ticket.create({ data: { ...own, site } }), mayCreate: true, isRetry: false };
  const other = await db.ticket.findFirst({ where: { tenantId: db.tenantId, url: first.url } });
  return { key: other?.key ?? '', url: first.url, isNew: false, added: 0 };
}

async function file(
  context: TenantContext,
  { client, filing }: ReadyTracker,
  request: Request,
  ticket: Ticket,
): Promise<TicketRef> {
  const { runtime, tenantId } = context;
  let wasSent = false;
  try {
    const { name, summary, rating, passages, path } = await inTenant(context, async (db) => ({
      ...(await request.wording(db)),
      name: (await db.tenant.findUniqueOrThrow({ where: { id: tenantId } })).name,
    }));
    const link = { link: 'Open it in the console', url: consoleLink(runtime.settings, path, { tenant: tenantId }) };
    const reference = referenceOf(ticket.id);
    const wanted = {
      id: ticket.id,
      reference,
      summary: oneLine(`${name}: ${summary}`),
      rating,
      passages: [link, ...passages, `Reference ${reference}`],
    };
    return await client.create(wanted, filing, () => (wasSent = true));
  } catch (error) {
    const isRefused = error instanceof ServiceError && (error.circumstances.status ?? 500) < 500;
    if (!wasSent || isRefused)
      await inTenant(context, (db) => db.ticket.deleteMany({ where: { tenantId, id: ticket.id, url: null } }));
    throw error;
  }
}

/** Files a ticket, or returns the one that is still open. Neither a double click nor a retry makes two. */
async function open(context: TenantContext, request: Request): Promise<FiledTicket> {
  const tracker = await readyTracker(context);
  const { site } = tracker.settings;
  const ended = await endedTickets(context, tracker, request);
  const reserved = await inTenant(context, (db) => reserve(db, request, site, ended));
  if ('url' in reserved) return reserved;

  const { ticket, mayCreate, isRetry } = reserved;
  const sought = { reference: referenceOf(ticket.id), since: new Date(ticket.createdAt.getTime() - CLOCK_SKEW) };
  const found = isRetry ? await tracker.client.find?.(sought, tracker.filing) : undefined;
  if (!found && !mayCreate) throw conflict('The ticket is being created. Look again in a moment.');
  const { id: remoteId, key, url } = found ?? (await file(context, tracker, request, ticket));
  const added = await inTenant(context, async (db) => {
    await lockInventory(db);
    await db.ticket.updateMany({
      where: { tenantId: db.tenantId, id: ticket.id },
      data: { state: 'open', site, remoteId, key, url, changedAt: new Date() },
    });
    return attach(db, request, ended, { key, url });
  });
  return { key, url, isNew: true, added };
}

const forAction = (actionID: string, more: IssueFilter = {}): Request => {
  const filter: IssueFilter = { actionID, status: ['open'], ...more };
  return {
    subject: actionID,
    issues: (db) => issueCondition(db, filter),
    wording: (db) => wordingOfAction(db, filter),
  };
};

export const ticketForIssue = (context: TenantContext, id: string): Promise<FiledTicket> =>
  open(context, {
    subject: id.toLowerCase(),
    issues: ({ tenantId }) => sql`i.tenant_id = ${tenantId}::uuid AND i.id = ${id}::uuid`,
    wording: (db) => wordingOfIssue(db, id),
  }).catch(asUserError);

/** A filter that leaves out some of the action's issues gives a ticket of its own, which gains no others later. */
export async function ticketForAction(
  context: TenantContext,
  { actionID, filter }: ActionSelection,
): Promise<FiledTicket> {
  const [whole, part] = [forAction(actionID), forAction(actionID, filter)];
  const issues = await inTenant(
    context,
    (db) => db.$queryRaw<{ id: string; isShown: boolean | null }[]>`
      SELECT i.id, (${part.issues(db)}) AS "isShown" FROM issues i WHERE ${whole.issues(db)} ORDER BY i.id`,
  );
  const ids = issues.filter(({ isShown }) => isShown).map(({ id }) => id);
  const subject = ids.length > 0 && ids.length === issues.length ? actionID : `issues:${digestOf(ids.join())}`;
  return open(context, { ...part, subject }).catch(asUserError);
}

/** One ticket for those of the chosen issues that have no open one. When all have, it returns the first of those. */
export async function ticketForSelection(context: TenantContext, selection: IssueSelection): Promise<FiledTicket> {
  const rows = await inTenant(
    context,
    (db) => db.$queryRaw<{ id: string; url: string | null }[]>`
      SELECT i.id, i.jira_issue_url AS url FROM issues i WHERE ${selected(db, selection)}
      ORDER BY i.score DESC, i.id LIMIT ${MAX_ISSUES_PER_TICKET + 1}`,
  );
  if (rows.length > MAX_ISSUES_PER_TICKET)
    throw invalid('filter', `One ticket takes at most ${plural(MAX_ISSUES_PER_TICKET, 'issue')}.`);
  const issues = (db: TenantDb): Sql => selected(db, selection);
  const ended = await endedTickets(context, await readyTracker(context), { issues }).catch(asUserError);
  const ids = rows.filter(({ url }) => !url || ended.includes(url)).map(({ id }) => id);
  const only = ids[0] ?? rows[0]?.id;
  if (!only) throw notFound('Vulnerability');
  if (ids.length <= 1) return ticketForIssue(context, only);
  return open(context, {
    subject: `issues:${digestOf(ids.toSorted().join())}`,
    issues: (db) => selected(db, { ids }),
    wording: (db) => wordingOfIssues(db, ids),
  }).catch(asUserError);
}

/** One ticket for a tenant's part in a campaign. It takes the open issues of the campaign's checks and CVEs. */
export const ticketForCampaign = (
  context: TenantContext,
  { id, alertIds, wording }: { id: string; alertIds: string[]; wording: Wording },
): Promise<FiledTicket> =>
  open(context, {
    subject: `campaign:${id}`,
    issues: ({ tenantId }) =>
      sql`i.tenant_id = ${tenantId}::uuid AND i.definition_id = ANY(${alertIds}::text[]) AND i.status = 'open'`,
    wording: async () => wording,
    needsNoIssue: true,
  }).catch(asUserError);

/** An action that has an open ticket gains the new issues there. One whose issues have closed meanwhile needs none. */
export async function openAutomaticTicket(context: TenantContext, actionId: string): Promise<void> {
  try {
    const { url, isNew, added } = await open(context, forAction(actionId, { confidence: ['confirmed', 'version'] }));
    if (isNew || added === 0) return;
    const news = `This ticket now covers ${plural(added, 'more issue')}.`;
    await inTenant(context, async (db) => {
      const ticket = await db.ticket.findFirstOrThrow({ where: { tenantId: db.tenantId, url } });
      await queueDeliveries(db, context.runtime.jobs, [commentFor(ticket, 'More issues for this ticket', [news])]);
    });
  } catch (error) {
    if (!(error instanceof UserError && error.code === 'NOT_FOUND')) throw error;
  }
}
