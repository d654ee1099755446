import { randomUUID } from 'node:crypto';
import { PREPARED, rowsOf, sql } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';
import { seconds } from '@foreshore/shared/time';
import { PRIORITY } from '../due.ts';
import type { Timing } from '../timing.ts';
import { after, DUE_LANES, isPaused, type Offer, OFFER_LIFE, ROOM_AT_LOCATIONS, roomForLargeScans } from './lanes.ts';
import type { Origin } from './sources.ts';

/** Changing lanes costs connections and time, so a lane keeps its slot this long if only large scans are waiting. */
const SLICES_IN_LONG_TURN = 10;

export interface Lease extends Offer {
  holder: string;
  /** The agent that runs a location's lane. */
  agent: (Origin & { id: string }) | null;
  /** Aborted when the lease is lost or the worker stops. */
  signal: AbortSignal;
  /** Whether other work is waiting for this lane, or for this slot in the worker. */
  isWanted(): boolean;
}

/** Runs `work` as the lane's one holder, unless another worker has taken the offer. */
export type WithLease = (offer: Offer, work: (lease: Lease) => Promise<void>) => Promise<void>;

interface Held extends Offer {
  holder: string;
  since: number;
  isWanted: boolean;
  expiry: NodeJS.Timeout;
  end: () => void;
}

interface Renewal {
  holder: string;
  /** Another tenant has work in the lane, or an offer finds no slot. */
  isAwaited: boolean;
  /** Large scans, or the lane's location, have used all their slots, and another tenant's scan or urgent work is waiting. */
  isCrowded: boolean;
}

/** Undefined if the offer has gone. A location's lane goes to the agent there that has most slots free. */
async function take(
  db: SystemDb,
  offer: Offer,
  holder: string,
  timing: Timing,
): Promise<Pick<Lease, 'agent'> | undefined> {
  const { lane, tenantId, locationId } = offer;
  const [taken] = await db.$queryRaw<Pick<Lease, 'agent'>[]>`${PREPARED}
    WITH agent AS (
      SELECT a.id, l.name AS location, addresses FROM agents a JOIN locations l ON l.id = location_id
      WHERE location_id = ${locationId}::uuid AND expires_at > now()
      ORDER BY (SELECT count(*) FROM lanes WHERE agent_id = a.id AND expires_at > now()) - slots, random() LIMIT 1
    )
    UPDATE lanes SET holder = ${holder}::uuid, agent_id = (SELECT id FROM agent), expires_at = ${after(timing.lease)}
    WHERE id = ${lane} AND turn_of = ${tenantId}::uuid AND holder IS NULL AND NOT ${isPaused(sql`turn_of`)}
      AND location_id IS NOT DISTINCT FROM ${locationId}::uuid AND (location_id IS NULL OR EXISTS (TABLE agent))
    RETURNING (SELECT to_json(agent) FROM agent) AS agent`;
  return taken;
}

/**
 * Leaves out the leases that have gone to someone else, whose scanning has been paused, or whose agent is away. Locks in the
 * order that offers do.
 */
function renew(db: SystemDb, leases: Held[], timing: Timing, slots: number): Promise<Renewal[]> {
  return db.$queryRaw`${PREPARED}
    WITH held AS (
      SELECT id FROM lanes JOIN ${rowsOf(leases, { lane: 'text', holder: 'uuid' })} ON id = lane AND lanes.holder = given.holder
      WHERE NOT ${isPaused(sql`turn_of`)} AND (agent_id IS NULL OR agent_id IN (SELECT id FROM agents WHERE expires_at > now()))
      ORDER BY id FOR NO KEY UPDATE OF lanes
    ), due AS MATERIALIZED (${DUE_LANES}), waiting AS MATERIALIZED (
      SELECT tenant_id, location_id, min(priority) AS priority FROM due
      WHERE is_address AND lane NOT IN (SELECT id FROM lanes WHERE expires_at > now()) GROUP BY tenant_id, location_id
    ), filled AS MATERIALIZED (SELECT location_id FROM (${ROOM_AT_LOCATIONS}) rooms WHERE room <= 0)
    UPDATE lanes SET expires_at = ${after(timing.lease)} WHERE id IN (SELECT id FROM held)
    RETURNING holder,
      EXISTS (SELECT FROM due WHERE lane = id AND tenant_id <> turn_of AND priority < ${PRIORITY.background}) OR EXISTS (
        SELECT FROM lanes WHERE holder IS NULL AND expires_at > now() AND expires_at < ${after(OFFER_LIFE - seconds(1))}) AS "isAwaited",
      EXISTS (
        SELECT FROM waiting
        WHERE (${roomForLargeScans(slots)} <= 0 OR waiting.location_id = lanes.location_id AND waiting.location_id IN (TABLE filled))
          AND (tenant_id <> turn_of OR priority < (SELECT min(priority) FROM due WHERE lane = id))) AS "isCrowded"`;
}

/** A worker renews all its leases together. `slots` is how many it can hold. */
export function createLeases(
  db: SystemDb,
  { timing, slots, stopping }: { timing: Timing; slots: number; stopping: AbortSignal },
): WithLease {
  const held = new Set<Held>();
  let isRenewing = false;
  let renewing: NodeJS.Timeout | undefined;

  async function keepUp(): Promise<void> {
    if (isRenewing) return;
    isRenewing = true;
    const [leases, began] = [[...held], performance.now()];
    // A failed renewal is tried again; the expiry ends the work if none gets through.
    const renewals = await renew(db, leases, timing, slots).catch(() => undefined);
    isRenewing = false;
    if (!renewals) return;
    for (const lease of leases.filter((one) => held.has(one))) {
      const renewal = renewals.find(({ holder }) => holder === lease.holder);
      if (!renewal) {
        lease.end();
        continue;
      }
      const slices = (performance.now() - lease.since) / timing.slice;
      clearTimeout(lease.expiry);
      lease.expiry = setTimeout(lease.end, Math.max(0, began + timing.lease - performance.now()));
      lease.isWanted ||= (renewal.isAwaited && slices >= 0.5) || (renewal.isCrowded && slices >= SLICES_IN_LONG_TURN);
    }
  }

  return async (offer, work) => {
    const holder = randomUUID();
    const taken = !stopping.aborted && (await take(db, offer, holder, timing));
    if (!taken) return;

    const ending = new AbortController();
    const end = (): void => ending.abort();
    stopping.addEventListener('abort', end, { signal: ending.signal });
    if (stopping.aborted) end();
    const lease = {
      ...offer,
      holder,
      end,
      since: performance.now(),
      isWanted: false,
      expiry: setTimeout(end, timing.lease),
    };
    if (held.add(lease).size === 1) renewing = setInterval(() => void keepUp(), timing.slice);

    try {
      await work({ ...offer, ...taken, holder, signal: ending.signal, isWanted: () => lease.isWanted });
    } finally {
      held.delete(lease);
      if (held.size === 0) clearInterval(renewing);
      clearTimeout(lease.expiry);
      end();
      await db.$executeRaw`UPDATE lanes SET holder = NULL, expires_at = ${after(-1)} WHERE id = ${offer.lane} AND holder = ${holder}::uuid`;
    }
  };
}
