import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { exclusionMatcher } from '@foreshore/shared/exclusions';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { lineageOf } from '@foreshore/shared/values/names';
import { finderAmong, rootsOf } from '../roots/index.ts';

/** Whether an import may add to a name, an address or a port. A port is the tenant's if its address is. */
export interface Scope {
  /** Why it may not. */
  reason?: string;
  /** A person has ruled it out, so nothing that was seen through it counts either. */
  isBarred?: boolean;
  /** It is in the inventory. */
  isKnown?: boolean;
  /** The verified root that it lies within. */
  root?: AssetKey;
}

interface Row {
  value: string;
  rootId: string | null;
  isKnown: boolean;
  isFalsePositive: boolean;
  isExcluded: boolean;
  isFullyOwned: boolean;
}

const lineOf = ({ type, value }: AssetKey): string[] => (type === 'domain' ? lineageOf(value) : [value]);

/** Gives the scope of each of some keys, as it is seen from the internet. */
export async function scopeOf(db: TenantDb, keys: AssetKey[]): Promise<(key: AssetKey) => Scope> {
  const { tenantId } = db;
  const roots = await rootsOf(db);
  const verified = roots.filter(({ isVerified }) => isVerified);
  const verifiedIds = new Set(verified.map(({ id }) => id));
  const [verifiedAround, anyAround] = [finderAmong(verified), finderAmong(roots)];
  const isExcluded = exclusionMatcher(await db.exclusion.findMany({ where: { tenantId } }));
  const rows = await db.$queryRaw<Row[]>`
    SELECT value, root_asset_id AS "rootId", standing = 'inventory' AND root_asset_id IS NOT NULL AS "isKnown",
           is_false_positive AS "isFalsePositive", is_excluded AS "isExcluded", is_root OR ceiling = 'full' AS "isFullyOwned"
    FROM assets WHERE tenant_id = ${tenantId}::uuid AND value = ANY(${unique(keys.flatMap(lineOf))}::text[])
      AND inside_of = ${OUTSIDE}::uuid AND type <> 'organization'`;
  const assets = new Map(rows.map((row) => [row.value, row]));

  return (key) => {
    const asset = assets.get(key.value);
    const isKnown = asset?.isKnown ?? false;
    if (isExcluded(key) || asset?.isExcluded) return { isBarred: true, reason: 'It is excluded.' };
    if ((isKnown ? [key.value] : lineOf(key)).some((value) => assets.get(value)?.isFalsePositive))
      return { isBarred: true, reason: 'It is a false positive, or lies under one.' };
    const root = verifiedAround(key);
    if (root || key.type === 'port') return { isKnown, root };
    if (isKnown && verifiedIds.has(asset?.rootId ?? '')) {
      if (key.type === 'domain' || asset?.isFullyOwned) return { isKnown };
      return { reason: 'The address is shared, private or no longer in use, so it does not count as yours.' };
    }
    const waiting = anyAround(key) ?? roots.find(({ id }) => isKnown && id === asset?.rootId);
    return { reason: waiting ? `Its root asset, ${waiting.value}, is not verified.` : 'It lies under no root asset.' };
  };
}
