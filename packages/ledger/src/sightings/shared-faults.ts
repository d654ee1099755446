import { type IssueStatus, type LockedDb, rowsOf, sql } from '@foreshore/db';
import { IS_CLOSED } from '../issues/index.ts';
import { IS_LIVE, markChecks } from './not-present.ts';
import type { Found } from './present.ts';

type Holder = Pick<Found, 'assetId' | 'location'>;

/** A finding with a shared key, with its root and the issue that already stands for that key there, if one does. */
interface Placed {
  index: number;
  rootId: string;
  /** Of the issue at the finding's own asset and location. */
  ownStatus: IssueStatus | null;
  holder: Holder | null;
}

/**
 * Moves each finding with a shared key to the one issue that its root has for that key, so that the issue stays open
 * until every place is clean. The first asset to report the key gets the issue. An issue that was accepted or called
 * false keeps its own finding, and takes over none that is open elsewhere.
 */
export async function joinShared(db: LockedDb, found: Found[]): Promise<Found[]> {
  const shared = found.flatMap((one, index) => (one.sharedKey ? [{ ...one, index }] : []));
  if (shared.length === 0) return found;
  const key = { assetId: 'uuid', definitionId: 'text', location: 'text' };
  const given = rowsOf(shared, { ...key, index: 'int', sharedKey: 'text' });
  const placed = await db.$queryRaw<Placed[]>`
    SELECT index, a.root_asset_id AS "rootId", own.status AS "ownStatus", (
      SELECT json_build_object('assetId', i.asset_id, 'location', i.location)
      FROM issues i JOIN assets other ON other.tenant_id = i.tenant_id AND other.id = i.asset_id
      WHERE i.tenant_id = a.tenant_id AND i.shared_key = "sharedKey" AND i.definition_id = "definitionId"
        AND CASE own.status WHEN 'open' THEN i.status = 'open' ELSE NOT ${IS_CLOSED} OR i.decision = 'fixed' END
        AND other.root_asset_id = a.root_asset_id AND other.is_exposed AND other.access >= 'web'
      ORDER BY i.created_at, i.id LIMIT 1) AS holder
    FROM ${given} JOIN assets a ON a.tenant_id = ${db.tenantId}::uuid AND a.id = "assetId"
    LEFT JOIN LATERAL (
      SELECT status FROM issues
      WHERE tenant_id = a.tenant_id AND asset_id = a.id AND definition_id = "definitionId" AND location = given.location OFFSET 0) own ON true`;

  const byIndex = new Map(placed.map((row) => [row.index, row]));
  const firsts = new Map<string, Holder>();
  return found.map((one, index) => {
    const row = byIndex.get(index);
    if (!row || row.ownStatus === 'accepted' || row.ownStatus === 'fp') return one;
    const fault = `${row.rootId} ${one.definitionId} ${one.sharedKey}`;
    const holder = row.holder ?? firsts.get(fault) ?? { assetId: one.assetId, location: one.location };
    if (!row.holder) firsts.set(fault, holder);
    return { ...one, ...holder };
  });
}

/** A name or an address that may no longer be contacted is never found clean, so it would keep another name's issue open for ever. */
export const releaseShared = (db: LockedDb): Promise<void> =>
  markChecks(
    db,
    sql`i.shared_key IS NOT NULL AND ${IS_LIVE}
      AND (SELECT access >= 'web' FROM assets WHERE tenant_id = i.tenant_id AND id = i.asset_id)
      AND (SELECT t.asset_id <> i.asset_id AND 'web' > least(
             (SELECT access FROM assets WHERE tenant_id = t.tenant_id AND id = t.asset_id),
             (SELECT access FROM assets
              WHERE tenant_id = t.tenant_id AND value = t.address AND inside_of = t.inside_of AND type IN ('ipv4', 'ipv6')))
           FROM tasks t WHERE t.tenant_id = s.tenant_id AND t.id = s.place_id)`,
    { state: 'withdrawn', reason: 'The name that had it is no longer scanned.' },
  );
