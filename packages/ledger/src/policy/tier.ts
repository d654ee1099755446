import type { TenantDb, Tier } from '@foreshore/db';
import { forbidden } from '@foreshore/shared/errors';
import { type Lock, lockNotice } from '@foreshore/shared/locks';
import { rating } from '@foreshore/shared/schemas/issues';
import { RATING_FLOOR } from '@foreshore/shared/severity';

export const tierOf = (db: TenantDb): Promise<Tier | null> =>
  db.tier.findFirst({ where: { customers: { some: { tenantId: db.tenantId } } } });

/** Whether the person who acts is on the provider's staff. */
export const isProvider = async (db: TenantDb): Promise<boolean> =>
  db.actorId !== null &&
  (await db.membership.count({ where: { tenantId: db.tenantId, userId: db.actorId, isStaff: true } })) > 0;

/** The locks that bind whoever acts. None binds the provider's staff. */
export async function locksOf(db: TenantDb): Promise<string[]> {
  const locks = (await tierOf(db))?.locks ?? [];
  return locks.length > 0 && (await isProvider(db)) ? [] : locks;
}

export async function requireUnlocked(db: TenantDb, ...needed: Lock[]): Promise<void> {
  const locks = await locksOf(db);
  const lock = needed.find((one) => locks.includes(one));
  if (lock) throw forbidden(lockNotice(lock));
}

/** The lowest score at which a customer needs the provider's approval to set an issue aside. */
export async function approvalFloorOf(db: TenantDb): Promise<number | undefined> {
  const from = (await tierOf(db))?.approvalFrom;
  return from ? RATING_FLOOR[rating.parse(from)] : undefined;
}
