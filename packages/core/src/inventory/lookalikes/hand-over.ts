import { domainToUnicode } from 'node:url';
import type { LockedDb } from '@foreshore/db';
import { groupBy, uniqueBy } from '@foreshore/shared/collections';
import { registrableDomain } from '@foreshore/shared/values/names';
import { variantsOf } from '../../scanning/lookalikes/variants.ts';
import { IS_PUBLIC_DOMAIN } from './searches.ts';

/**
 * A lookalike is deleted with the root that found it. Call this first: each one that also resembles a verified root
 * that stays goes to that root, and so keeps its dismissal.
 */
export async function handOverLookalikes(db: LockedDb, leavingRootIds: string[]): Promise<void> {
  const { tenantId } = db;
  const found = await db.lookalike.findMany({ where: { tenantId, rootId: { in: leavingRootIds } } });
  if (found.length === 0) return;
  const roots = await db.root.findMany({
    where: { tenantId, assetId: { notIn: leavingRootIds }, verifiedAt: { not: null }, asset: IS_PUBLIC_DOMAIN },
    select: { asset: { select: { id: true, value: true } } },
    // The roots that are scanned come first, since only they are searched for again.
    orderBy: [{ asset: { access: 'desc' } }, { asset: { value: 'asc' } }],
  });
  const heirs = roots.map(({ asset }) => ({ rootId: asset.id, domain: registrableDomain(asset.value) ?? '' }));

  const left = new Set(found.map(({ value }) => value));
  for (const { rootId, domain } of uniqueBy(heirs, (heir) => heir.domain)) {
    if (!domain || left.size === 0) continue;
    const shared = [...variantsOf(domainToUnicode(domain))].filter(([value]) => left.has(value));
    for (const [kind, variants] of groupBy(shared, (variant) => variant[1])) {
      const values = variants.map(([value]) => value);
      await db.lookalike.updateMany({ where: { tenantId, value: { in: values } }, data: { rootId, kind } });
      for (const value of values) left.delete(value);
    }
  }
}
