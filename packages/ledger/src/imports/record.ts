import { type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { unique, uniqueBy } from '@foreshore/shared/collections';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { dueDate, type Touched } from '../issues/index.ts';
import { policyOf } from '../policy/index.ts';
import { IS_LIVE } from '../sightings/index.ts';
import type { Reported } from './plan.ts';

/** An asset with no id is one that is seen from outside. With no score, the definition's holds. */
type Placed = Omit<Reported, 'score'> & { score?: number; asset: AssetKey & { id?: string } };

async function publish(db: LockedDb, findings: Placed[]): Promise<void> {
  const definitions = findings.flatMap(({ definition }) => definition ?? []);
  const cves = unique(findings.map(({ definitionId }) => definitionId)).filter((id) => id.startsWith('CVE-'));
  if (cves.length > 0) await db.$executeRaw`SELECT publish_reported_cves(${cves}::text[])`;
  const given = rowsOf(
    uniqueBy(definitions, ({ id }) => id),
    {
      id: 'text',
      type: 'issue_type',
      group: 'text',
      name: 'text',
      description: 'text',
      solution: 'text',
      references: 'text[]',
      score: 'float8',
      cwes: 'int[]',
    },
  );
  await db.$executeRaw`
    INSERT INTO definitions (tenant_id, id, type, "group", name, description, solution, "references", score, cwes)
    SELECT ${db.tenantId}::uuid, id, type, "group", name, description, solution, "references", score, cwes FROM ${given}
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, description = excluded.description, solution = excluded.solution,
        "references" = excluded."references", score = excluded.score, cwes = excluded.cwes`;
}

/** A column's new value. Our own scanner's word stands while it sees the issue, and otherwise the latest source's. */
const unlessScanned = (column: Sql): Sql => sql`
  CASE WHEN i.last_seen_at > excluded.last_seen_at OR EXISTS (
    SELECT FROM sightings s WHERE s.tenant_id = i.tenant_id AND s.issue_id = i.id AND s.source IS NULL AND ${IS_LIVE})
  THEN i.${column} ELSE excluded.${column} END`;

/**
 * Stores findings as present, on assets that exist. A CVE has the feeds' score if they give one. Returns the issue of
 * each place, for the caller to reconcile.
 */
export async function recordReported(db: LockedDb, findings: Placed[]): Promise<(Touched & { placeId: string })[]> {
  if (findings.length === 0) return [];
  await publish(db, findings);
  const tenant = sql`${db.tenantId}::uuid`;
  const given = rowsOf(
    findings.map((finding) => ({ ...finding.asset, ...finding, assetId: finding.asset.id })),
    {
      source: 'text',
      placeId: 'uuid',
      target: 'jsonb',
      assetId: 'uuid',
      type: 'asset_type',
      value: 'text',
      definitionId: 'text',
      location: 'text',
      score: 'float8',
      confidence: 'confidence',
      evidence: 'text',
      seenAt: 'timestamptz',
    },
  );
  // The last query still sees the table as it was before the insert.
  return db.$queryRaw`
    WITH found AS MATERIALIZED (
      SELECT given.*, coalesce("assetId", (
        SELECT id FROM assets WHERE tenant_id = ${tenant} AND value = given.value AND type = given.type AND inside_of = ${OUTSIDE}::uuid
      )) AS asset_id FROM ${given}
    ), written AS (
      INSERT INTO issues AS i
        (tenant_id, asset_id, definition_id, location, confidence, evidence, own_score, score, is_kev, last_seen_at, due_at)
      SELECT DISTINCT ON (asset_id, d.id, location)
             ${tenant}, asset_id, d.id, location, confidence, evidence, own.score, coalesce(own.score, d.score), d.kev IS NOT NULL, "seenAt",
             ${dueDate(await policyOf(db), sql`now()`, sql`coalesce(own.score, d.score)`)}
      FROM found JOIN definitions d ON d.id = "definitionId",
        LATERAL (SELECT CASE WHEN d.score_version IS NULL THEN found.score END AS score) own
      ORDER BY asset_id, d.id, location, found.score DESC, "placeId"
      ON CONFLICT (tenant_id, asset_id, definition_id, location) DO UPDATE
      SET confidence = ${unlessScanned(sql`confidence`)}, evidence = ${unlessScanned(sql`evidence`)},
          own_score = ${unlessScanned(sql`own_score`)}, last_seen_at = greatest(i.last_seen_at, excluded.last_seen_at)
      RETURNING id, asset_id, definition_id AS "definitionId", location
    ), sighted AS (
      INSERT INTO sightings AS s (tenant_id, issue_id, place_id, state, checked_at, source, target, evidence)
      SELECT ${tenant}, id, "placeId", 'present', "seenAt", source, target, evidence
      FROM found JOIN written USING (asset_id, "definitionId", location)
      ON CONFLICT (tenant_id, issue_id, place_id) DO UPDATE
      SET state = 'present', reason = NULL, checked_at = greatest(s.checked_at, excluded.checked_at),
          since = CASE s.state WHEN 'present' THEN s.since ELSE now() END, source = excluded.source,
          target = CASE WHEN s.checked_at > excluded.checked_at THEN s.target ELSE excluded.target END,
          evidence = CASE WHEN s.checked_at > excluded.checked_at THEN s.evidence ELSE excluded.evidence END
    )
    SELECT id, "placeId", (SELECT true FROM issues WHERE tenant_id = ${tenant} AND id = written.id) IS NULL AS "isNew"
    FROM found JOIN written USING (asset_id, "definitionId", location)`;
}

/** Their source has looked again and not found them. A look from before the last sighting changes nothing. */
export function endReported(db: LockedDb, looks: { placeId: string; at: Date }[], reason: string): Promise<Touched[]> {
  return db.$queryRaw`
    UPDATE sightings s SET state = 'absent', reason = ${reason}, since = now(), checked_at = at
    FROM ${rowsOf(looks, { placeId: 'uuid', at: 'timestamptz' })}
    WHERE s.tenant_id = ${db.tenantId}::uuid AND s.place_id = "placeId" AND s.source IS NOT NULL AND ${IS_LIVE} AND s.checked_at <= at
    RETURNING s.issue_id AS id, false AS "isNew"`;
}

/** Takes back the imported `sightings s` that meet a condition. That is no fix. */
export function withdrawReported(db: LockedDb, where: Sql, reason: string): Promise<Touched[]> {
  return db.$queryRaw`
    UPDATE sightings s SET state = 'withdrawn', reason = ${reason}, since = now()
    WHERE s.tenant_id = ${db.tenantId}::uuid AND s.source IS NOT NULL AND s.state <> 'withdrawn' AND (${where})
    RETURNING s.issue_id AS id, false AS "isNew"`;
}
