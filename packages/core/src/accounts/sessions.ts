import { systemDb } from '@foreshore/db/system';
import { UserError } from '@foreshore/shared/errors';
import type { AuthData } from '@foreshore/shared/schemas/accounts';
import { fromNow, hours, minutes } from '@foreshore/shared/time';
import { domainOfEmail } from '@foreshore/shared/values/names';
import type { Runtime } from '../runtime/index.ts';
import { isPassword } from './passwords.ts';

export const SESSION_IDLE_LIMIT = hours(1);
const RENEWAL_STEP = minutes(1);

export async function logIn(
  { database, secrets }: Runtime,
  { email, password }: { email: string; password: string },
): Promise<{ sessionId: string; account: Omit<AuthData, 'auth_token'> }> {
  const db = systemDb(database);
  const user = await db.user.findUnique({ where: { email }, include: { apiKeys: true, memberships: true } });
  if (!(await isPassword(password, user?.passwordHash)) || !user)
    throw new UserError('UNAUTHORIZED', 'Wrong email or password.');

  const session = await db.session.create({ data: { userId: user.id, expiresAt: fromNow(SESSION_IDLE_LIMIT) } });
  await db.user.update({
    where: { id: user.id },
    data: { lastLoginAt: new Date(), sessions: { deleteMany: { expiresAt: { lt: new Date() } } } },
  });
  return {
    sessionId: session.id,
    account: {
      id: user.id,
      email,
      email_domain: domainOfEmail(email),
      api_key: secrets.unseal(user.apiKeys[0]?.sealed ?? ''),
      created_at: user.createdAt,
      user_group_id: user.memberships.some(({ isMaster }) => isMaster) ? 1 : 2,
      tfa_id: 0,
    },
  };
}

/** Keeps a live session alive, and returns its user. */
export async function renewSession({ database }: Runtime, id: string): Promise<string | undefined> {
  const db = systemDb(database);
  const session = await db.session.findUnique({ where: { id, expiresAt: { gt: new Date() } } });
  if (session && session.expiresAt < fromNow(SESSION_IDLE_LIMIT - RENEWAL_STEP)) {
    await db.session.updateMany({ where: { id }, data: { expiresAt: fromNow(SESSION_IDLE_LIMIT) } });
  }
  return session?.userId;
}

export async function endSession({ database }: Runtime, id: string): Promise<void> {
  await systemDb(database).session.deleteMany({ where: { id } });
}
