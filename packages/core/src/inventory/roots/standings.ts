import type { TenantDb } from '@foreshore/db';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { lineageOf } from '@foreshore/shared/values/names';
import { indexRanges } from '@foreshore/shared/values/range-index';

export type AssetRef = AssetKey & { id: string };

/** Where something stands that a person wants as a root. What has no standing can become one, and stops no scan. */
export type Standing =
  | { kind: 'root' }
  /** A verified root has it already. A range inside a range is no asset, and so has no id. */
  | { kind: 'covered'; root: AssetRef; assetId?: string }
  /** It lies within a verified root, whose scans have not found it. */
  | { kind: 'within'; root: AssetRef };

/** Two roots are the same if these are. Only an organisation's name keeps its case. */
export const identityOf = ({ type, value }: AssetKey): string => `${type} ${value.toLowerCase()}`;

const prefixOf = (range: string): number => Number(range.split('/')[1]);

/** Finds the nearest of the roots that is above a name, or around an address or a range. */
export function finderAmong(roots: AssetRef[]): (key: AssetKey) => AssetRef | undefined {
  const domains = new Map(roots.filter(({ type }) => type === 'domain').map((root) => [root.value, root]));
  const around = indexRanges(roots.filter(({ type }) => type === 'cidr').map((root) => ({ root, range: root.value })));
  return ({ type, value }) => {
    if (type === 'domain') return lineageOf(value).flatMap((name) => domains.get(name) ?? [])[0];
    if (type === 'ipv4' || type === 'ipv6') return around(value)[0]?.root;
    if (type !== 'cidr') return undefined;
    return around(value.replace(/\/.*/, '')).find(({ range }) => prefixOf(range) <= prefixOf(value))?.root;
  };
}

export function rootsOf(db: TenantDb, insideOf = OUTSIDE): Promise<(AssetRef & { isVerified: boolean })[]> {
  return db.$queryRaw`
    SELECT a.id, a.type, a.value, r.verified_at IS NOT NULL AND r.deleting_since IS NULL AS "isVerified"
    FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
    WHERE r.tenant_id = ${db.tenantId}::uuid AND a.inside_of = ${insideOf}::uuid`;
}

/** The standing of each key that has one, by identity. */
export async function standingsOf(db: TenantDb, keys: AssetKey[], insideOf = OUTSIDE): Promise<Map<string, Standing>> {
  const roots = await rootsOf(db, insideOf);
  const assets = await db.$queryRaw<(AssetRef & { scannedUnder: string | null })[]>`
    SELECT id, type, value, CASE WHEN ceiling <> 'none' THEN root_asset_id END AS "scannedUnder" FROM assets
    WHERE tenant_id = ${db.tenantId}::uuid AND value = ANY(${keys.map(({ value }) => value)}::text[]) AND standing = 'inventory'
      AND inside_of = ${insideOf}::uuid`;
  const rooted = new Set(roots.map(identityOf));
  const known = new Map(assets.map((asset) => [identityOf(asset), asset]));
  const verified = new Map(roots.filter(({ isVerified }) => isVerified).map((root) => [root.id, root]));
  const rootAround = finderAmong([...verified.values()]);

  const standings = new Map<string, Standing>();
  for (const key of keys) {
    const identity = identityOf(key);
    const asset = known.get(identity);
    const root = rootAround(key) ?? verified.get(asset?.scannedUnder ?? '');
    if (rooted.has(identity)) standings.set(identity, { kind: 'root' });
    else if (root && (asset || key.type === 'cidr'))
      standings.set(identity, { kind: 'covered', root, assetId: asset?.id });
    else if (root) standings.set(identity, { kind: 'within', root });
  }
  return standings;
}

/** Why it does not become a root. */
export function explainStanding(standing: Standing): string {
  if (standing.kind === 'root') return 'It is a root asset already.';
  const verb = standing.kind === 'covered' ? 'It is already part of' : 'It is added as part of';
  return `${verb} ${standing.root.value}, which is verified, so it needs no root of its own.`;
}
