import type { DnsRecord, Resolver } from '@foreshore/network';
import { unique } from '@foreshore/shared/collections';
import { exists, gap, link, metadata, nameKey } from '@foreshore/shared/scanning/facts';
import type { KnownFor } from '@foreshore/shared/scanning/known';
import type { Scope } from '@foreshore/shared/scanning/subject';
import { minutes } from '@foreshore/shared/time';
import { isWildcard, parentOf } from '@foreshore/shared/values/names';
import { defineProbe } from '../../probe.ts';
import { isUnregistered, orFailure } from '../mail/lookups.ts';
import type { Failure } from '../web/ask.ts';
import { type Delegation, findDelegation } from './dns/delegation.ts';
import { addressLinks, mentionedHosts, nameLinks, parentLink } from './dns/links.ts';
import { allFailed, recordsOf, type Resolution, resolveName } from './dns/resolve-name.ts';
import { type Wildcard, wildcardOf } from './dns/wildcard.ts';
import { sparedBy } from './exclusions.ts';

export interface DnsObservation {
  /** The response code for the name's addresses. `NXDOMAIN` with an alias among the records means that it dangles. */
  code: string;
  /** The name's own records, and those of the aliases that it leads through. None when only a wildcard answers for it. */
  records: DnsRecord[];
  /** Why each record type that got no answer did not. The absence of such records proves nothing. */
  failed?: Record<string, string>;
  /** The wildcards beside and below the name, as `*.zone`. */
  wildcards?: string[];
  /** For an alias that dangles: whether nobody has registered its target's domain. */
  isTargetUnregistered?: boolean | Failure;
  /** For a name that the resolver fails on: the delegated zone that it is, or lies in. */
  delegation?: Omit<Delegation, 'records'>;
}

const NOTHING: DnsObservation = { code: 'NXDOMAIN', records: [] };

/** The name at the end of the aliases, if it does not exist. */
export function missingTarget({ code, records }: DnsObservation): string | undefined {
  const aliases = code === 'NXDOMAIN' ? records.filter(({ type }) => type === 'CNAME') : [];
  return aliases.find(({ content }) => !aliases.some(({ name }) => name === content))?.content;
}

/** Whether the name is the top of a zone that answers. */
export const isZone = ({ records, delegation }: DnsObservation): boolean =>
  !delegation && !records.some(({ type }) => type === 'CNAME') && records.some(({ type }) => type === 'NS');

/** Servers that sign their answers as they go say "no data" for every name, and so does a wildcard with no IPv4 address. */
async function mayAnswer(wildcard: Wildcard): Promise<boolean> {
  const { code, records } = await wildcard.sample('A');
  return code === 'NOERROR' || records.length > 0;
}

async function isOnlyWildcard(wildcard: Wildcard, name: string, { answers }: Resolution): Promise<boolean> {
  for (const [type, records] of answers) if (!(await wildcard.explains(name, type, records))) return false;
  return true;
}

async function observeName(dns: Resolver, name: string, { root, owns }: Scope): Promise<DnsObservation> {
  const resolution = await resolveName(dns, name);
  const { code, failed } = resolution;
  const records = recordsOf(resolution);
  if (records.length === 0 && code === 'NXDOMAIN') return NOTHING;

  const wildcards: string[] = [];
  const beside = wildcardOf(dns, parentOf(name));
  if (records.length > 0 && owns(parentOf(name)) && (await mayAnswer(beside))) {
    wildcards.push(`*.${parentOf(name)}`);
    if (await isOnlyWildcard(beside, name, resolution)) return { ...NOTHING, wildcards };
  } else if (root.type !== 'cloud' && (await mayAnswer(wildcardOf(dns, name)).catch(() => false)))
    wildcards.push(`*.${name}`);
  return { code, records, failed, wildcards };
}

/** A wildcard also answers further down, so `*.a.example.com` is no wildcard of its own unless `a.example.com` exists. */
async function observeWildcard(dns: Resolver, name: string, scope: Scope): Promise<DnsObservation> {
  const zone = parentOf(name);
  const sample = await wildcardOf(dns, zone).sample('A');
  const resolution = await resolveName(dns, sample.name);
  const starred = (text: string): string => text.replaceAll(sample.name.slice(0, -zone.length - 1), '*');
  const records = recordsOf(resolution).map((record) => ({
    ...record,
    name: starred(record.name),
    content: starred(record.content),
  }));
  if (records.length === 0) return NOTHING;

  const above = await observeName(dns, zone, scope);
  if (above.code === 'NXDOMAIN' && above.wildcards) return above;
  return { code: resolution.code, records, failed: resolution.failed };
}

function observeDelegated(name: string, { records, ...delegation }: Delegation): DnsObservation {
  const failed = allFailed(`The resolver gets no answer from the name servers of ${delegation.zone}`);
  if (delegation.zone !== name) return { code: 'SERVFAIL', records: [], failed, delegation };
  delete failed.NS;
  return { code: 'SERVFAIL', records, failed, delegation };
}

export const dnsRecords = defineProbe<DnsObservation, KnownFor<'dns-records'>>({
  id: 'dns-records',
  title: 'DNS records',
  accepts: ['domain'],
  mode: 'passive',
  confirmsNames: true,
  // Every other probe waits for this one, so it keeps the resolver busy. At a low rate, that is a long queue.
  concurrency: 200,
  timeout: minutes(5),

  async observe({ asset: { value, isRoot, access } }, { network, root, owns, known }): Promise<DnsObservation> {
    const { dns } = network;
    try {
      const seen = isWildcard(value)
        ? await observeWildcard(dns, value, { root, owns })
        : await observeName(dns, value, { root, owns: isRoot ? () => false : owns });
      const target = missingTarget(seen);
      return target && !owns(target)
        ? { ...seen, isTargetUnregistered: await orFailure(isUnregistered(dns, target)) }
        : seen;
    } catch (error) {
      // A name that is scanned passively is asked of the resolver alone.
      const mayAskServers = known && access === 'full' && !isWildcard(value);
      const delegation = mayAskServers && (await findDelegation(value, { network, owns, isSpared: sparedBy(known) }));
      if (!delegation) throw error;
      return observeDelegated(value, delegation);
    }
  },

  interpret({ records, failed = {}, wildcards = [], delegation }, { asset: { value: name } }, scope) {
    // Nothing is known of a name inside a zone that is out of reach, not even that it is gone.
    if (delegation && delegation.zone !== name)
      return [
        link('hasSubdomain', nameKey(delegation.zone), 'dns', { from: scope.root, detail: 'Delegated by its parent' }),
        gap(`${failed.A}.`),
      ];
    const own = records.filter((record) => record.name === name);
    const problems = unique(Object.values(failed));
    // Who serves the zone of a name that a cloud issued is the provider's business.
    const mayLeadToNames = scope.root.type !== 'cloud';
    const lastSeenAt = new Date().toISOString();
    return [
      exists(records.length > 0),
      metadata(
        'dns',
        records.map((record) => ({ ...record, lastSeenAt })),
      ),
      ...(problems.length > 0 ? [gap(`No ${Object.keys(failed).join(', ')} records: ${problems.join('; ')}.`)] : []),
      ...wildcards.map((wildcard) => link('hasSubdomain', nameKey(wildcard), 'dns', { from: scope.root })),
      ...(own.length > 0 ? parentLink(name, scope) : []),
      ...(isWildcard(name) ? [] : addressLinks(records, failed, scope)),
      ...(mayLeadToNames && !isWildcard(name) ? [...nameLinks(own, failed), ...mentionedHosts(own, scope)] : []),
    ];
  },
});
