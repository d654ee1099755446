import type { TenantDb } from '@foreshore/db';
import { insideOf } from '@foreshore/ledger/graph';
import { policyOf } from '@foreshore/ledger/policy';
import { Forbidden } from '@foreshore/network';
import type { Access } from '@foreshore/shared/graph';
import { SLICES } from '@foreshore/shared/ports';
import { type KnownFor, UDP_ONLY } from '@foreshore/shared/scanning/known';
import { isTooLarge } from '@foreshore/shared/scanning/range-parts';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { formatEndpoint, parseEndpoint } from '@foreshore/shared/values/addresses';
import { lastSeen } from './last-seen.ts';

/** The ports that the address is taken to listen on. */
export async function knownPorts(db: TenantDb, { asset }: Subject): Promise<number[]> {
  const rows = await db.$queryRaw<{ port: number }[]>`
    SELECT DISTINCT substring(a.value FROM '[0-9]+$')::int AS port
    FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
    WHERE l.tenant_id = ${db.tenantId}::uuid AND l.from_id = ${asset.id}::uuid AND l.relation = 'listensOn' AND l.gone_at IS NULL
    ORDER BY port`;
  return rows.map(({ port }) => port);
}

/** Those among them that answered over UDP alone. */
export async function knownUdpPorts(db: TenantDb, { asset }: Subject): Promise<number[]> {
  const links = await db.link.findMany({
    where: { tenantId: db.tenantId, fromId: asset.id, relation: 'listensOn', detail: UDP_ONLY, goneAt: null },
    select: { to: { select: { value: true } } },
  });
  return links.flatMap(({ to }) => parseEndpoint(to.value)?.port ?? []);
}

export async function knownOfPort(db: TenantDb, { asset }: Subject): Promise<KnownFor<'service'>> {
  const [row] = await db.$queryRaw<{ name: string | null; detail: string | null; wasTls: boolean | null }[]>`
    SELECT p.detail, (
      SELECT a.value FROM links n JOIN assets a ON a.tenant_id = n.tenant_id AND a.id = n.from_id
      WHERE n.tenant_id = p.tenant_id AND n.to_id = p.from_id AND n.relation = 'resolvesTo' AND n.misses = 0
        AND a.access = 'full' AND a.value NOT LIKE '*%'
      ORDER BY length(a.value), a.value LIMIT 1) AS name, (
      SELECT data -> 'isTls' FROM asset_metadata
      WHERE tenant_id = p.tenant_id AND asset_id = p.to_id AND kind = 'port') AS "wasTls"
    FROM links p
    WHERE p.tenant_id = ${db.tenantId}::uuid AND p.to_id = ${asset.id}::uuid AND p.relation = 'listensOn'
    ORDER BY p.last_seen_at DESC LIMIT 1`;
  return { name: row?.name ?? undefined, isUdpOnly: row?.detail === UDP_ONLY, wasTls: row?.wasTls ?? false };
}

/** A port by its value, seen from where the subject is. */
async function portBeside(
  db: TenantDb,
  { asset }: Subject,
  value: string,
): Promise<{ id: string; access: Access } | undefined> {
  const [port] = await db.$queryRaw<{ id: string; access: Access }[]>`
    SELECT id, access FROM assets
    WHERE tenant_id = ${db.tenantId}::uuid AND type = 'port' AND value = ${value} AND inside_of = ${insideOf(db, asset.id)}`;
  return port;
}

/** One server listens on both: SMB takes the same sessions on 445 and, through NetBIOS, on 139. */
const MAIN_PORTS = new Map([[139, 445]]);

export async function knownOfService(db: TenantDb, subject: Subject): Promise<KnownFor<'service'>> {
  const known = await knownOfPort(db, subject);
  const endpoint = parseEndpoint(subject.asset.value);
  const mainPort = endpoint && MAIN_PORTS.get(endpoint.port);
  if (!mainPort) return known;
  const value = formatEndpoint({ ...endpoint, port: mainPort });
  return (await portBeside(db, subject, value))?.access === 'full' ? { ...known, mainPort } : known;
}

/** The name under which a site's port is surveyed, if it demands one. A shared address has no port of the customer's. */
export async function knownOfSitesPort(db: TenantDb, subject: Subject): Promise<KnownFor<'shared-tls-connection'>> {
  if (!parseEndpoint(subject.target)) return {};
  const port = await portBeside(db, subject, subject.target);
  return port ? { name: (await knownOfPort(db, { ...subject, asset: { ...subject.asset, ...port } })).name } : {};
}

/** Anyone can point a name at an address, so a name alone does not put an address under a standing sweep. */
export async function sweptAddresses(db: TenantDb, assetIds: string[]): Promise<string[]> {
  if ((await policyOf(db)).rollingSweep === 'all') return assetIds;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT a.id FROM assets a
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${assetIds}::uuid[])
      AND (a.is_root OR EXISTS (
        SELECT FROM links l JOIN assets owner ON owner.tenant_id = l.tenant_id AND owner.id = l.from_id
        WHERE l.tenant_id = a.tenant_id AND l.to_id = a.id AND l.relation IN ('contains', 'spans')
          AND l.misses = 0 AND owner.access = 'full'))`;
  return rows.map(({ id }) => id);
}

export async function nextSweep(db: TenantDb, subject: Subject): Promise<KnownFor<'rolling-sweep'>> {
  const admitted = await sweptAddresses(db, [subject.asset.id]);
  if (admitted.length === 0) throw new Forbidden('The address is no longer part of the rolling sweep');
  const last = await lastSeen<string>(db, 'rolling-sweep', subject, 'slice');
  return {
    ports: await knownPorts(db, subject),
    slice: SLICES[(SLICES.indexOf(last ?? '') + 1) % SLICES.length] ?? '',
  };
}

export async function addressesInLargeRange(db: TenantDb, { asset }: Subject): Promise<string[]> {
  if (!isTooLarge(asset.value)) return [];
  const rows = await db.$queryRaw<{ value: string }[]>`
    SELECT value FROM assets
    WHERE tenant_id = ${db.tenantId}::uuid AND inside_of = ${insideOf(db, asset.id)}
      AND CASE WHEN type IN ('ipv4', 'ipv6') THEN value::inet <<= ${asset.value}::inet END`;
  return rows.map(({ value }) => value);
}
