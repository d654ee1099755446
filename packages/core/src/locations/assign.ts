import { type Asset, type Location, type LockedDb, lockInventory, type TenantDb } from '@foreshore/db';
import { recordAuthorities } from '@foreshore/ledger/authority';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { cancelScans, queueScans, relocateTasks } from '@foreshore/ledger/schedule';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import { OUTSIDE } from '@foreshore/shared/graph';
import type { NewRoot } from '@foreshore/shared/schemas/roots';
import { isInternal } from '@foreshore/shared/values/internal';
import { requireAsset } from '../inventory/assets/index.ts';
import { addRoot, grantVerification, withdrawVerification } from '../inventory/roots/index.ts';
import { lockLocation } from './manage.ts';
import { moveAcross } from './move.ts';

/** How a root is verified by being put at the tenant's own location. */
const BY_LOCATION = 'location';

async function heldLocation(db: LockedDb, id: string): Promise<Location> {
  await lockLocation(db, id);
  const location = await db.location.findFirst({ where: { id, OR: [{ tenantId: db.tenantId }, { tenantId: null }] } });
  if (!location) throw notFound('Location');
  return location;
}

const sideOf = (location: Location | null): string => (location?.tenantId ? location.id : OUTSIDE);

function requireSuited(asset: Asset, { name, tenantId }: Location): void {
  const { type, value } = asset;
  if (type === 'organization')
    throw invalid('locationId', 'An organization is looked up in registries, and never scanned.');
  if (type === 'cloud' && tenantId)
    throw invalid(
      'locationId',
      "A cloud account's public addresses are scanned from the server, or from a location of the installation.",
    );
  if (isInternal(asset) && !tenantId)
    throw invalid('locationId', `${value} is private, and ${name} is shared. Assign it to a location of your own.`);
}

/**
 * Has a root scanned from a location, or with none from the server. No one can prove that they own a private range or an
 * internal name, and only the tenant's own agent would go there, so putting one at the tenant's own location verifies it.
 */
export async function assignRoot(tenantDb: TenantDb, assetId: string, locationId: string | null): Promise<void> {
  const db = await lockInventory(tenantDb);
  const where = { tenantId: db.tenantId, assetId };
  const location = locationId ? await heldLocation(db, locationId) : null;
  const asset = await requireAsset(db, assetId);
  const root = await db.root.findFirst({ where });
  if (!root) throw conflict(`${asset.value} is not a root asset. It is scanned from where its root is.`);
  if (root.deletingSince) throw conflict(`${asset.value} is being removed.`);
  if (location) requireSuited(asset, location);

  const insideOf = sideOf(location);
  if (root.locationId !== locationId) {
    // Moving a root to a location with no agent would stop its scans.
    if (root.verifiedAt) await requireUnlocked(db, 'scope');
    await cancelScans(db, { rootAssetId: assetId });
    if (insideOf !== asset.insideOf) await moveAcross(db, { ...root, asset }, insideOf);
    await db.root.updateMany({ where, data: { locationId } });
    await relocateTasks(db, assetId, locationId);
    await recordEvents(db, [
      { action: 'root-asset-assigned', assetId, data: { name: location?.name ?? 'The server' } },
    ]);
    await recordAuthorities(db, 'The root was assigned to another location.');
    if (insideOf === OUTSIDE)
      await withdrawVerification(
        db,
        { assetId, verificationMethod: BY_LOCATION },
        'It has left the location that it was verified at.',
      );
    if ((await requireAsset(db, assetId)).access !== 'none') await queueScans(db, [assetId]);
  }
  if (insideOf !== OUTSIDE && isInternal(asset))
    await grantVerification(db, { assetId, verifiedAt: null }, BY_LOCATION);
}

/** Adds a root that is scanned from a location. The same value may be a root elsewhere too. */
export async function addRootAt(tenantDb: TenantDb, input: NewRoot, locationId: string): ReturnType<typeof addRoot> {
  const db = await lockInventory(tenantDb);
  const added = await addRoot(db, { ...input, insideOf: sideOf(await heldLocation(db, locationId)) });
  if ((await requireAsset(db, added.id)).isRoot) await assignRoot(db, added.id, locationId);
  return added;
}
