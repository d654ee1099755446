import { randomUUID } from 'node:crypto';
import { IS_NOT_HELD_BACK, PRIORITY } from '@foreshore/core/scans';
import { sql, type Sql } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';
import { seconds } from '@foreshore/shared/time';
import type { Timing } from '../timing.ts';

/** The queue holds only this many lanes, so that a tenant who comes later does not wait behind a large scan. */
const MAX_OFFERS = 16;

/** An offer that nobody has taken by then is made again, which is what mends a lost job. */
const OFFER_LIFE = seconds(10);

export interface Offer {
  lane: string;
  tenantId: string;
  /** Whether its tasks contact a host. */
  isAddress: boolean;
}

export interface Lease extends Offer {
  holder: string;
  /** Aborted when the lease is lost or the worker stops. */
  signal: AbortSignal;
  /** Whether other work is waiting for this lane, or for this place in the worker. */
  isWanted(): boolean;
}

const after = (duration: number): Sql => sql`now() + ${duration} * interval '1 millisecond'`;

const isPaused = (tenantId: Sql): Sql =>
  sql`(EXISTS (SELECT FROM instance_pause) OR ${tenantId} IN (SELECT id FROM tenants WHERE paused_at IS NOT NULL))`;

/** Marks the next free lanes with due work as on offer. Tenants take turns, those with the least under way first. */
export function offerLanes(db: SystemDb): Promise<Offer[]> {
  return db.$queryRaw`
    WITH busy AS (
      SELECT turn_of AS tenant_id, count(*) AS lanes, count(*) FILTER (WHERE holder IS NULL) AS offers
      FROM lanes WHERE expires_at > now() GROUP BY turn_of
    ), due AS (
      SELECT tenant_id, lane, min(priority) AS priority, min(due_at) AS since, bool_or(address IS NOT NULL) AS is_address
      FROM tasks WHERE due_at <= now() AND ${IS_NOT_HELD_BACK} AND NOT ${isPaused(sql`tenant_id`)}
      GROUP BY tenant_id, lane
    ), free AS (
      SELECT DISTINCT ON (due.lane) due.* FROM due LEFT JOIN lanes ON lanes.id = due.lane
      WHERE lanes.id IS NULL OR lanes.expires_at <= now()
      ORDER BY due.lane, priority, lanes.turn_of IS NOT DISTINCT FROM due.tenant_id, since
    ), dealt AS (
      SELECT free.*, coalesce(busy.lanes, 0) + row_number() OVER (PARTITION BY tenant_id ORDER BY priority, is_address, since) AS turn
      FROM free LEFT JOIN busy USING (tenant_id)
      ORDER BY priority, turn, since
      LIMIT greatest(0, ${MAX_OFFERS} - (SELECT coalesce(sum(offers), 0) FROM busy))
    ), offered AS (
      INSERT INTO lanes (id, turn_of, expires_at) SELECT lane, tenant_id, ${after(OFFER_LIFE)} FROM dealt ORDER BY lane
      ON CONFLICT (id) DO UPDATE SET holder = NULL, turn_of = excluded.turn_of, expires_at = excluded.expires_at
      WHERE lanes.expires_at <= now()
      RETURNING id
    )
    SELECT lane, tenant_id AS "tenantId", is_address AS "isAddress"
    FROM dealt JOIN offered ON offered.id = dealt.lane ORDER BY priority, turn, since`;
}

async function take(db: SystemDb, { lane, tenantId }: Offer, holder: string, timing: Timing): Promise<boolean> {
  const taken = await db.$executeRaw`
    UPDATE lanes SET holder = ${holder}::uuid, expires_at = ${after(timing.lease)}
    WHERE id = ${lane} AND turn_of = ${tenantId}::uuid AND holder IS NULL AND NOT ${isPaused(sql`turn_of`)}`;
  return taken > 0;
}

/** Undefined when the lease has gone to someone else, or scanning has been paused. */
async function renew(
  db: SystemDb,
  { lane, tenantId }: Offer,
  holder: string,
  timing: Timing,
): Promise<{ isWanted: boolean } | undefined> {
  const rows = await db.$queryRaw<{ isWanted: boolean }[]>`
    UPDATE lanes SET expires_at = ${after(timing.lease)}
    WHERE id = ${lane} AND holder = ${holder}::uuid AND NOT ${isPaused(sql`turn_of`)}
    RETURNING EXISTS (SELECT FROM lanes WHERE holder IS NULL AND expires_at > now() AND expires_at < ${after(OFFER_LIFE - seconds(1))})
      OR EXISTS (
        SELECT FROM tasks WHERE lane = ${lane} AND due_at <= now() AND tenant_id <> ${tenantId}::uuid
          AND priority < ${PRIORITY.background} AND ${IS_NOT_HELD_BACK} AND NOT ${isPaused(sql`tenant_id`)}) AS "isWanted"`;
  return rows[0];
}

/** Runs `work` as the lane's one holder, unless another worker has taken the offer. */
export async function withLease(
  db: SystemDb,
  offer: Offer,
  { timing, stopping }: { timing: Timing; stopping: AbortSignal },
  work: (lease: Lease) => Promise<void>,
): Promise<void> {
  const holder = randomUUID();
  if (stopping.aborted || !(await take(db, offer, holder, timing))) return;

  const ending = new AbortController();
  const end = (): void => ending.abort();
  stopping.addEventListener('abort', end, { signal: ending.signal });
  if (stopping.aborted) end();
  const expiry = setTimeout(end, timing.lease);
  let isWanted = false;
  async function keepUp(): Promise<void> {
    // A failed renewal is tried again; the expiry ends the work if none gets through.
    const renewed = await renew(db, offer, holder, timing).catch(() => null);
    if (renewed === undefined) end();
    if (renewed && !ending.signal.aborted) expiry.refresh();
    isWanted ||= renewed?.isWanted ?? false;
  }
  const renewal = setInterval(() => void keepUp(), timing.slice);

  try {
    await work({ ...offer, holder, signal: ending.signal, isWanted: () => isWanted });
  } finally {
    clearInterval(renewal);
    clearTimeout(expiry);
    end();
    await db.$executeRaw`UPDATE lanes SET holder = NULL, expires_at = ${after(-1)} WHERE id = ${offer.lane} AND holder = ${holder}::uuid`;
  }
}
