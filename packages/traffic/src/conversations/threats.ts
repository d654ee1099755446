import { lockInventory, rowsOf, sql, type Sql, type TenantDb } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { OUTSIDE } from '@foreshore/shared/graph';
import { ago, days } from '@foreshore/shared/time';
import { ADDRESSES, IS_OWN } from './own-addresses.ts';
import { columnOf, type HourlyRecord } from './tally.ts';

/** A listed network that scans an address all day is news once a day. */
const TELL_AGAIN_AFTER = days(1);
const PEERS_TOLD = 5;

interface Threat {
  local: string;
  remote: string;
  indicator: string;
  lastAt: Date;
}

/** On `traffic_records r`: the tenant's, but for those of a file that is still being read. */
export const isShown = ({ tenantId }: TenantDb): Sql => sql`r.tenant_id = ${tenantId}::uuid
  AND r.source_id <> ALL(ARRAY(SELECT id FROM traffic_sources WHERE tenant_id = ${tenantId}::uuid AND is_reading))`;

/** An indicator holds for all traffic before it expires, also for what came before it was published. */
const threatsAmong = (db: TenantDb, records: Sql): Promise<Threat[]> => db.$queryRaw`
  SELECT host(local_ip) AS local, host(remote_ip) AS remote, i.id::text AS indicator, least(last_at, i.expires_at) AS "lastAt"
  FROM (SELECT local_ip, remote_ip, min(first_at) AS first_at, max(last_at) AS last_at FROM ${records} GROUP BY 1, 2) peers,
    LATERAL (SELECT id, expires_at FROM indicators WHERE range >>= remote_ip AND expires_at >= first_at OFFSET 0) i`;

const given = (threats: Threat[]): Sql =>
  rowsOf(threats, { local: 'inet', remote: 'inet', indicator: 'bigint', lastAt: 'timestamptz' });

/** One event for each address and kind of threat that has new peers, and has had none lately. */
async function tellOfNew(db: TenantDb, threats: Threat[]): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  const name = sql`coalesce(i.malware_printable, i.source)`;
  const news = await db.$queryRaw<{ assetId: string | null; address: string; threat: string; peers: string[] }[]>`
    WITH found AS (
      SELECT local, ${name} AS threat, (array_agg(DISTINCT host(remote)))[1:${PEERS_TOLD}::int] AS peers
      FROM ${given(threats)} JOIN indicators i ON i.id = indicator
      WHERE NOT EXISTS (SELECT FROM traffic_threats WHERE tenant_id = ${tenant} AND remote_ip = remote AND local_ip = local)
        AND (local, ${name}) NOT IN (
          SELECT local_ip, ${name} FROM traffic_threats JOIN indicators i ON i.id = indicator_id
          WHERE tenant_id = ${tenant} AND created_at > ${ago(TELL_AGAIN_AFTER)})
      GROUP BY 1, 2)
    SELECT (SELECT id FROM assets a WHERE tenant_id = ${tenant} AND value = host(local) AND ${IS_OWN}) AS "assetId",
           host(local) AS address, threat, peers
    FROM found ORDER BY local, threat`;
  await recordEvents(
    db,
    news.map(({ assetId, ...data }) => ({ action: 'malicious-traffic', assetId: assetId ?? undefined, data })),
  );
}

async function flagAssets(db: TenantDb): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    WITH hit AS (SELECT local_ip, max(last_at) AS at FROM traffic_threats WHERE tenant_id = ${tenant} GROUP BY 1),
    wanted AS (
      SELECT id, max(at) AS at FROM (
        SELECT a.id, at FROM hit JOIN assets a ON a.tenant_id = ${tenant} AND a.value = host(local_ip) AND a.inside_of = ${OUTSIDE}::uuid
        UNION ALL SELECT a.id, at FROM assets a JOIN hit ON local_ip <<= ${ADDRESSES}
        WHERE a.tenant_id = ${tenant} AND a.type = 'cidr' AND a.inside_of = ${OUTSIDE}::uuid
        UNION ALL SELECT id, NULL FROM assets WHERE tenant_id = ${tenant} AND malicious_hit_at IS NOT NULL) found
      GROUP BY id)
    UPDATE assets a SET malicious_hit_at = at FROM wanted
    WHERE a.tenant_id = ${tenant} AND a.id = wanted.id AND a.malicious_hit_at IS DISTINCT FROM at`;
}

async function addThreats(db: TenantDb, threats: Threat[]): Promise<void> {
  if (threats.length === 0) return;
  await lockInventory(db);
  await tellOfNew(db, threats);
  await db.$executeRaw`
    INSERT INTO traffic_threats AS t (tenant_id, local_ip, remote_ip, indicator_id, last_at)
    SELECT ${db.tenantId}::uuid, local, remote, indicator, "lastAt" FROM ${given(threats)}
    ON CONFLICT ON CONSTRAINT traffic_threats_pkey DO UPDATE SET last_at = excluded.last_at WHERE excluded.last_at > t.last_at`;
  await flagAssets(db);
}

/** Matches records that have just been written. */
export async function markRecords(db: TenantDb, records: HourlyRecord[]): Promise<void> {
  if (records.length === 0) return;
  const column = (name: keyof HourlyRecord): Sql => columnOf(records, name);
  const rows = sql`(
    SELECT local_ip, remote_ip, to_timestamp(first / 1000) AS first_at, to_timestamp(last / 1000) AS last_at
    FROM unnest(${column('localIp')}::inet[], ${column('remoteIp')}::inet[], ${column('firstAt')}::float8[],
                ${column('lastAt')}::float8[]) AS given(local_ip, remote_ip, first, last)) r`;
  await addThreats(db, await threatsAmong(db, rows));
}

export async function markSource(db: TenantDb, sourceId: string): Promise<void> {
  const rows = sql`traffic_records WHERE tenant_id = ${db.tenantId}::uuid AND source_id = ${sourceId}::uuid`;
  await addThreats(db, await threatsAmong(db, rows));
}

/** Matches all of the tenant's traffic, and drops the marks whose traffic or indicator is gone. */
export async function markAllTraffic(db: TenantDb): Promise<void> {
  const held = await db.$queryRaw<Threat[]>`
    SELECT host(local_ip) AS local, host(remote_ip) AS remote, indicator_id::text AS indicator, last_at AS "lastAt"
    FROM traffic_threats WHERE tenant_id = ${db.tenantId}::uuid`;
  const found = await threatsAmong(db, sql`traffic_records r WHERE ${isShown(db)}`);
  await addThreats(db, found);

  // Only marks from before the search can be judged by it, since flows keep arriving.
  const keyOf = ({ local, remote, indicator }: Threat): string => `${local} ${remote} ${indicator}`;
  const current = new Set(found.map(keyOf));
  const gone = held.filter((threat) => !current.has(keyOf(threat)));
  if (gone.length === 0) return;
  await lockInventory(db);
  await db.$executeRaw`
    DELETE FROM traffic_threats USING ${given(gone)}
    WHERE tenant_id = ${db.tenantId}::uuid AND remote_ip = remote AND local_ip = local AND indicator_id = indicator`;
  await flagAssets(db);
}
