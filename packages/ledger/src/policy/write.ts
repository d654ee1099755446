import type { Prisma, LockedDb, Transaction } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { givenIn } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import type { PolicyChange, PolicyLayers } from '@foreshore/shared/schemas/policy';
import { getDefaultPolicy, getPolicy } from './read.ts';

/** Postgres reads the zone for every tenant at once, so one that it lacks must never be stored. */
export async function checkTimeZone(db: Transaction, name: string): Promise<void> {
  const known = await db.$queryRaw<unknown[]>`SELECT name FROM pg_timezone_names WHERE name = ${name}`;
  if (known.length === 0) throw invalid('timeZone', `${name} is not a time zone. Give a name such as Europe/Paris.`);
}

async function changed(db: Transaction, { own }: PolicyLayers, change: PolicyChange): Promise<Prisma.InputJsonObject> {
  if (change.timeZone) await checkTimeZone(db, change.timeZone);
  const merged = Object.entries({ ...own, ...givenIn(change) });
  return Object.fromEntries(merged.filter(([, value]) => value !== null));
}

export async function savePolicy(db: LockedDb, change: PolicyChange): Promise<void> {
  const { tenantId } = db;
  const settings = await changed(db, await getPolicy(db), change);
  await db.policy.upsert({ where: { tenantId }, create: { tenantId, settings }, update: { settings } });
  await recordEvents(db, [{ action: 'policy-changed', data: change }]);
}

export async function saveDefaultPolicy(system: Transaction, change: PolicyChange): Promise<void> {
  await system.$executeRaw`LOCK TABLE default_policy IN EXCLUSIVE MODE`;
  const settings = await changed(system, await getDefaultPolicy(system), change);
  await system.defaultPolicy.upsert({ where: { id: true }, create: { settings }, update: { settings } });
}
