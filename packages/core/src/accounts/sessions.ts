import { systemDb } from '@foreshore/db/system';
import { ago, days, fromNow, hours, minutes } from '@foreshore/shared/time';
import type { Runtime } from '../runtime/index.ts';
import type { Bearer } from './identity.ts';
import { recordAccountEvent } from './users.ts';

const IDLE_LIMIT = hours(1);
const AGE_LIMIT = days(30);
const RENEWAL_STEP = minutes(1);

export const openSession = ({ database }: Runtime, userId: string): Promise<string> =>
  systemDb(database).$transaction(async (db) => {
    await db.user.update({ where: { id: userId }, data: { lastLoginAt: new Date() } });
    await recordAccountEvent(db, userId, 'logged-in');
    return (await db.session.create({ data: { userId, expiresAt: fromNow(IDLE_LIMIT) } })).id;
  });

/** Keeps a live session alive. */
export async function bearerOfSession({ database }: Runtime, id: string): Promise<Bearer | undefined> {
  const db = systemDb(database);
  const session = await db.session.findUnique({
    where: { id, expiresAt: { gt: new Date() }, createdAt: { gt: ago(AGE_LIMIT) } },
  });
  if (!session) return undefined;
  if (session.expiresAt < fromNow(IDLE_LIMIT - RENEWAL_STEP))
    await db.session.updateMany({ where: { id }, data: { expiresAt: fromNow(IDLE_LIMIT) } });
  return { userId: session.userId, credential: 'login' };
}

export async function endSession({ database }: Runtime, id: string): Promise<void> {
  await systemDb(database).session.deleteMany({ where: { id } });
}
