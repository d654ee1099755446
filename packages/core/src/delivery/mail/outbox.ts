import type { QueuedMail, TenantDb, Transaction } from '@foreshore/db';
import { asTenant, systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { deliverMailJob } from '@foreshore/shared/jobs/mail';
import type { InstanceStatus } from '@foreshore/shared/schemas/operator';
import type { Outcome } from '@foreshore/shared/schemas/outcome';
import { ago, days, fromNow, hours, minutes } from '@foreshore/shared/time';
import type { Mail } from './content.ts';
import { AWAITING_ANSWER, PATIENCE, sendMail } from './send.ts';

const LEASE = minutes(5);
const GIVE_UP_AFTER = days(2);

type Queued = Pick<QueuedMail, 'id' | 'forTenant'>;

const enqueue = ({ jobs }: Runtime, { id, forTenant }: Queued): Promise<void> =>
  jobs.enqueue(deliverMailJob, { id, tenantId: forTenant ?? undefined }, { key: id });

function store(db: Transaction, { secrets }: Runtime, mails: Mail[]): Promise<Queued[]> {
  const data = mails.map((mail) => ({ sealed: secrets.seal(JSON.stringify(mail)), forTenant: mail.tenantId }));
  return db.queuedMail.createManyAndReturn({ data, select: { id: true, forTenant: true } });
}

async function send(runtime: Runtime, queued: Queued[]): Promise<void> {
  for (const mail of queued)
    await (runtime.settings.SMTP_URL ? enqueue(runtime, mail) : deliverQueuedMail(runtime, mail.id));
}

/** Has the worker send it, so that a reply neither waits for the mail server nor shows by its timing that mail went. */
export async function queueMail(runtime: Runtime, mail: Mail): Promise<void> {
  await send(runtime, await store(systemDb(runtime.database), runtime, [mail]));
}

/** For a user who is told what became of it: makes the first attempt at once, and leaves any others to the worker. */
export async function mailNow(runtime: Runtime, mail: Mail): Promise<Outcome> {
  const [queued] = await store(systemDb(runtime.database), runtime, [mail]);
  const outcome = queued && (await attempt(runtime, queued.id, PATIENCE.ofUser));
  return outcome ?? { state: 'pending', problem: null };
}

/** Queues the mail that a change gives rise to in the same transaction, so that a crash leaves both or neither. */
export async function queueMailAfter(runtime: Runtime, change: (db: Transaction) => Promise<Mail[]>): Promise<void> {
  await send(
    runtime,
    await systemDb(runtime.database).$transaction(async (db) => store(db, runtime, await change(db))),
  );
}

/** The same for a change within one tenant. */
export function queueMailWith(
  runtime: Runtime,
  tenantId: string,
  change: (db: TenantDb) => Promise<Mail[]>,
  actorId: string | null = null,
): Promise<void> {
  return queueMailAfter(runtime, (db) => asTenant(db, { tenantId, actorId }, change));
}

/** Undefined when it is not due, or another process is sending it. */
async function attempt(runtime: Runtime, id: string, patience: number): Promise<Outcome | undefined> {
  const { queuedMail } = systemDb(runtime.database);
  const [queued] = await queuedMail.updateManyAndReturn({
    where: { id, OR: [{ attempts: 0 }, { nextAttemptAt: { lte: new Date() } }] },
    data: { attempts: { increment: 1 }, nextAttemptAt: fromNow(LEASE) },
  });
  if (!queued) return undefined;

  const mail = JSON.parse(runtime.secrets.unseal(queued.sealed)) as Mail;
  // The same in every attempt, so that a mail program can tell a repeat.
  const headers = { 'Message-ID': `<${id}@foreshore>`, ...mail.headers };
  const outcome = await sendMail(runtime, { ...mail, headers }, patience, {
    problem: queued.lastError,
    setProblem: (lastError) => queuedMail.updateMany({ where: { id }, data: { lastError } }),
  });
  const { state, problem } = outcome;
  const willRetry = state === 'pending' && queued.createdAt > ago(GIVE_UP_AFTER);
  if (problem && state !== 'written') runtime.log.warn({ to: mail.to, problem, willRetry }, 'Could not send mail');
  if (willRetry) {
    const nextAttemptAt = fromNow(Math.min(minutes(2 ** (queued.attempts - 1)), hours(1)));
    await queuedMail.updateMany({ where: { id }, data: { lastError: problem, nextAttemptAt } });
  } else await queuedMail.deleteMany({ where: { id } });
  return outcome;
}

export async function deliverQueuedMail(runtime: Runtime, id: string): Promise<void> {
  await attempt(runtime, id, PATIENCE.ofWorker);
}

export async function resumeQueuedMail(runtime: Runtime): Promise<void> {
  const due = await systemDb(runtime.database).queuedMail.findMany({
    where: { nextAttemptAt: { lte: new Date() } },
    select: { id: true, forTenant: true },
    orderBy: { nextAttemptAt: 'asc' },
    take: 1000,
  });
  for (const mail of due) await enqueue(runtime, mail);
}

/** The mail that an attempt failed to send, or null if there is none. */
export async function outboxStatus({ database }: Runtime): Promise<InstanceStatus['stuckMail']> {
  const [stuck] = await systemDb(database).$queryRaw<NonNullable<InstanceStatus['stuckMail']>[]>`
    SELECT count(*) OVER ()::int AS count, min(created_at) OVER () AS "oldestAt", last_error AS problem
    FROM queued_mail WHERE last_error <> ${AWAITING_ANSWER} ORDER BY created_at DESC LIMIT 1`;
  return stuck ?? null;
}
