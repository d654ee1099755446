import type { TenantDb } from '@foreshore/db';
import { trialEndOf } from '../../commerce/index.ts';
import { assetCondition } from '../../inventory/assets/filter.ts';
import { onAssets } from '../../query/compile.ts';
import { readQuery } from '../../query/read.ts';
import { askedOf, issueCondition, IS_SET_ASIDE, removalsOf, wasUnmatchedBy } from '../../triage/issues/index.ts';

interface About {
  asset?: { id: string };
  issue?: { id: string } | null;
}

/** Tells which of some events a query keeps: by their issue, or else their asset. One that has neither is always kept. */
export async function matcherOf(db: TenantDb, query: string, events: About[]): Promise<(event: About) => boolean> {
  if (!query.trim() || events.length === 0) return () => true;
  // Whether an event arrives would give a hidden name away, letter by letter.
  if (await trialEndOf(db)) return ({ asset, issue }) => !asset && !issue;

  const issueIds = events.flatMap(({ issue }) => issue?.id ?? []);
  const assetIds = events.flatMap(({ issue, asset }) => (issue || !asset ? [] : asset.id));
  // Read as for a list of assets, the query would leave out those that are gone, and nobody would hear of their going.
  const ofAssets = onAssets(readQuery(query, 'issues'), { tenant: db.tenantId, isRequired: true });
  const ofSetAside = askedOf(db, { query }, { withFalsePositives: true });
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT i.id FROM issues i WHERE i.id = ANY(${issueIds}::uuid[]) AND ${issueCondition(db, { query })}
    UNION ALL
    SELECT i.id FROM issues i WHERE i.id = ANY(${issueIds}::uuid[]) AND i.tenant_id = ${db.tenantId}::uuid AND ${IS_SET_ASIDE} AND ${ofSetAside}
    UNION ALL
    SELECT e.issue_id FROM (${removalsOf(db, issueIds)}) e WHERE NOT ${wasUnmatchedBy(query)}
    UNION ALL
    SELECT a.id FROM assets a WHERE a.id = ANY(${assetIds}::uuid[]) AND ${assetCondition(db, {})} AND (${ofAssets})`;
  const matched = new Set(rows.map(({ id }) => id));
  return ({ issue, asset }) => {
    const id = issue?.id ?? asset?.id;
    return id === undefined || matched.has(id);
  };
}
