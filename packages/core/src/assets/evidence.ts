import { json, sql, type TenantDb } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import type { DiscoveryMethod } from '@foreshore/shared/graph';
import type { AssetView } from '@foreshore/shared/schemas/assets';

const MAX_EVIDENCE = 20;

/** How much one kind of evidence alone says for a shared owner. These are our judgement, not measured rates. */
const WEIGHTS: Partial<Record<DiscoveryMethod, number>> = {
  whois: 0.8,
  reversewhois: 0.8,
  ssl: 0.7,
  reversenetblocks: 0.7,
  reversens: 0.6,
  ssl2: 0.6,
  reversemx: 0.5,
  reversecname: 0.5,
};
const OTHER_WEIGHT = 0.3;

const WEIGHT = sql`coalesce((${json(WEIGHTS)} ->> l.method)::float, ${OTHER_WEIGHT}::float)`;

/** Evidence that came through a false positive, or that has since gone, counts for half. */
const STRENGTH = sql`${WEIGHT} * CASE WHEN l.gone_at IS NULL AND NOT source.is_false_positive THEN 1 ELSE 0.5 END`;

const FROM_EVIDENCE = sql`
  FROM links l JOIN assets source ON source.tenant_id = l.tenant_id AND source.id = l.from_id
  WHERE l.tenant_id = a.tenant_id AND l.to_id = a.id AND l.relation = 'suggests'`;

/** The confidence of `assets a`. Each kind of evidence counts once, and removes its share of the remaining doubt. */
export const CONFIDENCE = sql`(
  SELECT least(99, round(100 * (1 - exp(coalesce(sum(ln(1 - strength)), 0)))))::int
  FROM (SELECT max(${STRENGTH}) AS strength ${FROM_EVIDENCE} GROUP BY l.method) kinds)`;

type Row = AssetView['evidence'][number] & { assetId: string; confidence: number };

export async function evidenceFor(db: TenantDb, candidateIds: string[]): Promise<Map<string, Row[]>> {
  if (candidateIds.length === 0) return new Map();
  const rows = await db.$queryRaw<Row[]>`
    SELECT a.id AS "assetId", ${CONFIDENCE} AS confidence, found.*
    FROM assets a, LATERAL (
      SELECT l.method, l.detail, l.last_seen_at AS "lastSeenAt", ${STRENGTH} AS strength,
             json_build_object('id', source.id, 'type', source.type, 'value', source.value) AS "from"
      ${FROM_EVIDENCE}
      ORDER BY row_number() OVER (PARTITION BY l.method ORDER BY ${STRENGTH} DESC, source.value) LIMIT ${MAX_EVIDENCE}
    ) found
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${candidateIds}::uuid[])
    ORDER BY found.strength DESC, found.method`;
  return groupBy(rows, ({ assetId }) => assetId);
}
