import { type LockedDb, rowsOf, sql } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { reassess } from '../graph/index.ts';
import { announceChanges } from '../record/assets.ts';

/** A name or an address within a verified root, or an open port of one of the tenant's addresses. */
export interface ReportedAsset extends AssetKey {
  /** That root or address. */
  parent: AssetKey;
  /** Which import says so. */
  detail: string;
}

/**
 * Adds assets to the inventory, each with the access that its parent hands on. One that a root leads to already gets no
 * further link, which could lift a limit that it inherits.
 */
export async function addReportedAssets(db: LockedDb, assets: ReportedAsset[]): Promise<void> {
  if (assets.length === 0) return;
  const tenant = sql`${db.tenantId}::uuid`;
  const given = rowsOf(
    uniqueBy(assets, ({ value }) => value).map((asset) => ({
      ...asset,
      parentType: asset.parent.type,
      parentValue: asset.parent.value,
    })),
    { type: 'asset_type', value: 'text', parentType: 'asset_type', parentValue: 'text', detail: 'text' },
  );
  const added = await db.$queryRaw<{ id: string }[]>`
    INSERT INTO assets AS a (tenant_id, type, value, confirmed_at) SELECT ${tenant}, type, value, now() FROM ${given}
    ON CONFLICT (tenant_id, value, type, inside_of) DO UPDATE SET confirmed_at = coalesce(a.confirmed_at, now())
    RETURNING id`;
  await db.$executeRaw`
    INSERT INTO links (tenant_id, from_id, to_id, relation, method, detail)
    SELECT ${tenant}, p.id, a.id,
           CASE a.type WHEN 'domain' THEN 'hasSubdomain' WHEN 'port' THEN 'listensOn' ELSE 'spans' END, 'import', detail
    FROM ${given}
    JOIN assets a ON (a.tenant_id, a.value, a.type, a.inside_of) = (${tenant}, given.value, given.type, ${OUTSIDE}::uuid)
    JOIN assets p ON (p.tenant_id, p.value, p.type, p.inside_of) = (${tenant}, "parentValue", "parentType", ${OUTSIDE}::uuid)
    WHERE a.root_asset_id IS NULL ON CONFLICT DO NOTHING`;
  await announceChanges(
    db,
    await reassess(
      db,
      added.map(({ id }) => id),
    ),
  );
}
