import { type LockedDb, sql, type Sql } from '@foreshore/db';
import { chunks } from '@foreshore/shared/collections';
import type { Touched } from '../issues/index.ts';
import { type Found, IS_BY_TEMPLATE, markPresent, markWhere, type NotPresent } from '../sightings/index.ts';
import { PATCH_LEVEL_UNKNOWN, VERSION_UNKNOWN } from '../vulnerabilities/index.ts';
import { SIGHTED_MATCHES } from './joins.ts';

/**
 * Marks as present the issues of the technologies `s` and their matches `m` that meet a condition. The surest gives the
 * evidence. An unknown version is left to `raiseUnknownVersions`.
 */
export async function markMatched(db: LockedDb, condition: Sql): Promise<Touched[]> {
  const found = await db.$queryRaw<Found[]>`
    SELECT s.asset_id AS "assetId", m.definition_id AS "definitionId", m.location, s.task_id AS "placeId", m.confidence, m.score,
           s.evidence || E'\n' || m.reason AS evidence, s.last_seen_at AS "seenAt",
           jsonb_build_object('name', t.name, 'version', t.version, 'fixedIn', m.fixed_in)
             || CASE WHEN s.stated_until IS NULL THEN '{}' ELSE '{"isStated": true}' END::jsonb AS software
    FROM ${SIGHTED_MATCHES}
    JOIN builds b ON b.tenant_id = s.tenant_id AND b.id = s.build_id
    JOIN technologies t ON t.tenant_id = s.tenant_id AND t.id = b.technology_id
    WHERE s.tenant_id = ${db.tenantId}::uuid AND NOT s.is_hidden AND NOT s.is_superseded AND NOT m.is_held
      AND m.definition_id <> ${VERSION_UNKNOWN} AND (${condition})
    ORDER BY m.confidence DESC, t.version DESC, s.task_id DESC`;
  const touched: Touched[][] = [];
  for (const part of chunks(found, 10_000)) touched.push(await markPresent(db, part));
  return touched.flat();
}

/** On `sightings s` and `issues i`: the place has a technology `seen` that gives rise to the issue, and meets a condition. */
export const isMatched = (condition: Sql = sql`true`): Sql => sql`EXISTS (
  SELECT FROM technology_sightings seen JOIN build_matches m ON m.tenant_id = seen.tenant_id AND m.build_id = seen.build_id
  WHERE seen.tenant_id = s.tenant_id AND seen.task_id = s.place_id AND m.definition_id = i.definition_id
    AND m.location = i.location AND NOT seen.is_superseded AND ${condition})`;

const IS_COVERED = sql`EXISTS (
  SELECT FROM technology_sightings seen JOIN build_matches m ON m.tenant_id = seen.tenant_id AND m.build_id = seen.build_id
  WHERE seen.tenant_id = s.tenant_id AND seen.task_id = s.place_id AND m.definition_id = ${PATCH_LEVEL_UNKNOWN}
    AND i.definition_id = ANY(m.covers))`;
const COVERED = 'Only the hidden patch level can tell, and one issue now lists all such CVEs of this package.';

/** Ends those sightings of software's issues that meet a condition, and for which the place no longer has a match. */
export const markUnmatched = (db: LockedDb, condition: Sql, { state, reason }: NotPresent): Promise<Touched[]> =>
  markWhere(db, sql`i.software IS NOT NULL AND (${condition}) AND NOT ${isMatched()} AND NOT ${IS_BY_TEMPLATE}`, {
    state: sql`CASE WHEN ${IS_COVERED} THEN 'withdrawn' ELSE ${state}::text END`,
    reason: sql`CASE WHEN ${IS_COVERED} THEN ${COVERED}::text ELSE ${reason}::text END`,
  });
