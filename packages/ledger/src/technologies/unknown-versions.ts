import { type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import type { TechCategory } from '@foreshore/shared/schemas/technologies';
import { reconcileTouched } from '../issues/index.ts';
import { type Found, IS_LIVE, markPresent, markWhere } from '../sightings/index.ts';
import { VERSION_UNKNOWN } from '../vulnerabilities/index.ts';
import { SIGHTED } from './joins.ts';

/** While one of these is still to run on an address, a version may yet turn up there. */
const MAY_FIND_VERSIONS = ['common-ports', 'service', 'home-page', 'product-versions', 'site-paths'];

const TOLD_ELSEWHERE = { state: 'withdrawn', reason: 'Another service of this host speaks for the product.' } as const;

/** An address has one of each such product, however many names lead to it. It can have many of the others, such as wikis. */
const ONE_TO_AN_ADDRESS: TechCategory[] = ['edge', 'device', 'proxy', 'mail', 'infrastructure'];

/**
 * One host shows a product on several ports, and under several names. A version outranks none, a site outranks a port, and
 * among those that show the same range, or none, one stands for the rest.
 */
const IS_TOLD_ELSEWHERE = sql`EXISTS (
  SELECT FROM technologies ot
  JOIN builds ob ON ob.tenant_id = ot.tenant_id AND ob.technology_id = ot.id
  JOIN technology_sightings o ON o.tenant_id = ob.tenant_id AND o.build_id = ob.id
  JOIN tasks ok ON ok.tenant_id = o.tenant_id AND ok.id = o.task_id
  WHERE ot.tenant_id = t.tenant_id AND ot.name = t.name AND ok.address = k.address AND NOT o.is_hidden
    AND (k.target = '' OR ok.target = '' OR t.categories && ${ONE_TO_AN_ADDRESS}::text[])
    AND CASE WHEN ot.version = t.version THEN (ok.target = '', o.asset_id) < (k.target = '', s.asset_id) ELSE t.version = '' END)`;

const IS_PENDING = sql`EXISTS (
  SELECT FROM tasks p WHERE p.tenant_id = k.tenant_id AND p.lane = k.lane AND p.due_at IS NOT NULL
    AND p.address = k.address AND p.probe = ANY(${MAY_FIND_VERSIONS}::text[]))`;

/** Raises `version-unknown` for the sightings `s`, of tasks `k`, that meet a condition. */
export async function raiseUnknownVersions(db: LockedDb, condition: Sql): Promise<void> {
  const rows = await db.$queryRaw<(Found & { isToldElsewhere: boolean })[]>`
    SELECT s.asset_id AS "assetId", m.definition_id AS "definitionId", m.location, s.task_id AS "placeId", m.confidence, m.score,
           s.evidence || E'\n' || m.reason AS evidence, s.last_seen_at AS "seenAt", ${IS_TOLD_ELSEWHERE} AS "isToldElsewhere",
           json_build_object('name', t.name, 'version', t.version, 'fixedIn', NULL) AS software
    FROM ${SIGHTED} JOIN tasks k ON k.tenant_id = s.tenant_id AND k.id = s.task_id
    JOIN build_matches m ON m.tenant_id = b.tenant_id AND m.build_id = b.id AND m.definition_id = ${VERSION_UNKNOWN}
    WHERE s.tenant_id = ${db.tenantId}::uuid AND NOT s.is_hidden AND NOT s.is_superseded AND (${condition}) AND NOT ${IS_PENDING}
    ORDER BY length(s.evidence), s.task_id`;
  const touched = await markPresent(
    db,
    rows.filter(({ isToldElsewhere }) => !isToldElsewhere),
  );
  const told = rows.filter(({ isToldElsewhere }) => isToldElsewhere);
  if (told.length > 0) {
    const given = rowsOf(told, { placeId: 'uuid', location: 'text' });
    const isTheirs = sql`i.definition_id = ${VERSION_UNKNOWN} AND (s.place_id, i.location) IN (SELECT * FROM ${given})`;
    touched.push(...(await markWhere(db, sql`${isTheirs} AND ${IS_LIVE}`, TOLD_ELSEWHERE)));
  }
  await reconcileTouched(db, touched);
}

/** The same, on the addresses where tasks have just ended. Their follow-on work must have been planned. */
export async function raiseUnknownVersionsAfter(
  db: LockedDb,
  tasks: { probe: string; address: string | null }[],
): Promise<void> {
  const addresses = unique(tasks.flatMap(({ probe, address }) => (MAY_FIND_VERSIONS.includes(probe) && address) || []));
  if (addresses.length > 0) await raiseUnknownVersions(db, sql`k.address = ANY(${addresses}::text[])`);
}
