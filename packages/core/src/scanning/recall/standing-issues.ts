import { rowsOf, type TenantDb } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import type { StandingIssue } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';

interface Row extends Omit<StandingIssue, 'paths'> {
  place: number;
  start: string;
  urls: string[];
}

export async function standingIssues(db: TenantDb, sites: Site[]): Promise<StandingIssue[][]> {
  const places = sites.map(({ asset, origin, target }, place) => ({
    place,
    assetId: asset.id,
    start: `${origin}/`,
    target,
  }));
  const rows = await db.$queryRaw<Row[]>`
    WITH sites AS (SELECT * FROM ${rowsOf(places, { place: 'int', assetId: 'uuid', start: 'text', target: 'text' })})
    SELECT place, start, definition_id AS "checkId", jsonb_path_query_array(requests, '$[*].requestURL') AS urls, false AS "isOfPort"
    FROM sites JOIN issues ON asset_id = "assetId" AND starts_with(location || '/', start)
    WHERE tenant_id = ${db.tenantId}::uuid AND asset_id = ANY(${places.map(({ assetId }) => assetId)}::uuid[]) AND status NOT IN ('fixed', 'withdrawn')
    UNION ALL
    SELECT place, start, definition_id, '[]', true FROM sites, LATERAL (
      SELECT i.definition_id FROM assets site
      JOIN assets port ON port.tenant_id = site.tenant_id AND port.type = 'port' AND port.value = target AND port.inside_of = site.inside_of
      JOIN issues i ON i.tenant_id = port.tenant_id AND i.asset_id = port.id
      WHERE site.tenant_id = ${db.tenantId}::uuid AND site.id = "assetId" AND i.definition_id LIKE '%-no-auth'
        AND i.status IN ('open', 'accepted') OFFSET 0) opened`;
  const byPlace = groupBy(rows, ({ place }) => place);
  return places.map(({ place }) =>
    (byPlace.get(place) ?? []).map(({ start, checkId, urls, isOfPort }) => ({
      checkId,
      paths: urls.filter((url) => url.startsWith(start)).map((url) => url.slice(start.length - 1)),
      isOfPort,
    })),
  );
}
