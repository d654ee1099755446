import { lockInventory, rowsOf, sql, type Transaction } from '@foreshore/db';
import { asTenant, systemDb } from '@foreshore/db/system';
import { ago, days, minutes } from '@foreshore/shared/time';
import { MACHINES } from '../world/index.ts';
import { HALCYON } from '../world/places.ts';
import { recordPastTotals } from './past-totals.ts';
import type { Scene } from './scene.ts';

const HISTORY_DAYS = 100;
const PAST_SCANS = 13;
const DAY = sql`interval '24 hours'`;

/** Still open, but last seen so long ago that it shows as possibly fixed. */
const NOT_SEEN_LATELY = { alertId: 'vnc-exposed', days: 9 };

const TIMELINE = MACHINES.flatMap(({ names, address, age = HISTORY_DAYS, faults = {} }) => {
  const repaired = Math.max(0, ...Object.values(faults).map(({ repairedDaysAgo = 0 }) => repairedDaysAgo));
  return [...names, address].map((value) => ({ value, age, repaired }));
}).concat({ value: HALCYON, age: 3, repaired: 0 });

/** How many days ago each asset appeared, and its machine was repaired. The rest follow the machine that led to them. */
async function listAges(db: Transaction): Promise<void> {
  await db.$executeRaw`CREATE TEMPORARY TABLE ages (id uuid PRIMARY KEY, age int, repaired int) ON COMMIT DROP`;
  await db.$executeRaw`
    INSERT INTO ages
    SELECT a.id, max(given.age), max(given.repaired)
    FROM assets a JOIN ${rowsOf(TIMELINE, { value: 'text', age: 'int', repaired: 'int' })}
      ON given.value = CASE WHEN a.type = 'port' THEN btrim(substring(a.value FROM '^(.*):'), '[]') ELSE a.value END
    GROUP BY a.id`;
  await db.$executeRaw`
    INSERT INTO ages
    SELECT a.id, CASE WHEN a.is_root THEN ${HISTORY_DAYS} ELSE coalesce(max(parent.age), ${HISTORY_DAYS}) END, 0
    FROM assets a LEFT JOIN links l ON l.to_id = a.id LEFT JOIN ages parent ON parent.id = l.from_id
    WHERE a.id NOT IN (SELECT id FROM ages) GROUP BY a.id`;
}

async function moveAssetsBack(db: Transaction): Promise<void> {
  await db.$executeRaw`UPDATE assets a SET created_at = created_at - age * ${DAY} FROM ages WHERE ages.id = a.id`;
  await db.$executeRaw`
    UPDATE links l SET first_seen_at = greatest(one.created_at, other.created_at)
    FROM assets one, assets other WHERE one.id = l.from_id AND other.id = l.to_id`;
  await db.$executeRaw`
    UPDATE roots SET verified_at = verified_at - age * ${DAY}, scan_enabled_at = scan_enabled_at - age * ${DAY}
    FROM ages WHERE ages.id = asset_id`;
  await db.$executeRaw`
    UPDATE scan_authorities
    SET verified_at = verified_at - age * ${DAY}, started_at = started_at - age * ${DAY},
        first_scan_at = first_scan_at - age * ${DAY}, scan_count = scan_count + age
    FROM ages WHERE ages.id = root_asset_id`;
  await db.$executeRaw`
    INSERT INTO scans (tenant_id, root_asset_id, is_scheduled, state, total, settled, unchecked, created_at, started_at, ended_at)
    SELECT tenant_id, root_asset_id, back < age, state, total, settled, unchecked,
           created_at - back * ${DAY}, started_at - back * ${DAY}, ended_at - back * ${DAY}
    FROM scans JOIN ages ON ages.id = root_asset_id, generate_series(1, age) back
    WHERE state = 'completed' AND (back <= ${PAST_SCANS} OR back = age)`;
}

/** A scan on each day of a root's life, which covers the hosts that had appeared by then. */
async function moveRecordsBack(db: Transaction): Promise<void> {
  await db.$executeRaw`
    UPDATE host_records h SET since = since - ${DAY} * (
      SELECT coalesce(max(age), 0) FROM assets a JOIN ages USING (id) WHERE a.tenant_id = h.tenant_id AND a.value = h.host)
    WHERE since = (SELECT min(ended_at) FROM scan_records WHERE root_asset_id = h.root_asset_id)`;
  await db.$executeRaw`
    UPDATE scan_records s SET authorisation = authorisation || jsonb_build_object('verifiedAt', r.verified_at)
    FROM roots r WHERE r.asset_id = s.root_asset_id`;
  await db.$executeRaw`
    INSERT INTO scan_records (id, tenant_id, root_asset_id, root, state, is_scheduled, port_count, authorisation, sources, is_inside,
                              hosts, hosts_checked, started_at, ended_at)
    SELECT gen_random_uuid(), tenant_id, root_asset_id, root, state, back < age, port_count, authorisation, sources, is_inside,
           known.hosts, known.checked, started_at - back * ${DAY}, ended_at - back * ${DAY}
    FROM (SELECT DISTINCT ON (root_asset_id) * FROM scan_records WHERE state = 'completed' ORDER BY root_asset_id, ended_at) s
    JOIN ages ON ages.id = root_asset_id, generate_series(1, age) back, LATERAL (
      SELECT count(*) AS hosts, count(*) FILTER (WHERE cause IS NULL) AS checked FROM host_records
      WHERE root_asset_id = s.root_asset_id AND since <= s.ended_at - back * ${DAY}) known`;
}

/** A third of the kinds of issue turn up some time after their asset did, as new CVEs and mistakes would. */
async function moveIssuesBack(db: Transaction): Promise<void> {
  const luck = sql`abs(hashtext(i.definition_id) % 300)`;
  const back = sql`${DAY} * CASE WHEN closed_at IS NULL AND ${luck} < 100 THEN age * ${luck} / 100 ELSE age END`;
  await db.$executeRaw`
    UPDATE issues i
    SET created_at = created_at - ${back}, opened_at = opened_at - ${back}, due_at = due_at - ${back}, retest_at = NULL,
        closed_at = closed_at - repaired * ${DAY},
        last_seen_at = last_seen_at - ${DAY} * CASE WHEN closed_at IS NULL THEN 0 ELSE repaired END
    FROM ages WHERE ages.id = i.asset_id`;
  await db.$executeRaw`
    UPDATE issues SET last_seen_at = greatest(created_at, ${ago(days(NOT_SEEN_LATELY.days))})
    WHERE definition_id = ${NOT_SEEN_LATELY.alertId}`;
  await db.$executeRaw`
    UPDATE sightings s SET since = coalesce(i.closed_at, i.created_at), checked_at = coalesce(i.closed_at, i.last_seen_at)
    FROM issues i WHERE i.id = s.issue_id`;
}

/** What came after `repairsBegan` belongs to the day of its machine's repair. */
async function moveEventsBack(db: Transaction, repairsBegan: Date): Promise<void> {
  const back = sql`CASE WHEN created_at >= ${repairsBegan} THEN repaired ELSE age END`;
  await db.$executeRaw`
    UPDATE technologies t SET created_at = created_at - ${DAY} * coalesce((
      SELECT max(${back}) FROM builds b JOIN technology_sightings s ON s.build_id = b.id JOIN ages ON ages.id = s.asset_id
      WHERE b.technology_id = t.id), ${HISTORY_DAYS})`;
  await db.$executeRaw`
    UPDATE events e SET data = data - 'openedAt', created_at = coalesce(
      (SELECT i.created_at FROM issues i WHERE i.id = e.issue_id AND e.action = 'issue-opened'),
      created_at - ${DAY} * coalesce((SELECT ${back} FROM ages WHERE ages.id = e.asset_id), ${HISTORY_DAYS}))
    WHERE action NOT IN ('logged-in', 'scan-completed')`;
  // Events are listed in the order of their ids.
  await db.$executeRaw`
    UPDATE events e SET id = renumbered.next
    FROM (SELECT id, nextval('events_id_seq') AS next FROM (SELECT id FROM events ORDER BY created_at, id) sorted) renumbered
    WHERE renumbered.id = e.id`;
}

/** Spreads what the scans found over the last hundred days, so that the lists, the changes and the charts agree. */
export async function generateHistory({ runtime, halcyon, brightwell }: Scene, repairsBegan: Date): Promise<void> {
  const tenantIds = [halcyon.id, brightwell.id];
  const beginning = { data: { createdAt: ago(days(HISTORY_DAYS)) } };
  await systemDb(runtime.database).$transaction(
    async (db) => {
      for (const tenantId of tenantIds) await asTenant(db, { tenantId, actorId: null }, lockInventory);
      await listAges(db);
      await moveAssetsBack(db);
      await moveRecordsBack(db);
      await moveIssuesBack(db);
      await moveEventsBack(db, repairsBegan);
      for (const tenantId of tenantIds) await db.$executeRaw`CALL recount_issues(${tenantId}::uuid)`;
      await db.tenant.updateMany(beginning);
      await db.group.updateMany(beginning);
      await recordPastTotals(db, tenantIds, HISTORY_DAYS);
    },
    { timeout: minutes(5) },
  );
}
