import { sql, type Sql, type Transaction } from '@foreshore/db';
import { placeInRange, type Setting, type Surroundings } from '@foreshore/ledger/vulnerabilities';
import { CATALOGUE } from '@foreshore/scanner/technologies';
import { groupBy } from '@foreshore/shared/collections';
import type { Exposure } from '@foreshore/shared/schemas/portfolio';
import type { NamedProduct } from '@foreshore/shared/software/products';
import type { Question } from './question.ts';

/** One row of an answer. A clear one says why an asset that runs the product is not affected. */
export interface Match extends Pick<Exposure, 'asset' | 'detail'> {
  tenantId: string;
  verdict: Exposure['verdict'] | 'clear';
  /** The product that it is about, if it is about one. */
  name?: string;
  /** When a scan last saw what `detail` says. */
  seenAt?: Date | null;
  /** The tasks that would look at it again. */
  taskIds?: string[];
}

export interface Installed extends Omit<Match, 'verdict' | 'detail'> {
  name: string;
  /** Empty when it is not known, or has become hidden. */
  version: string;
  buildId: string;
  setting: Setting & Surroundings;
}

/** The tenants to search, and the products that can be recognised in them. */
export interface Search {
  db: Transaction;
  tenantIds: string[];
  known: NamedProduct[];
}

export const ASSET = sql`json_build_object('id', a.id, 'type', a.type, 'value', a.value)`;
export const IN_INVENTORY = sql`a.standing = 'inventory' AND a.is_exposed AND NOT a.is_false_positive`;

/** Knows the catalogue, and whatever else the feeds' fingerprints have named in these tenants. */
export async function searchOf(db: Transaction, tenantIds: string[]): Promise<Search> {
  const seen = await db.$queryRaw<NamedProduct[]>`
    SELECT DISTINCT name, array_remove(ARRAY[substring(cpe FROM 3)], NULL) AS cpes FROM technologies
    WHERE tenant_id = ANY(${tenantIds}::uuid[]) ORDER BY 1`;
  const known = Array.from(
    groupBy([...CATALOGUE, ...seen], ({ name }) => name),
    ([name, alike]) => ({ name, cpes: alike.flatMap(({ cpes }) => cpes) }),
  );
  return { db, tenantIds, known };
}

export function installations({ db, tenantIds }: Search, names: string[]): Promise<Installed[]> {
  return db.$queryRaw`
    SELECT a.tenant_id AS "tenantId", ${ASSET} AS asset, t.name, CASE WHEN s.is_hidden THEN '' ELSE t.version END AS version,
           b.id AS "buildId", b.setting, s.last_seen_at AS "seenAt", ARRAY[s.task_id::text] AS "taskIds"
    FROM technologies t
    JOIN builds b ON b.tenant_id = t.tenant_id AND b.technology_id = t.id
    JOIN technology_sightings s ON s.tenant_id = b.tenant_id AND s.build_id = b.id
    JOIN assets a ON a.tenant_id = s.tenant_id AND a.id = s.asset_id
    WHERE t.tenant_id = ANY(${tenantIds}::uuid[]) AND ${IN_INVENTORY} AND t.name = ANY(${names}::text[]) AND NOT s.is_superseded`;
}

/** A row whose detail is the product and its version, and then `remark`. */
export const matchOf = (
  { tenantId, asset, seenAt, taskIds, name, version }: Installed,
  verdict: Match['verdict'],
  remark = '',
): Match => ({ tenantId, asset, seenAt, taskIds, name, verdict, detail: `${name} ${version}`.trim() + remark });

export const unversioned = (installed: Installed): Match =>
  matchOf(
    installed,
    'versionUnknown',
    installed.version ? ', which may or may not be among those versions' : ', with its version hidden',
  );

/** The condition is on a port `assets a` and its `asset_metadata m`. */
function openPorts({ db, tenantIds }: Search, condition: Sql): Promise<Match[]> {
  return db.$queryRaw`
    SELECT a.tenant_id AS "tenantId", ${ASSET} AS asset, 'affected' AS verdict, concat_ws(': ', 'Open', m.data ->> 'service') AS detail,
           looks.*
    FROM assets a LEFT JOIN asset_metadata m ON m.tenant_id = a.tenant_id AND m.asset_id = a.id AND m.kind = 'port',
      LATERAL (
        SELECT max(observed_at) AS "seenAt", coalesce(array_agg(id::text), '{}') AS "taskIds" FROM tasks
        WHERE tenant_id = a.tenant_id AND asset_id = a.id AND probe IN ('service', 'udp-service')) looks
    WHERE a.tenant_id = ANY(${tenantIds}::uuid[]) AND a.type = 'port' AND ${IN_INVENTORY} AND ${condition}`;
}

/** A port is one asset for both transports. Its metadata says `udp` only when it does not answer over TCP too. */
const ANSWERS_OVER = {
  tcp: sql`m.data ->> 'protocol' IS DISTINCT FROM 'udp'`,
  udp: sql`NOT EXISTS (
    SELECT FROM tasks t JOIN observations o ON o.tenant_id = t.tenant_id AND o.task_id = t.id
    WHERE t.tenant_id = a.tenant_id AND t.asset_id = a.id AND t.probe = 'udp-service' AND o.data -> 'answer' = 'null')`,
};

async function bySoftware(
  search: Search,
  { products, service, range }: Question & { kind: 'software' },
): Promise<Match[]> {
  const running = (await installations(search, products)).map((installed) => {
    const position = range ? placeInRange(installed.version, range) : 'inside';
    if (position === 'unknown') return unversioned(installed);
    if (position === 'inside') return matchOf(installed, 'affected');
    return matchOf(installed, 'clear', ', which is outside those versions');
  });
  if (!service) return running;
  const listed = new Set(running.map(({ asset }) => asset?.id));
  const speaking = await openPorts(search, sql`${service} IN (m.data ->> 'service', m.data ->> 'application')`);
  return [...running, ...speaking.filter(({ asset }) => !listed.has(asset?.id))];
}

/** Where the last scans saw a product, a service or a port. */
export function matchesFor(search: Search, question: Exclude<Question, { kind: 'cves' }>): Promise<Match[]> {
  if (question.kind === 'software') return bySoftware(search, question);
  const isAsked = sql`split_part(a.value, ':', -1) = ANY(${question.ports.map(String)}::text[])`;
  return openPorts(search, question.transport ? sql`${isAsked} AND ${ANSWERS_OVER[question.transport]}` : isAsked);
}

/** A row for each tenant, for a reason that keeps all of them from being clear. */
export const nobodyChecked = ({ tenantIds }: Search, detail: string): Match[] =>
  tenantIds.map((tenantId) => ({ tenantId, asset: null, verdict: 'notChecked', detail }));
