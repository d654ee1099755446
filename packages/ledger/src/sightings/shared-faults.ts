import { type LockedDb, rowsOf } from '@foreshore/db';
import { IS_CLOSED } from '../issues/index.ts';
import type { Found } from '../sightings/index.ts';

type Holder = Pick<Found, 'assetId' | 'location'>;

/** A finding with a shared key, with its root and the issue that already stands for that key there, if one does. */
interface Placed {
  index: number;
  rootId: string;
  holder: Holder | null;
}

/**
 * Moves each finding with a shared key to the one issue that its root has for that key, so that the issue stays open
 * until every place is clean. The first asset to report the key gets the issue.
 */
export async function joinShared(db: LockedDb, found: Found[]): Promise<Found[]> {
  const shared = found.flatMap((one, index) => (one.sharedKey ? [{ ...one, index }] : []));
  if (shared.length === 0) return found;
  const given = rowsOf(shared, { index: 'int', assetId: 'uuid', definitionId: 'text', sharedKey: 'text' });
  const placed = await db.$queryRaw<Placed[]>`
    SELECT index, a.root_asset_id AS "rootId", (
      SELECT json_build_object('assetId', i.asset_id, 'location', i.location)
      FROM issues i JOIN assets other ON other.tenant_id = i.tenant_id AND other.id = i.asset_id
      WHERE i.tenant_id = a.tenant_id AND i.shared_key = "sharedKey" AND i.definition_id = "definitionId" AND NOT ${IS_CLOSED}
        AND other.root_asset_id = a.root_asset_id AND other.is_exposed AND other.access >= 'web'
      ORDER BY i.created_at, i.id LIMIT 1) AS holder
    FROM ${given} JOIN assets a ON a.tenant_id = ${db.tenantId}::uuid AND a.id = "assetId"`;

  const byIndex = new Map(placed.map((row) => [row.index, row]));
  const firsts = new Map<string, Holder>();
  return found.map((one, index) => {
    const row = byIndex.get(index);
    if (!row) return one;
    const key = `${row.rootId} ${one.definitionId} ${one.sharedKey}`;
    const holder = row.holder ?? firsts.get(key) ?? { assetId: one.assetId, location: one.location };
    firsts.set(key, holder);
    return { ...one, ...holder };
  });
}
