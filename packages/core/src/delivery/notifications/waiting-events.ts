import { sql, takeLock, type TenantDb } from '@foreshore/db';

/**
 * Takes the tenant's waiting events out of the outbox, and gives them the next positions in its feed. Returns the last
 * position before theirs.
 *
 * Ids cannot order the feed, since a transaction may commit after one with higher ids. Positions go to events that are
 * already committed, under a lock that lasts until they are committed too. So whoever sees one sees all before it.
 */
export async function takeWaitingEvents(db: TenantDb, limit: number | null = null): Promise<bigint> {
  const inTenant = sql`tenant_id = ${db.tenantId}::uuid`;
  await takeLock(db, `feed ${db.tenantId}`);
  const [{ last }] = await db.$queryRaw<[{ last: bigint }]>`
    SELECT coalesce(max(feed_position), 0) AS last FROM events WHERE ${inTenant} AND feed_position IS NOT NULL`;
  await db.$executeRaw`
    UPDATE events e SET is_dispatched = true, feed_position = ${last}::bigint + taken.place
    FROM (
      SELECT id, row_number() OVER (ORDER BY id) AS place
      FROM (SELECT id FROM events WHERE ${inTenant} AND NOT is_dispatched ORDER BY id LIMIT ${limit}::int FOR UPDATE SKIP LOCKED) waiting
    ) taken
    WHERE ${inTenant} AND e.id = taken.id`;
  return last;
}
