import type { TenantDb } from '@foreshore/db';
import { type Access, allows } from '@foreshore/shared/graph';
import type { ClaimedTask } from './claim.ts';

/** The running tasks that may no longer go as far as they were allowed to when they were claimed. */
export async function revokedAmong(db: TenantDb, tasks: ClaimedTask[]): Promise<ClaimedTask[]> {
  const values = tasks.flatMap(({ asset, address }) => (address ? [asset.value, address] : [asset.value]));
  const assets = await db.$queryRaw<{ id: string; type: string; value: string; access: Access }[]>`
    SELECT id, type, value, access FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND value = ANY(${values}::text[])`;
  const byId = new Map(assets.map(({ id, access }) => [id, access]));
  const byAddress = new Map(
    assets.filter(({ type }) => type.startsWith('ip')).map(({ value, access }) => [value, access]),
  );

  return tasks.filter(({ asset, address, addressAccess }) => {
    const access = byId.get(asset.id) ?? 'none';
    if (address === null) return access === 'none';
    return !allows(access, asset.access) || !allows(byAddress.get(address) ?? 'none', addressAccess ?? 'none');
  });
}
