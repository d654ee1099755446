import type { Delivery, TenantDb } from '@foreshore/db';
import type { Jobs, Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, notFound } from '@foreshore/shared/errors';
import { deliverJob } from '@foreshore/shared/jobs/notifications';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { deliveryQuery, DeliveryView } from '@foreshore/shared/schemas/notifications';
import type { Outcome } from '@foreshore/shared/schemas/outcome';
import { days, fromNow, hours, minutes, seconds } from '@foreshore/shared/time';
import type { z } from 'zod';
import { type Message, sendMessage } from './message.ts';

/** The wait after each failed attempt: about three days in all. */
const BACK_OFF = [
  seconds(5),
  seconds(30),
  minutes(5),
  minutes(30),
  hours(2),
  hours(5),
  hours(10),
  hours(14),
  hours(20),
  hours(24),
];

/** An attempt that has not reported back by then has died with its worker. */
const LEASE = minutes(3);

const messageIn = ({ message }: Delivery): Message => message as unknown as Message;

async function recordAttempt(
  db: TenantDb,
  jobs: Jobs,
  { id, attempts, title }: Delivery,
  { state: attempted, problem, retryAfter }: Awaited<ReturnType<typeof sendMessage>>,
): Promise<void> {
  const { tenantId } = db;
  const wait = BACK_OFF[attempts - 1];
  if (attempted === 'pending' && wait !== undefined) {
    const delay = Math.min(retryAfter ?? wait, days(1));
    await db.delivery.updateMany({ where: { tenantId, id }, data: { problem, nextAttemptAt: fromNow(delay) } });
    return db.afterCommit(() => jobs.enqueue(deliverJob, { tenantId, id }, { delay }));
  }
  const state = attempted === 'pending' ? 'failed' : attempted;
  const deliveredAt = state === 'delivered' ? new Date() : undefined;
  await db.delivery.updateMany({ where: { tenantId, id }, data: { state, problem, deliveredAt } });
  if (state === 'failed')
    await recordEvents(db, [{ action: 'delivery-failed', level: 'error', data: { title, problem } }]);
}

/** Makes the next attempt, if it is due and no other worker is making it. */
export async function deliver(runtime: Runtime, tenantId: string, id: string): Promise<void> {
  const { database, jobs } = runtime;
  const [delivery] = await database.inTenant(tenantId, (db) =>
    db.delivery.updateManyAndReturn({
      where: { tenantId, id, state: 'pending', nextAttemptAt: { lte: new Date() } },
      data: { attempts: { increment: 1 }, nextAttemptAt: fromNow(LEASE) },
    }),
  );
  if (!delivery) return;
  const outcome = await sendMessage({ runtime, tenantId }, id, messageIn(delivery), {
    problem: delivery.problem,
    setProblem: (problem) =>
      database.inTenant(tenantId, (db) => db.delivery.updateMany({ where: { tenantId, id }, data: { problem } })),
  });
  await database.inTenant(tenantId, (db) => recordAttempt(db, jobs, delivery, outcome));
}

export async function listDeliveries(db: TenantDb, query: z.output<typeof deliveryQuery>): Promise<Page<DeliveryView>> {
  const where = { tenantId: db.tenantId, state: query.state };
  const rows = await db.delivery.findMany({
    where,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  const views = rows.map((row) => {
    const { channel, recipient } = messageIn(row);
    return { ...row, channel, recipient, nextAttemptAt: row.state === 'pending' ? row.nextAttemptAt : null };
  });
  return toPage(views, query, await db.delivery.count({ where }));
}

/** What became of the mails of some runs of a report, for as long as the log keeps them. */
export const mailsOfRuns = (
  db: TenantDb,
  runIds: string[],
): Promise<(Outcome & { runId: string; recipient: string; isDraft: boolean })[]> =>
  db.$queryRaw`
    SELECT message #>> '{report,runId}' AS "runId", message ->> 'recipient' AS recipient, state::text, problem,
           message @> '{"report": {"isDraft": true}}' AS "isDraft" FROM deliveries
    WHERE tenant_id = ${db.tenantId}::uuid AND message #>> '{report,runId}' = ANY(${runIds}::text[]) ORDER BY recipient`;

/** Sends it again under the same id. */
export async function redeliver(db: TenantDb, jobs: Jobs, id: string): Promise<void> {
  const { tenantId } = db;
  const delivery = await db.delivery.findFirst({ where: { tenantId, id } });
  if (!delivery) throw notFound('Delivery');
  if (delivery.state === 'pending') throw conflict('It is still being sent.');
  await db.delivery.updateMany({
    where: { tenantId, id },
    data: { state: 'pending', attempts: 0, nextAttemptAt: new Date() },
  });
  db.afterCommit(() => jobs.enqueue(deliverJob, { tenantId, id }));
}
