import { type Confidence, type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import type { AffectedSoftware, CapturedRequest } from '@foreshore/shared/schemas/issues';
import { dueDate, type Touched } from '../issues/index.ts';
import { policyOf } from '../policy/index.ts';
import { adoptImported } from './adopt.ts';

/** An issue as it was seen in one place. */
export interface Found {
  assetId: string;
  definitionId: string;
  location: string;
  placeId: string;
  confidence: Confidence;
  evidence: string;
  requests?: CapturedRequest[];
  software?: AffectedSoftware;
  /** In place of the definition's. */
  score?: number;
  sharedKey?: string;
  /** When the observation behind it was made, if that was not just now. */
  seenAt?: Date;
}

const keyOf = ({ assetId, definitionId, location }: Found): string => `${assetId} ${definitionId} ${location}`;

/** A column's new value. What was inferred does not replace what another place still sees directly. */
const unlessConfirmed = (column: Sql): Sql => sql`
  CASE WHEN i.confidence = 'confirmed' AND excluded.confidence <> 'confirmed' AND i.task_id <> excluded.task_id AND EXISTS (
    SELECT FROM sightings WHERE tenant_id = i.tenant_id AND issue_id = i.id AND place_id = i.task_id AND state = 'present')
  THEN i.${column} ELSE excluded.${column} END`;

/**
 * Stores that issues are present, and adds those that are new. Of several sightings of one issue, the last gives its
 * evidence. An old observation that is judged again does not undo a later look that could not tell.
 */
export async function markPresent(db: LockedDb, found: Found[]): Promise<Touched[]> {
  if (found.length === 0) return [];
  await adoptImported(db, found);
  const tenant = sql`${db.tenantId}::uuid`;
  const key = { assetId: 'uuid', definitionId: 'text', location: 'text', placeId: 'uuid', seenAt: 'timestamptz' };
  const issues = rowsOf(uniqueBy(found, keyOf), {
    ...key,
    confidence: 'confidence',
    evidence: 'text',
    requests: 'jsonb',
    software: 'jsonb',
    score: 'float8',
    sharedKey: 'text',
  });
  const places = rowsOf(
    uniqueBy(found, (one) => `${one.placeId} ${keyOf(one)}`),
    key,
  );
  // The last query still sees the table as it was before the insert.
  return db.$queryRaw`
    WITH written AS (
      INSERT INTO issues AS i
        (tenant_id, asset_id, definition_id, location, task_id, confidence, evidence, requests, software, product,
         own_score, score, is_kev, last_seen_at, shared_key, due_at)
      SELECT ${tenant}, "assetId", d.id, location, "placeId", confidence, evidence, coalesce(requests, '[]'),
             software, software ->> 'name', given.score, coalesce(given.score, d.score), d.kev IS NOT NULL, coalesce("seenAt", now()),
             "sharedKey", ${dueDate(await policyOf(db), sql`now()`, sql`coalesce(given.score, d.score)`)}
      FROM ${issues} JOIN definitions d ON d.id = "definitionId"
      ON CONFLICT (tenant_id, asset_id, definition_id, location) DO UPDATE
      SET task_id = ${unlessConfirmed(sql`task_id`)}, confidence = ${unlessConfirmed(sql`confidence`)},
          evidence = ${unlessConfirmed(sql`evidence`)}, requests = ${unlessConfirmed(sql`requests`)},
          software = coalesce(excluded.software, i.software), product = coalesce(excluded.product, i.product),
          own_score = excluded.own_score, shared_key = excluded.shared_key,
          last_seen_at = greatest(i.last_seen_at, excluded.last_seen_at)
      RETURNING id, asset_id, definition_id, location, closed_at, rating_rule_id, score, own_score, is_kev
    ), sighted AS (
      INSERT INTO sightings AS s (tenant_id, issue_id, place_id, state, checked_at)
      SELECT ${tenant}, w.id, "placeId", 'present', coalesce("seenAt", now())
      FROM ${places} JOIN written w ON (w.asset_id, w.definition_id, w.location) = ("assetId", "definitionId", given.location)
      ON CONFLICT (tenant_id, issue_id, place_id) DO UPDATE
      SET state = 'present', reason = NULL, checked_at = excluded.checked_at,
          since = CASE s.state WHEN 'present' THEN s.since ELSE now() END
      WHERE s.state <> 'unknown' OR s.checked_at <= excluded.checked_at
    )
    SELECT w.id, before.id IS NULL AS "isNew" FROM written w JOIN definitions d ON d.id = w.definition_id
    LEFT JOIN LATERAL (SELECT id FROM issues WHERE tenant_id = ${tenant} AND id = w.id OFFSET 0) before ON true
    WHERE before.id IS NULL OR w.closed_at IS NOT NULL
       OR w.rating_rule_id IS NULL AND w.score <> coalesce(w.own_score, d.score) OR w.is_kev <> (d.kev IS NOT NULL)`;
}
