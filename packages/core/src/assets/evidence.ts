import { sql, type TenantDb } from '@foreshore/db';
import { weighEvidence } from '@foreshore/shared/candidates';
import { groupBy } from '@foreshore/shared/collections';
import type { AssetView } from '@foreshore/shared/schemas/assets';

const MAX_OF_A_KIND = 5;

/** For sorting `assets a`: the confidence that was stored with its latest evidence. */
export const CONFIDENCE = sql`coalesce((
  SELECT (m.data ->> 'confidence')::int FROM asset_metadata m
  WHERE m.tenant_id = a.tenant_id AND m.asset_id = a.id AND m.kind = 'candidate'), 0)`;

type Weighed = Pick<AssetView, 'confidence' | 'evidence'>;

/** The links that suggest each candidate, and the confidence that those give which are not gone. */
export async function evidenceFor(db: TenantDb, candidateIds: string[]): Promise<Map<string, Weighed>> {
  if (candidateIds.length === 0) return new Map();
  const rows = await db.$queryRaw<(AssetView['evidence'][number] & { assetId: string })[]>`
    SELECT * FROM (
      SELECT l.to_id AS "assetId", l.method, l.detail, l.last_seen_at AS "lastSeenAt", l.gone_at IS NOT NULL AS "isGone",
             json_build_object('id', a.id, 'type', a.type, 'value', a.value) AS "from",
             row_number() OVER (PARTITION BY l.to_id, l.method ORDER BY l.gone_at DESC, a.value) AS place
      FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.from_id
      WHERE l.tenant_id = ${db.tenantId}::uuid AND l.to_id = ANY(${candidateIds}::uuid[]) AND l.relation = 'suggests'
    ) ranked WHERE place <= ${MAX_OF_A_KIND} ORDER BY method, place`;

  const weigh = (links: AssetView['evidence']): number =>
    weighEvidence(links.filter(({ isGone }) => !isGone)).confidence;
  return new Map(
    Array.from(
      groupBy(rows, ({ assetId }) => assetId),
      ([id, links]) => [
        id,
        { confidence: weigh(links), evidence: links.toSorted((one, other) => weigh([other]) - weigh([one])) },
      ],
    ),
  );
}
