import { isBounce } from '@foreshore/connectors/mail';
import { systemDb } from '@foreshore/db/system';
import { messageOf } from '@foreshore/shared/errors';
import { deliverMailJob } from '@foreshore/shared/jobs/mail';
import { storable, truncate } from '@foreshore/shared/text';
import { ago, days, fromNow, hours, minutes } from '@foreshore/shared/time';
import type { Runtime } from '../runtime/index.ts';
import type { Mail } from './content.ts';
import { sendMail } from './send.ts';

const LEASE = minutes(5);
const GIVE_UP_AFTER = days(2);

/** Has the worker send it, so that a reply neither waits for the mail server nor shows by its timing that mail went. */
export async function queueMail(runtime: Runtime, mail: Mail): Promise<void> {
  const { database, jobs, secrets, settings } = runtime;
  if (!settings.SMTP_URL) return sendMail(runtime, mail);
  const { id } = await systemDb(database).queuedMail.create({ data: { sealed: secrets.seal(JSON.stringify(mail)) } });
  await jobs.enqueue(deliverMailJob, { id }, { key: id });
}

export async function deliverQueuedMail(runtime: Runtime, id: string): Promise<void> {
  const { queuedMail } = systemDb(runtime.database);
  const [queued] = await queuedMail.updateManyAndReturn({
    where: { id, OR: [{ attempts: 0 }, { nextAttemptAt: { lte: new Date() } }] },
    data: { attempts: { increment: 1 }, nextAttemptAt: fromNow(LEASE) },
  });
  if (!queued) return;

  const mail = JSON.parse(runtime.secrets.unseal(queued.sealed)) as Mail;
  try {
    await sendMail(runtime, mail);
  } catch (error) {
    const lastError = truncate(storable(messageOf(error)), 500);
    const willRetry = !isBounce(error) && queued.createdAt > ago(GIVE_UP_AFTER);
    runtime.log.warn({ to: mail.to, problem: lastError, willRetry }, 'Could not send mail');
    if (willRetry) {
      const nextAttemptAt = fromNow(Math.min(minutes(2 ** (queued.attempts - 1)), hours(1)));
      await queuedMail.updateMany({ where: { id }, data: { lastError, nextAttemptAt } });
      return;
    }
  }
  await queuedMail.deleteMany({ where: { id } });
}

export async function resumeQueuedMail({ database, jobs }: Runtime): Promise<void> {
  const due = await systemDb(database).queuedMail.findMany({
    where: { nextAttemptAt: { lte: new Date() } },
    select: { id: true },
    orderBy: { nextAttemptAt: 'asc' },
    take: 1000,
  });
  for (const { id } of due) await jobs.enqueue(deliverMailJob, { id }, { key: id });
}
