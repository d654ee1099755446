import type { Prisma, TenantDb } from '@foreshore/db';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { countAttempt } from '@foreshore/runtime/limits';
import { conflict } from '@foreshore/shared/errors';
import { OUTSIDE } from '@foreshore/shared/graph';
import { searchLookalikesJob } from '@foreshore/shared/jobs/roots';
import type { LookalikeSearchView } from '@foreshore/shared/schemas/lookalikes';
import { hours } from '@foreshore/shared/time';
import { registrableDomain } from '@foreshore/shared/values/names';

const REQUESTS = { name: 'lookalike-searches', count: 5, window: hours(1) };

/** The rest are due, and take their turn with every other tenant's. */
const STARTED_AT_ONCE = 4;

export const IS_PUBLIC_DOMAIN = { type: 'domain', insideOf: OUTSIDE } as const;

/** The roots whose lookalikes are searched for: verified domains that may be scanned, at least passively. */
export const IS_WATCHED = {
  deletingSince: null,
  asset: { ...IS_PUBLIC_DOMAIN, access: { not: 'none' } },
} satisfies Prisma.RootWhereInput;

/** The registered domains that the tenant's roots lie in, verified or not. None of them is a lookalike. */
export async function ownDomains(db: TenantDb): Promise<string[]> {
  const roots = await db.asset.findMany({
    where: { tenantId: db.tenantId, type: 'domain', isRoot: true },
    select: { value: true },
  });
  return roots.flatMap(({ value }) => registrableDomain(value) ?? []);
}

export async function listSearches(db: TenantDb): Promise<LookalikeSearchView[]> {
  const roots = await db.root.findMany({
    where: { tenantId: db.tenantId, deletingSince: null, asset: IS_PUBLIC_DOMAIN },
    select: { lookalikeSearch: true, asset: { select: { id: true, value: true, access: true } } },
    orderBy: { asset: { value: 'asc' } },
  });
  return roots.map(({ asset: { access, ...root }, lookalikeSearch }) => {
    const { searchedAt = null, tried = 0, unanswered = 0 } = lookalikeSearch ?? {};
    const outcome = unanswered > 0 ? 'partial' : 'searched';
    const state = searchedAt ? outcome : 'waiting';
    return { root, state: access === 'none' ? 'off' : state, searchedAt, tried, unanswered };
  });
}

/** Makes the search of every root due now. Returns how many that is. */
export async function requestSearches(context: TenantContext): Promise<number> {
  const { runtime, tenantId } = context;
  const roots = await inTenant(context, (db) => db.root.findMany({ where: { tenantId, ...IS_WATCHED } }));
  if (roots.length === 0) throw conflict('Verify a root domain and turn its scanning on first.');
  await countAttempt(runtime, REQUESTS, tenantId);
  await inTenant(context, async (db) => {
    const dueAt = new Date();
    const data = roots.map(({ assetId }) => ({ tenantId, rootId: assetId, dueAt }));
    await db.lookalikeSearch.createMany({ data, skipDuplicates: true });
    await db.lookalikeSearch.updateMany({ where: { tenantId }, data: { dueAt } });
  });
  for (const { assetId } of roots.slice(0, STARTED_AT_ONCE))
    await runtime.jobs.enqueue(searchLookalikesJob, { tenantId, rootAssetId: assetId }, { key: assetId });
  return roots.length;
}
