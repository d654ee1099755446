import { rowsOf, type TenantDb } from '@foreshore/db';
import type { Network } from '@foreshore/network';
import { type NewEvent, recordEvents } from '@foreshore/runtime/events';
import { uniqueBy } from '@foreshore/shared/collections';
import { type Access, type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { factsOf } from '@foreshore/shared/scanning/facts';
import { PRIVATE_RANGES } from '@foreshore/shared/values/internal';
import type { ReachChange } from '../graph/index.ts';
import type { Result } from './result.ts';

/** The id of an asset that a fact names. */
export type AssetIds = (key: AssetKey) => string;

export interface AddressLimits {
  network: Network;
  /** Whether an address is a CDN's, a WAF's or a shared host's. */
  isShared: (address: string) => boolean;
}

const textOf = ({ type, value }: AssetKey): string => `${type} ${value}`;
const isAddress = ({ type }: AssetKey): boolean => type === 'ipv4' || type === 'ipv6';

/** Being linked to counts as being seen, except for the customer's names: DNS speaks for those. */
async function upsertLinked(
  db: TenantDb,
  { network, isShared }: AddressLimits,
  insideOf: string,
  keys: AssetKey[],
): Promise<(AssetKey & { id: string; isChanged: boolean })[]> {
  if (keys.length === 0) return [];
  const tenant = keys.some(isAddress) ? await db.tenant.findUnique({ where: { id: db.tenantId } }) : null;
  const limitOf = (key: AssetKey): Access => {
    if (!tenant || !isAddress(key)) return 'full';
    if (network.refusalOf(key.value, tenant, insideOf === OUTSIDE ? [] : PRIVATE_RANGES)) return 'none';
    return isShared(key.value) ? 'web' : 'full';
  };
  const given = rowsOf(
    uniqueBy(keys, textOf).map((key) => ({ ...key, limit: limitOf(key) })),
    { type: 'asset_type', value: 'text', limit: 'access' },
  );
  return db.$queryRaw`
    WITH written AS (
      INSERT INTO assets AS a (tenant_id, inside_of, type, value, access_limit)
      SELECT ${db.tenantId}::uuid, ${insideOf}::uuid, type, value, "limit" FROM ${given}
      ON CONFLICT (tenant_id, value, type, inside_of) DO UPDATE
      SET access_limit = excluded.access_limit,
          last_seen_at = CASE WHEN a.type = 'domain' AND a.standing = 'inventory' THEN a.last_seen_at ELSE now() END
      RETURNING id, type, value, access_limit
    )
    SELECT id, type, value,
           access_limit IS DISTINCT FROM (SELECT access_limit FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND id = w.id) AS "isChanged"
    FROM written w`;
}

/** Notes that subjects were scanned, and whether names exist. Returns the names for which that is news. */
async function updateSubjects(db: TenantDb, results: Result[]): Promise<string[]> {
  const subjects = results
    .filter(({ outcome }) => outcome === 'observed')
    .map(({ task, facts }) => ({ id: task.asset.id, isThere: factsOf(facts, 'existence')[0]?.exists }))
    .toSorted((one, other) => Number(one.isThere !== undefined) - Number(other.isThere !== undefined));
  if (subjects.length === 0) return [];
  const contacted = results.filter(({ outcome, task }) => outcome === 'observed' && task.address !== null);
  const rows = await db.$queryRaw<{ id: string; isChanged: boolean }[]>`
    UPDATE assets a
    SET last_scanned_at = now(),
        was_contacted = a.was_contacted OR a.id = ANY(${contacted.map(({ task }) => task.asset.id)}::uuid[]),
        last_seen_at = CASE WHEN "isThere" OR (a.is_root AND a.type <> 'domain') THEN now() ELSE a.last_seen_at END,
        created_at = CASE WHEN "isThere" AND a.standing = 'unconfirmed' THEN now() ELSE a.created_at END,
        confirmed_at = CASE WHEN "isThere" THEN coalesce(a.confirmed_at, now()) ELSE a.confirmed_at END,
        misses = CASE "isThere" WHEN true THEN 0 WHEN false THEN a.misses + 1 ELSE a.misses END
    FROM ${rowsOf(
      uniqueBy(subjects, ({ id }) => id),
      { id: 'uuid', isThere: 'bool' },
    )}
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = given.id
    RETURNING a.id, "isThere" <> a.is_exposed OR ("isThere" AND a.standing = 'unconfirmed') AS "isChanged"`;
  return rows.filter(({ isChanged }) => isChanged).map(({ id }) => id);
}

async function recordMetadata(db: TenantDb, results: Result[], idOf: AssetIds): Promise<void> {
  const entries = results.flatMap(({ task, facts }) =>
    factsOf(facts, 'metadata').map(({ name, data, of }) => ({ assetId: idOf(of ?? task.asset), kind: name, data })),
  );
  if (entries.length === 0) return;
  const given = rowsOf(
    uniqueBy(entries, ({ assetId, kind }) => `${assetId} ${kind}`),
    { assetId: 'uuid', kind: 'text', data: 'jsonb' },
  );
  await db.$executeRaw`
    INSERT INTO asset_metadata (tenant_id, asset_id, kind, data, seen_at)
    SELECT ${db.tenantId}::uuid, "assetId", kind, data, clock_timestamp() FROM ${given}
    ON CONFLICT (tenant_id, asset_id, kind) DO UPDATE SET data = excluded.data, seen_at = excluded.seen_at`;
}

/** The results all have the same `insideOf`. */
export async function recordAssets(
  db: TenantDb,
  limits: AddressLimits,
  results: Result[],
): Promise<{ idOf: AssetIds; changedIds: string[] }> {
  const named = results.flatMap(({ facts }) =>
    factsOf(facts, 'link').flatMap(({ from, to }) => (from ? [from, to] : [to])),
  );
  const linked = await upsertLinked(db, limits, results[0]?.task.insideOf ?? OUTSIDE, named);
  const ids = new Map([...results.map(({ task }) => task.asset), ...linked].map((asset) => [textOf(asset), asset.id]));
  const idOf: AssetIds = (key) => {
    const id = ids.get(textOf(key));
    if (!id) throw new Error(`A fact names ${textOf(key)}, which no link leads to`);
    return id;
  };

  await recordMetadata(db, results, idOf);
  const changedIds = [
    ...linked.filter(({ isChanged }) => isChanged).map(({ id }) => id),
    ...(await updateSubjects(db, results)),
  ];
  return { idOf, changedIds };
}

function actionFor({ before, after }: ReachChange): NewEvent['action'] | undefined {
  if (after.standing !== 'inventory' || after.rootAssetId === null) return undefined;
  if (before.standing !== 'inventory' || before.rootAssetId === null) return 'asset-discovered';
  if (before.isExposed === after.isExposed) return undefined;
  return after.isExposed ? 'asset-returned' : 'asset-gone';
}

export async function announceChanges(db: TenantDb, changes: ReachChange[]): Promise<void> {
  const events = changes.flatMap((change): NewEvent[] => {
    const action = actionFor(change);
    return action ? [{ action, assetId: change.asset.id, data: { type: change.asset.type } }] : [];
  });
  await recordEvents(db, events);
}
