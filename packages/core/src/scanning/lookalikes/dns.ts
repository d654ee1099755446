import { randomBytes } from 'node:crypto';
import type { Resolver } from '@foreshore/network';
import { unique } from '@foreshore/shared/collections';
import { canonicalName, parentOf } from '@foreshore/shared/values/names';

const MAX_RECORDS = 20;

/** `broken` means that the resolver could not get an answer, as when a registered domain's name servers are dead. */
type Presence = 'registered' | 'free' | 'broken' | 'unanswered';

/** Each is undefined when DNS did not answer for it. */
export interface DnsRecords {
  nameServers?: string[];
  mailServers?: string[];
  addresses?: string[];
}

/** A null MX record (RFC 7505) names no host, and so is dropped. */
const hostsIn = (contents: string[]): string[] =>
  unique(contents.flatMap((content) => canonicalName(content.split(' ').at(-1) ?? '') ?? []))
    .toSorted()
    .slice(0, MAX_RECORDS);

async function delegationOf(dns: Resolver, name: string): Promise<{ code: string; servers: string }> {
  const { code, records } = await dns.query(name, 'NS').catch(() => ({ code: 'TIMEOUT', records: [] }));
  const own = records.filter((record) => record.type === 'NS' && record.name === name);
  return { code, servers: hostsIn(own.map(({ content }) => content)).join() };
}

/** Tells whether domains are in their registry's zone. Some registries answer for every name, so a made-up one is asked too. */
export function presenceIn(dns: Resolver): (domain: string) => Promise<Presence> {
  const samples = new Map<string, ReturnType<typeof delegationOf>>();
  return async (domain) => {
    const { code, servers } = await delegationOf(dns, domain);
    if (code === 'NXDOMAIN') return 'free';
    if (code !== 'NOERROR') return 'broken';
    const ending = parentOf(domain);
    const asked = samples.get(ending) ?? delegationOf(dns, `${randomBytes(12).toString('hex')}.${ending}`);
    samples.set(ending, asked);
    const madeUp = await asked;
    if (madeUp.code === 'NXDOMAIN') return 'registered';
    if (madeUp.code !== 'NOERROR') return 'unanswered';
    return servers && servers !== madeUp.servers ? 'registered' : 'free';
  };
}

export async function recordsOf(dns: Resolver, domain: string): Promise<DnsRecords> {
  const ask = (type: 'NS' | 'MX'): Promise<string[] | undefined> =>
    dns.lookup(domain, type).then(hostsIn, () => undefined);
  const answers = await Promise.allSettled(
    [domain, `www.${domain}`].flatMap((name) => [dns.lookup(name, 'A'), dns.lookup(name, 'AAAA')]),
  );
  const addresses = unique(answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])));
  const isKnown = addresses.length > 0 || answers.every(({ status }) => status === 'fulfilled');
  return {
    nameServers: await ask('NS'),
    mailServers: await ask('MX'),
    addresses: isKnown ? addresses.toSorted().slice(0, MAX_RECORDS) : undefined,
  };
}
