import type { DnsRecord } from '@foreshore/network';
import { uniqueBy } from '@foreshore/shared/collections';
import { canonicalName } from '@foreshore/shared/values/names';
import { addressKey, exists, type Fact, link, metadata, nameKey, noOtherLinks } from '../../engine/facts.ts';
import { defineProbe } from '../../engine/probe.ts';
import type { Scope } from '../../engine/subject.ts';

const TYPES = ['A', 'AAAA', 'MX', 'NS', 'TXT'] as const;
const NAME_RELATIONS = { CNAME: 'aliasOf', MX: 'mailHandledBy', NS: 'delegatedTo' } as const;

export interface DnsObservation {
  /** The response code for the name's addresses. `NXDOMAIN` with an alias among the records means that it dangles. */
  code: string;
  /** The name's own records, and those of the aliases that it leads through. */
  records: DnsRecord[];
}

function linksOf(name: string, records: DnsRecord[], { owns }: Scope): Fact[] {
  const leavesRoots = records.some(({ type, content }) => type === 'CNAME' && !owns(content));
  const addresses = records
    .filter(({ type }) => type === 'A' || type === 'AAAA')
    .map(({ content }) => link(leavesRoots ? 'hostedAt' : 'resolvesTo', addressKey(content), 'dns'));
  const names = Object.entries(NAME_RELATIONS).flatMap(([type, relation]) =>
    records
      .filter((record) => record.name === name && record.type === type)
      .flatMap(({ content }) => canonicalName(content.split(' ').at(-1) ?? '') ?? [])
      .map((target) => link(relation, nameKey(target), 'dns')),
  );
  return [...addresses, ...names];
}

export const dnsRecords = defineProbe({
  id: 'dns-records',
  title: 'DNS records',
  accepts: ['domain'],
  mode: 'passive',
  confirmsNames: true,
  concurrency: 100,

  async observe({ asset }, { network }): Promise<DnsObservation> {
    const answers = await Promise.all(TYPES.map((type) => network.dns.query(asset.value, type)));
    const broken = answers.find(({ code }) => code !== 'NOERROR' && code !== 'NXDOMAIN');
    if (broken) throw new Error(`DNS answered ${broken.code}`);
    const records = uniqueBy(
      answers.flatMap((answer) => answer.records),
      ({ name, type, content }) => `${name} ${type} ${content}`,
    );
    return { code: answers[0]?.code ?? 'NOERROR', records };
  },

  interpret: ({ records }, { asset }, scope) => [
    exists(records.length > 0),
    metadata(
      'dns',
      records.map((record) => ({ ...record, lastSeenAt: new Date().toISOString() })),
    ),
    ...linksOf(asset.value, records, scope),
    ...(['resolvesTo', 'hostedAt', ...Object.values(NAME_RELATIONS)] as const).map(noOtherLinks),
  ],
});
