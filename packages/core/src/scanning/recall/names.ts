import type { TenantDb } from '@foreshore/db';
import { insideOf } from '@foreshore/ledger/graph';
import type { ExclusionRule } from '@foreshore/shared/exclusions';
import type { KnownFor, Spared } from '@foreshore/shared/scanning/known';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { isUnder, parentOf } from '@foreshore/shared/values/names';

/** A root's names share about this many guesses, so a large zone gives each name only its likeliest few. */
const GUESSES_PER_ROOT = 4000;

/** Beyond this many names there are no more guesses, which ends a chain such as web1, web2, web3. */
const MAX_NAMES = 2000;

/** For each asset, how many names its root has. They are counted only as far as it matters. */
async function sizesOfRoots(db: TenantDb, assetIds: string[]): Promise<Map<string, number>> {
  const roots = await db.$queryRaw<{ ids: string[]; names: number }[]>`
    SELECT array_agg(id::text) AS ids, (
      SELECT count(*)::int FROM (
        SELECT FROM assets
        WHERE tenant_id = ${db.tenantId}::uuid AND root_asset_id = a.root_asset_id
          AND type = 'domain' AND standing IN ('inventory', 'unconfirmed')
        LIMIT ${MAX_NAMES + 1}) known) AS names
    FROM assets a WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${assetIds}::uuid[]) GROUP BY root_asset_id`;
  return new Map(roots.flatMap(({ ids, names }) => ids.map((id) => [id, names])));
}

const exclusionsOf = (db: TenantDb): Promise<ExclusionRule[]> =>
  db.exclusion.findMany({ where: { tenantId: db.tenantId }, select: { kind: true, value: true } });

/** Those that can name a guess in the zone. One above it would have kept the probe from running. */
const within = (zone: string, exclusions: ExclusionRule[]): ExclusionRule[] =>
  exclusions.filter(({ value }) => isUnder(value, zone));

export const knownOfZone = async (db: TenantDb, { asset }: Subject): Promise<KnownFor<'word-list'>> => ({
  exclusions: within(asset.value, await exclusionsOf(db)),
});

export async function permutationLimits(db: TenantDb, subjects: Subject[]): Promise<KnownFor<'permutations'>[]> {
  const sizes = await sizesOfRoots(
    db,
    subjects.map(({ asset }) => asset.id),
  );
  const exclusions = await exclusionsOf(db);
  return subjects.map(({ asset }) => {
    const names = sizes.get(asset.id) ?? 1;
    if (names > MAX_NAMES) return { exclusions: [], mostGuesses: 0 };
    return {
      exclusions: within(parentOf(asset.value), exclusions),
      mostGuesses: Math.floor(GUESSES_PER_ROOT / Math.max(1, names)),
    };
  });
}

export async function sparedHosts(db: TenantDb, assetId: string | undefined): Promise<Spared> {
  const spared = await db.$queryRaw<{ value: string }[]>`
    SELECT value FROM assets
    WHERE tenant_id = ${db.tenantId}::uuid AND type IN ('domain', 'ipv4', 'ipv6') AND access <= 'passive'
      AND standing IN ('inventory', 'unconfirmed') AND inside_of = ${insideOf(db, assetId)}`;
  return { exclusions: await exclusionsOf(db), spared: spared.map(({ value }) => value) };
}

export async function knownOfTransfer(db: TenantDb, { asset }: Subject): Promise<KnownFor<'zone-transfer'>> {
  const issues = await db.issue.count({
    where: { tenantId: db.tenantId, assetId: asset.id, definitionId: 'dns-zone-transfer', closedAt: null },
  });
  return { ...(await sparedHosts(db, asset.id)), hasIssue: issues > 0 };
}

export async function knownOfFailedNames(db: TenantDb, subjects: Subject[]): Promise<KnownFor<'dns-records'>[]> {
  const spared = await sparedHosts(db, subjects[0]?.asset.id);
  return subjects.map(() => spared);
}
