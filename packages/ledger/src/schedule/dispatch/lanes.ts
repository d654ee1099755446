import { PREPARED, sql, type Sql } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';
import { seconds } from '@foreshore/shared/time';
import { PRIORITY } from '../due.ts';
import { IS_NOT_HELD_BACK } from './held-back.ts';

/** The queue holds only this many lanes, so that a tenant who comes later does not wait behind many others. */
const MAX_OFFERS = 16;

/** An offer that nobody has taken by then is made again, which is what mends a lost job. */
export const OFFER_LIFE = seconds(10);

/** Large scans and background work leave the other slots free, so that a small scan or a retest starts at once. */
const SHARE_OF_LARGE_SCANS = 0.75;
const LANES_OF_SMALL_SCAN = 8;

export interface Offer {
  lane: string;
  tenantId: string;
  /** Whose agents must run it. Null for the worker's own scanner. */
  locationId: string | null;
  /** Whether its tasks contact a host. */
  isAddress: boolean;
}

export const after = (duration: number): Sql => sql`now() + ${duration} * interval '1 millisecond'`;

/** No task runs between the end of a contract and the job that cancels its scans. */
const PAUSED_TENANTS = sql`
  SELECT id FROM tenants WHERE paused_at IS NOT NULL
  UNION ALL
  SELECT tenant_id FROM customer_records JOIN tenants ON id = tenant_id
  WHERE end_date < (now() AT TIME ZONE 'UTC')::date AND contract_ended_at IS NULL`;

export const isPaused = (tenantId: Sql): Sql =>
  sql`(EXISTS (SELECT FROM instance_pause) OR ${tenantId} IN (${PAUSED_TENANTS}))`;

/** The locations that have agents, and for how many more lanes those have slots. */
export const ROOM_AT_LOCATIONS = sql`
  SELECT location_id, sum(slots) - (SELECT count(*) FROM lanes WHERE location_id = a.location_id AND expires_at > now()) AS room
  FROM agents a WHERE expires_at > now() GROUP BY location_id`;

/** A location's work waits while its agents are away. */
const firstDueTask = (among: Sql): Sql => sql`
  SELECT tenant_id, lane, location_id, priority, due_at AS since, address IS NOT NULL AS is_address
  FROM tasks WHERE ${among} AND due_at <= now() AND ${IS_NOT_HELD_BACK} AND NOT ${isPaused(sql`tenant_id`)}
    AND (location_id IS NULL OR location_id IN (SELECT location_id FROM agents WHERE expires_at > now()))
  ORDER BY tenant_id, lane, priority, due_at LIMIT 1`;

/** Each tenant's first due task in each lane. It steps through the index from lane to lane, skipping the lane's other tasks. */
export const DUE_LANES = sql`
  WITH RECURSIVE found AS (
    (${firstDueTask(sql`true`)})
    UNION ALL
    SELECT next.* FROM found, LATERAL (${firstDueTask(sql`(tenant_id, lane) > (found.tenant_id, found.lane)`)}) next)
  TABLE found`;

/** How many more lanes large scans may have, if every worker has this many slots. */
export const roomForLargeScans = (slots: number): Sql => sql`(
  ${Math.ceil(slots * SHARE_OF_LARGE_SCANS)} * greatest(1, (SELECT count(*) FROM worker_processes))
  - (SELECT count(*) FROM lanes WHERE expires_at > now()))`;

/**
 * Marks the next free lanes with due work as on offer. Tenants take turns, those with the least under way first. The
 * server's passive lanes are few, and never wait for room. A tenant's many locations could fill every slot with theirs.
 */
export function offerLanes(db: SystemDb, slots: number): Promise<Offer[]> {
  return db.$queryRaw`${PREPARED}
    WITH busy AS (
      SELECT turn_of AS tenant_id, count(*) AS lanes, count(*) FILTER (WHERE holder IS NULL) AS offers
      FROM lanes WHERE expires_at > now() GROUP BY turn_of
    ), due AS (${DUE_LANES}), free AS (
      SELECT DISTINCT ON (due.lane) due.* FROM due LEFT JOIN lanes ON lanes.id = due.lane
      WHERE lanes.id IS NULL OR lanes.expires_at <= now()
      ORDER BY due.lane, priority, lanes.turn_of IS NOT DISTINCT FROM due.tenant_id, since
    ), turns AS (
      SELECT free.*, coalesce(busy.lanes, 0) + row_number() OVER (PARTITION BY tenant_id ORDER BY priority, is_address, since) AS turn
      FROM free LEFT JOIN busy USING (tenant_id)
    ), fitting AS (
      SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY location_id ORDER BY priority, turn, since) AS nth_there FROM turns) ranked
      LEFT JOIN (${ROOM_AT_LOCATIONS}) rooms USING (location_id) WHERE location_id IS NULL OR nth_there <= room
    ), dealt AS (
      SELECT * FROM (SELECT *, row_number() OVER (ORDER BY priority, turn, since) AS nth FROM fitting) ranked
      WHERE nth <= ${roomForLargeScans(slots)} OR priority = ${PRIORITY.retest}
        OR (priority = ${PRIORITY.scan} AND (turn <= ${LANES_OF_SMALL_SCAN} OR NOT is_address AND location_id IS NULL))
      ORDER BY nth LIMIT greatest(0, ${MAX_OFFERS} - (SELECT coalesce(sum(offers), 0) FROM busy))
    ), offered AS (
      INSERT INTO lanes (id, turn_of, location_id, expires_at) SELECT lane, tenant_id, location_id, ${after(OFFER_LIFE)} FROM dealt ORDER BY lane
      ON CONFLICT (id) DO UPDATE
      SET holder = NULL, agent_id = NULL, turn_of = excluded.turn_of, location_id = excluded.location_id, expires_at = excluded.expires_at
      WHERE lanes.expires_at <= now()
      RETURNING id
    )
    SELECT lane, tenant_id AS "tenantId", location_id AS "locationId", is_address AS "isAddress"
    FROM dealt JOIN offered ON offered.id = dealt.lane ORDER BY nth`;
}
