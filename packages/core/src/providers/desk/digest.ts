import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { conflict, forbidden } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { DigestSetting } from '@foreshore/shared/schemas/desk';
import type { Outcome } from '@foreshore/shared/schemas/outcome';
import { days } from '@foreshore/shared/time';
import { mailNow, queueMailAfter } from '../../delivery/mail/index.ts';
import { identify } from '../../identity/accounts/index.ts';
import { digestMail } from './digest-mail.ts';

/** Any Monday will do. Digests are due at this time in every week. */
const A_MONDAY_MORNING = Date.parse('2024-01-01T06:00:00Z');

const lastDueTime = (): Date => new Date(Date.now() - ((Date.now() - A_MONDAY_MORNING) % days(7)));

export async function getDigestSetting({ database }: Runtime, { id: userId }: Identity): Promise<DigestSetting> {
  const staff = await systemDb(database).staff.findUnique({ where: { userId } });
  return { isOffered: staff !== null, isOn: staff?.getsDigest ?? false };
}

export async function setDigestSetting(
  { database }: Runtime,
  { id: userId }: Identity,
  isOn: boolean,
): Promise<DigestSetting> {
  const { count } = await systemDb(database).staff.updateMany({ where: { userId }, data: { getsDigest: isOn } });
  if (count === 0) throw forbidden("The weekly digest is for the provider's staff.");
  return { isOffered: true, isOn };
}

export async function sendDigestNow(runtime: Runtime, caller: Identity): Promise<Outcome> {
  if (!(await getDigestSetting(runtime, caller)).isOffered)
    throw forbidden("The weekly digest is for the provider's staff.");
  if (caller.tenants.length === 0) throw conflict('You have no customers yet.');
  return mailNow(runtime, await digestMail(runtime, caller));
}

async function sendDigest(runtime: Runtime, userId: string, dueTime: Date): Promise<void> {
  const person = await identify(runtime, { userId, credential: 'login' });
  // As in the rest of the portfolio, a trial that has ended shows nothing.
  const tenants = person.tenants.filter(({ isTrial, isExpired }) => !(isTrial && isExpired));
  const mails = tenants.length > 0 ? [await digestMail(runtime, { ...person, tenants })] : [];
  await queueMailAfter(runtime, async (db) => {
    const { count } = await db.staff.updateMany({
      where: { userId, digestSentAt: { lt: dueTime } },
      data: { digestSentAt: new Date() },
    });
    return count > 0 ? mails : [];
  });
}

/** Sends this week's digest to each of the staff who has not had it. One person's failure holds up no other. */
export async function sendDueDigests(runtime: Runtime): Promise<void> {
  const dueTime = lastDueTime();
  const due = await systemDb(runtime.database).staff.findMany({
    where: { getsDigest: true, digestSentAt: { lt: dueTime } },
  });
  for (const { userId } of due) {
    await sendDigest(runtime, userId, dueTime).catch((error: unknown) =>
      runtime.log.warn({ err: error, userId }, 'Could not send the weekly digest'),
    );
  }
}
