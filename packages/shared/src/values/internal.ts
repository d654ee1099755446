import type { AssetKey } from '../graph.ts';
import { isInRange } from './addresses.ts';

/** The ranges that any organisation may number its own network from. Loopback and link-local ranges are not among them. */
export const PRIVATE_RANGES = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];

/** Endings that are reserved for private networks, or that ICANN has said it will not hand out. */
const INTERNAL_NAME = /\.(?:internal|local|home\.arpa|corp|home|lan|intranet|private|localdomain)$/;

const prefixOf = (range: string): number => Number(range.split('/')[1] ?? 128);

/** Whether a canonical address, or the whole of a canonical range, is private. */
export const isPrivate = (value: string): boolean =>
  PRIVATE_RANGES.some((range) => isInRange(value.replace(/\/.*/, ''), range) && prefixOf(value) >= prefixOf(range));

/** Whether a name, an address or a range means something only within one network, so that no one owns it in public. */
export function isInternal({ type, value }: AssetKey): boolean {
  if (type === 'domain') return INTERNAL_NAME.test(value);
  return (type === 'ipv4' || type === 'ipv6' || type === 'cidr') && isPrivate(value);
}
