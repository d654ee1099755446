import { sql, type TenantDb } from '@foreshore/db';
import { OUTSIDE } from '@foreshore/shared/graph';
import { indexRanges } from '@foreshore/shared/values/range-index';
import { remembering } from '../flows/index.ts';

/** On `assets a`: the tenant's own, which a CDN's or a shared host's address is not. A flow does not say which site it is from, so inside assets are left out. */
export const IS_OWN = sql`(a.standing = 'inventory' AND NOT a.is_false_positive AND a.inside_of = ${OUTSIDE}::uuid
  AND (a.type NOT IN ('ipv4', 'ipv6') OR a.is_root OR a.access_limit <> 'web'))`;

/** On `assets a`: its addresses as an `inet`, or null for another type. */
export const ADDRESSES = sql`(CASE WHEN a.type IN ('ipv4', 'ipv6', 'cidr') THEN a.value::inet END)`;

/** The address that traffic is counted under, or null for one that is not the tenant's. */
export type OwnAddresses = (address: string) => string | null;

export async function readOwnAddresses(db: TenantDb): Promise<OwnAddresses> {
  const assets = await db.$queryRaw<{ value: string; isRange: boolean }[]>`
    SELECT value, type = 'cidr' AS "isRange" FROM assets a
    WHERE tenant_id = ${db.tenantId}::uuid AND type IN ('ipv4', 'ipv6', 'cidr') AND ${IS_OWN}`;
  const addresses = new Set(assets.map(({ value }) => value));
  const ranges = [
    ...(await db.localNetwork.findMany({ where: { tenantId: db.tenantId } })),
    ...assets.filter(({ isRange }) => isRange).map(({ value }) => ({ range: value, publicAddress: null })),
  ];
  if (ranges.length === 0) return (address) => (addresses.has(address) ? address : null);

  const rangesWith = indexRanges(ranges);
  return remembering((address) => {
    const [narrowest] = rangesWith(address);
    return narrowest || addresses.has(address) ? (narrowest?.publicAddress ?? address) : null;
  });
}
