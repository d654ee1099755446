import { type LockedDb, rowsOf } from '@foreshore/db';
import { applyScanPolicy, queueScans } from '@foreshore/ledger/schedule';
import { recordEvents } from '@foreshore/runtime/events';
import { unique } from '@foreshore/shared/collections';
import type { AssetKey, DiscoveryMethod } from '@foreshore/shared/graph';
import { handOverLookalikes } from '../lookalikes/index.ts';
import type { AssetRef } from './standings.ts';

/** A name under a verified domain, or an address in a verified range. */
type Member = AssetKey & { rootId: string };

/** How members became known, which their links keep. */
export interface Provenance {
  method: DiscoveryMethod;
  detail?: string;
}

/** Adds assets to the roots that they lie within. The members are distinct. */
export async function storeMembers(
  db: LockedDb,
  members: Member[],
  { method, detail }: Provenance = { method: 'manual' },
): Promise<AssetRef[]> {
  const { tenantId } = db;
  const added = await db.$queryRaw<AssetRef[]>`
    WITH wanted AS (
      SELECT *, (SELECT inside_of FROM assets WHERE tenant_id = ${tenantId}::uuid AND id = "rootId")
      FROM ${rowsOf(members, { type: 'asset_type', value: 'text', rootId: 'uuid' })}
    ), written AS (
      INSERT INTO assets AS a (tenant_id, type, value, inside_of, confirmed_at)
      SELECT ${tenantId}::uuid, type, value, inside_of, now() FROM wanted
      ON CONFLICT (tenant_id, value, type, inside_of) DO UPDATE SET confirmed_at = coalesce(a.confirmed_at, now()), last_seen_at = now()
      RETURNING id, type, value
    ), linked AS (
      INSERT INTO links (tenant_id, from_id, to_id, relation, method, detail)
      SELECT ${tenantId}::uuid, "rootId", id, CASE type WHEN 'domain' THEN 'hasSubdomain' ELSE 'spans' END,
             ${method}::text, ${detail ?? null}::text
      FROM written JOIN wanted USING (type, value) ON CONFLICT DO NOTHING
    )
    SELECT * FROM written`;
  await applyScanPolicy(db);
  await recordEvents(
    db,
    added.map(({ id }) => ({ action: 'asset-added', assetId: id })),
  );
  return added;
}

/** The same, and has those roots scanned. */
export async function addMembers(db: LockedDb, members: Member[], provenance?: Provenance): Promise<AssetRef[]> {
  if (members.length === 0) return [];
  const { tenantId } = db;
  const added = await storeMembers(db, members, provenance);
  const rootIds = unique(members.map(({ rootId }) => rootId));
  const scanned = await db.asset.findMany({ where: { tenantId, id: { in: rootIds }, access: { not: 'none' } } });
  await queueScans(
    db,
    scanned.map(({ id }) => id),
  );
  return added;
}

/** A domain's proof covers the names under it, so those that were waiting as roots become its assets. */
export async function absorbWaitingRoots(db: LockedDb, rootId: string): Promise<void> {
  const tenant = db.tenantId;
  const waiting = await db.$queryRaw<(Member & { id: string })[]>`
    UPDATE assets a SET is_root = false FROM roots r, assets proved
    WHERE r.tenant_id = ${tenant}::uuid AND r.verification_status = 'pending' AND r.deleting_since IS NULL
      AND a.tenant_id = r.tenant_id AND a.id = r.asset_id AND a.type = 'domain' AND a.inside_of = proved.inside_of
      AND proved.tenant_id = r.tenant_id AND proved.id = ${rootId}::uuid AND right(a.value, length(proved.value) + 1) = '.' || proved.value
    RETURNING a.id, a.type, a.value, ${rootId}::uuid AS "rootId"`;
  if (waiting.length === 0) return;
  const ids = waiting.map(({ id }) => id);
  await handOverLookalikes(db, ids);
  await db.root.deleteMany({ where: { tenantId: tenant, assetId: { in: ids } } });
  await addMembers(db, waiting);
}
