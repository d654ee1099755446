import { lockInventory, type TenantDb, type Ticket } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import type { mailedTicket } from '@foreshore/shared/schemas/tickets';
import type { z } from 'zod';
import { issueViews } from '../../triage/issues/index.ts';
import { startRetest } from './sync.ts';

// A mailed ticket's link leads to the console, where people say that it is done. Every other tracker is asked.

const LISTED = 100;

async function mailed(db: TenantDb, id: string): Promise<Ticket> {
  const ticket = await db.ticket.findFirst({
    where: { tenantId: db.tenantId, id, url: { contains: `/tickets/${id.toLowerCase()}` } },
  });
  if (!ticket) throw notFound('Ticket');
  return ticket;
}

export async function getMailedTicket(db: TenantDb, id: string): Promise<z.input<typeof mailedTicket>> {
  const { key, url, state, createdAt } = await mailed(db, id);
  const where = { tenantId: db.tenantId, jiraIssueUrl: url };
  const worst = await db.issue.findMany({
    where,
    select: { id: true },
    orderBy: [{ score: 'desc' }, { id: 'asc' }],
    take: LISTED,
  });
  return {
    id,
    ticketKey: key ?? '',
    state,
    createdAt,
    issues: await issueViews(
      db,
      worst.map((issue) => issue.id),
    ),
    openIssues: await db.issue.count({ where: { ...where, status: 'open' } }),
  };
}

/** Retests its open issues. That can be asked for again. */
export async function markTicketDone(db: TenantDb, id: string): Promise<void> {
  await lockInventory(db);
  await startRetest(db, await mailed(db, id));
}
