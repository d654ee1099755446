import { type Location, takeLock, type Transaction } from '@foreshore/db';
import { digestOf, publicUrlOf, randomToken, type Settings } from '@foreshore/runtime';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import { AGENT_TOKEN_PREFIX } from '@foreshore/shared/scanning/agent';
import { type LocationToken, MAX_LOCATIONS } from '@foreshore/shared/schemas/locations';
import { plural } from '@foreshore/shared/text';

/** A tenant's transaction for its own locations, or a system transaction and no tenant for the installation's. */
interface Owner {
  db: Transaction;
  tenantId: string | null;
}

/** No foreign key holds a root to its location, so assigning one and removing the other take turns. */
export const lockLocation = (db: Transaction, id: string): Promise<void> => takeLock(db, `location ${id}`);

async function ownLocation({ db, tenantId }: Owner, id: string): Promise<Location> {
  const location = await db.location.findFirst({ where: { tenantId, id } });
  if (!location) throw notFound('Location');
  return location;
}

/** Scans record a location by its name. Returns how many others there are. */
async function requireFreeName({ db, tenantId }: Owner, name: string, id?: string): Promise<number> {
  await takeLock(db, `locations of ${tenantId}`);
  const others = await db.location.findMany({ where: { OR: [{ tenantId }, { tenantId: null }], NOT: { id } } });
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw invalid('name', `There is a location named ${name} already.`);
  return others.filter((other) => other.tenantId === tenantId).length;
}

export async function replaceToken(owner: Owner, settings: Settings, id: string): Promise<LocationToken> {
  const { name } = await ownLocation(owner, id);
  const token = AGENT_TOKEN_PREFIX + randomToken();
  await owner.db.location.update({ where: { id }, data: { secretHash: digestOf(token) } });
  return { id, name, token, url: publicUrlOf(settings) };
}

export async function revokeToken(owner: Owner, id: string): Promise<void> {
  await ownLocation(owner, id);
  await owner.db.location.update({ where: { id }, data: { secretHash: null, attendedUntil: new Date() } });
}

export async function addLocation(owner: Owner, settings: Settings, name: string): Promise<LocationToken> {
  if ((await requireFreeName(owner, name)) >= MAX_LOCATIONS)
    throw conflict(`There can be at most ${MAX_LOCATIONS} locations.`);
  const { id } = await owner.db.location.create({ data: { tenantId: owner.tenantId, name } });
  return replaceToken(owner, settings, id);
}

export async function renameLocation(owner: Owner, id: string, name: string): Promise<void> {
  await ownLocation(owner, id);
  await requireFreeName(owner, name, id);
  await owner.db.location.update({ where: { id }, data: { name } });
}

/** Work never moves to another location by itself, so one that has roots stays. A tenant's inventory must be locked. */
export async function removeLocation(owner: Owner, id: string): Promise<void> {
  const { db, tenantId } = owner;
  await lockLocation(db, id);
  const { name } = await ownLocation(owner, id);
  const roots = await db.root.count({ where: { locationId: id } });
  if (roots > 0)
    throw conflict(`${name} still has ${plural(roots, 'root asset')}. Assign each elsewhere, or remove it, first.`);

  // Declined candidates outlive their roots.
  if (tenantId) await db.asset.deleteMany({ where: { tenantId, insideOf: id } });
  // These are of assets that another root has taken over.
  await db.$executeRaw`
    UPDATE tasks t SET location_id = (
      SELECT r.location_id FROM assets a JOIN roots r ON r.tenant_id = a.tenant_id AND r.asset_id = a.root_asset_id
      WHERE a.tenant_id = t.tenant_id AND a.id = t.asset_id)
    WHERE location_id = ${id}::uuid`;
  await db.location.delete({ where: { id } });
}
