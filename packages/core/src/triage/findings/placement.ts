import type { TenantDb } from '@foreshore/db';
import type { ReportedAsset } from '@foreshore/ledger/imports';
import type { Target } from '@foreshore/ledger/sightings';
import { uniqueBy } from '@foreshore/shared/collections';
import type { AssetKey } from '@foreshore/shared/graph';
import { familyOf, formatEndpoint } from '@foreshore/shared/values/addresses';
import { type Scope, scopeOf } from '../../inventory/imports/index.ts';
import type { Host } from './formats/scan.ts';

/** Where a source says that something is. */
export type Claim = Host & Pick<Target, 'port' | 'protocol' | 'isOfSite'> & { alias?: string };

export type Placement =
  | { reason: string; label: string }
  /** `missing` are the assets that the inventory has yet to get, parents first. */
  | (Pick<Target, 'name' | 'address'> & { missing: Omit<ReportedAsset, 'detail'>[] });

function keysOf({
  name: given,
  alias,
  address,
  port,
  protocol = 'tcp',
}: Claim): Partial<Record<'name' | 'address' | 'port', AssetKey>> {
  const name = given ?? alias;
  return {
    name: name ? { type: 'domain', value: name } : undefined,
    address: address ? { type: familyOf(address), value: address } : undefined,
    port:
      address && port && protocol === 'tcp' ? { type: 'port', value: formatEndpoint({ address, port }) } : undefined,
  };
}

function place(claim: Claim, scopeFor: (key: AssetKey) => Scope): Placement {
  const keys = keysOf(claim);
  const [name, address, port] = [keys.name, keys.address, keys.port].map((key) => key && { ...key, ...scopeFor(key) });
  const barred = [name, address, port].find((one) => one?.isBarred);
  if (barred?.reason) return { label: barred.value, reason: barred.reason };

  // Someone else's site may share the tenant's address, and the tenant's site may be on someone else's.
  const isByName = claim.isOfSite && claim.name !== undefined;
  const hasAddress = address !== undefined && !address.reason;
  const hasName = name !== undefined && !name.reason && (claim.name !== undefined || !hasAddress);
  if (!hasName && (isByName || !hasAddress)) {
    const reason = (claim.name ? name : address)?.reason ?? 'It is not a host name or an address on the internet.';
    return { label: claim.name ?? claim.address ?? claim.label, reason };
  }
  const used = [hasName && name, hasAddress && !isByName && address, hasAddress && !isByName && port];
  return {
    name: hasName ? name.value : undefined,
    address: hasAddress ? address.value : undefined,
    missing: used.flatMap((one) => {
      if (!one || one.isKnown) return [];
      const parent = one.type === 'port' ? keys.address : one.root;
      return parent ? { type: one.type, value: one.value, parent } : [];
    }),
  };
}

/** Gives a way to tell which of the tenant's assets a claim is about, or why it is left out. */
export async function placerFor(db: TenantDb, claims: Claim[]): Promise<(claim: Claim) => Placement> {
  const keys = claims.flatMap((claim) => Object.values(keysOf(claim)).filter((key) => key !== undefined));
  const scopeFor = await scopeOf(
    db,
    uniqueBy(keys, ({ value }) => value),
  );
  return (claim) => place(claim, scopeFor);
}
