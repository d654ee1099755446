import type { ProxiableRecord } from '@foreshore/connectors/clouds';
import type { Resolver } from '@foreshore/network';
import { groupBy, unique } from '@foreshore/shared/collections';
import type { Scope } from '@foreshore/shared/scanning/subject';
import { canonicalAddress, isInRange } from '@foreshore/shared/values/addresses';
import { isPrivate } from '@foreshore/shared/values/internal';
import { isUnder, isWildcard } from '@foreshore/shared/values/names';
import pLimit from 'p-limit';
import type { RecordWithOrigins } from '../../inventory/clouds/index.ts';

const LOOKUPS_AT_ONCE = 20;
const MAX_ALIASES = 8;

/** What a record holds when a Worker or a redirect rule answers for the name, and no server does. */
const PLACEHOLDERS = ['192.0.2.0/31', '100::/64'];

const isServer = (address: string): boolean =>
  !isPrivate(address) && !PLACEHOLDERS.some((range) => isInRange(address, range));

interface Context extends Pick<Scope, 'owns'> {
  dns: Resolver;
  /** By record id, from the last sync. They stand when DNS does not answer. */
  earlier: Record<string, string[]>;
}

/**
 * Finds the addresses behind each proxied name. Anyone can add any zone and point it anywhere, so a record counts only
 * if its zone is active and its name lies under a verified root. Its owner could then publish the address in DNS anyway.
 */
export function withOrigins(records: ProxiableRecord[], { dns, owns, earlier }: Context): Promise<RecordWithOrigins[]> {
  const served = records.filter(
    ({ zoneStatus, zone, name, type }) =>
      zoneStatus === 'active' && isUnder(name, zone) && ['A', 'AAAA', 'CNAME'].includes(type),
  );
  const byName = groupBy(served, ({ name }) => name);

  // Public DNS would give the proxy's own addresses for an alias of another proxied name.
  async function addressesOf({ type, content }: ProxiableRecord, depth = 0): Promise<string[]> {
    if (type !== 'CNAME') return [canonicalAddress(content) ?? []].flat();
    const targets = byName.get(content);
    if (!targets) return dns.addresses(content);
    if (depth === MAX_ALIASES) return [];
    const alias = targets.filter((target) => target.type === 'CNAME').slice(0, 1);
    return (await Promise.all((alias.length > 0 ? alias : targets).map((next) => addressesOf(next, depth + 1)))).flat();
  }

  const counted = new Set(served.filter(({ isProxied, name }) => isProxied && owns(name) && !isWildcard(name)));
  return pLimit(LOOKUPS_AT_ONCE).map(records, async (record) => {
    const addresses = counted.has(record) ? await addressesOf(record).catch(() => earlier[record.id] ?? []) : [];
    return { ...record, origins: unique(addresses.filter(isServer)).toSorted() };
  });
}
