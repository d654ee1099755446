import { pageOfIds, sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import type {
  Completions,
  PortfolioSearchPage,
  SearchHit,
  SearchSummary,
  UnfinishedQuery,
} from '@foreshore/shared/schemas/search';
import { assetCondition } from '../../inventory/assets/filter.ts';
import { assetViews } from '../../inventory/assets/view.ts';
import { asHits, filterFor } from '../../inventory/search/hits.ts';
import { summariseSearch } from '../../inventory/search/summary.ts';
import { completeQuery } from '../../query/complete.ts';
import { inEach } from '../../query/tenants.ts';
import { tenantsFor } from './reach.ts';

const SORT_KEYS = {
  customer: [sql`searched.place`, sql`found.value`],
  value: sql`found.value`,
  type: sql`found.type`,
  createdAt: sql`found.created_at`,
  lastSeenAt: sql`found.last_seen_at`,
};

const searchable = (caller: Identity, only?: string[]): TenantRef[] =>
  tenantsFor(caller, 'view', 'Asset', only).toSorted((one, other) => one.name.localeCompare(other.name));

/** One list of the assets that match a query in all the caller's tenants. */
export async function searchPortfolio(
  { database }: Runtime,
  caller: Identity,
  wanted: PortfolioSearchPage,
): Promise<Page<SearchHit & { tenant: TenantRef }>> {
  const tenants = searchable(caller, wanted.tenantID);
  const tenantIds = tenants.map(({ id }) => id);
  const source = inEach(
    tenantIds,
    (tenantId) =>
      sql`SELECT a.id, a.type, a.value, a.created_at, a.last_seen_at FROM assets a WHERE ${assetCondition({ tenantId }, filterFor(wanted.query))}`,
  );
  const { ids, total } = await systemDb(database).$transaction((db) =>
    pageOfIds(db, { source, id: sql`found.id`, sortKeys: SORT_KEYS, isReadOnce: true }, wanted),
  );
  const owners = await systemDb(database).asset.findMany({
    where: { id: { in: ids } },
    select: { id: true, tenantId: true },
  });
  const byTenant = groupBy(owners, ({ tenantId }) => tenantId);

  const hits = new Map<string, SearchHit & { tenant: TenantRef }>();
  for (const tenant of tenants.filter(({ id }) => byTenant.has(id))) {
    const own = byTenant.get(tenant.id)?.map(({ id }) => id) ?? [];
    const found = await database.inTenant(
      tenant.id,
      async (db) => asHits(db, await assetViews(db, own, wanted.withMeta)),
      caller.id,
    );
    for (const hit of found) hits.set(hit.id, { ...hit, tenant });
  }
  return toPage(
    ids.flatMap((id) => hits.get(id) ?? []),
    wanted,
    total,
  );
}

export const summarisePortfolioSearch = (
  { database }: Runtime,
  caller: Identity,
  { query, tenantID }: Pick<PortfolioSearchPage, 'query' | 'tenantID'>,
): Promise<SearchSummary> => summariseSearch(systemDb(database), searchable(caller, tenantID), query);

export const completePortfolioQuery = (
  { database }: Runtime,
  caller: Identity,
  typed: UnfinishedQuery,
): Promise<Completions> =>
  completeQuery(
    systemDb(database),
    searchable(caller).map(({ id }) => id),
    typed,
  );
