import { type LockedDb, rowsOf, sql } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import type { AssetKey } from '@foreshore/shared/graph';
import { neighboursOf, type Target } from './same-host.ts';

interface IssueKey {
  assetId: string;
  definitionId: string;
}

/** An issue that only imports have reported, near the asset on which the scanner is about to raise the same CVE. */
type Pair = IssueKey & AssetKey & { issueId: string; formerAssetId: string; target: Target };

const keyOf = ({ assetId, definitionId }: IssueKey): string => `${assetId} ${definitionId}`;

/**
 * An import may have put a CVE on a name that the scanner now finds on the port behind it, or the other way round. The
 * issue moves to the scanner's asset, with its history and decisions, so that no second one is raised.
 */
export async function adoptImported(db: LockedDb, found: IssueKey[]): Promise<void> {
  const cves = found.filter(({ definitionId }) => definitionId.startsWith('CVE-'));
  if (cves.length === 0) return;
  const tenant = sql`${db.tenantId}::uuid`;
  const anyImported = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM sightings WHERE tenant_id = ${tenant} AND source IS NOT NULL ORDER BY source LIMIT 1`;
  if (anyImported.length === 0) return;

  const pairs = await db.$queryRaw<Pair[]>`
    WITH fresh AS MATERIALIZED (
      SELECT "assetId", array_agg("definitionId") AS cves FROM ${rowsOf(cves, { assetId: 'uuid', definitionId: 'text' })}
      WHERE NOT EXISTS (SELECT FROM issues WHERE tenant_id = ${tenant} AND asset_id = "assetId" AND definition_id = "definitionId")
      GROUP BY 1
    )
    SELECT "assetId", a.type, a.value, i.definition_id AS "definitionId", i.id AS "issueId", i.asset_id AS "formerAssetId", s.target
    FROM fresh JOIN assets a ON a.tenant_id = ${tenant} AND a.id = "assetId", LATERAL (
      SELECT from_id AS id FROM links WHERE tenant_id = ${tenant} AND to_id = a.id AND relation = 'listensOn'
      UNION SELECT to_id FROM links WHERE tenant_id = ${tenant} AND from_id = a.id AND relation = 'resolvesTo'
    ) address, LATERAL (
      SELECT address.id
      UNION SELECT from_id FROM links WHERE tenant_id = ${tenant} AND to_id = address.id AND relation = 'resolvesTo'
      UNION SELECT to_id FROM links WHERE tenant_id = ${tenant} AND from_id = address.id AND relation = 'listensOn'
    ) near
    JOIN issues i ON i.tenant_id = ${tenant} AND i.asset_id = near.id AND i.task_id IS NULL
    JOIN sightings s ON s.tenant_id = ${tenant} AND s.issue_id = i.id AND s.source IS NOT NULL
    WHERE i.definition_id = ANY(cves) ORDER BY a.value, i.id`;
  if (pairs.length === 0) return;

  const neighbours = await neighboursOf(
    db,
    pairs.map(({ target }) => target),
  );
  const sameAs = neighbours.among(uniqueBy(pairs, keyOf));
  const raised = new Set(cves.map(keyOf));
  const moves = pairs.filter(
    ({ target, assetId, formerAssetId, definitionId }) =>
      sameAs(target, definitionId)?.assetId === assetId && !raised.has(keyOf({ assetId: formerAssetId, definitionId })),
  );
  const given = rowsOf(
    uniqueBy(uniqueBy(moves, keyOf), ({ issueId }) => issueId),
    { issueId: 'uuid', assetId: 'uuid' },
  );
  await db.$executeRaw`UPDATE issues i SET asset_id = "assetId" FROM ${given} WHERE i.tenant_id = ${tenant} AND i.id = "issueId"`;
}
