import { isInRange } from '@foreshore/shared/values/addresses';
import { PRIVATE_RANGES } from '@foreshore/shared/values/internal';
import { defineCheck } from '../../check.ts';
import { type DnsObservation, dnsRecords } from '../../probes/discovery/dns-records.ts';
import { rfc } from '../references.ts';

const LOCAL_RANGES = [...PRIVATE_RANGES, '127.0.0.0/8', '169.254.0.0/16', 'fe80::/10', '::1/128'];

const resolvingTo = (type: string, content: string): { seen: DnsObservation } => ({
  seen: { code: 'NOERROR', records: [{ name: 'www.example.com', type, content, ttl: 60 }] },
});

export const privateAddress = defineCheck({
  id: 'dns-private-address',
  name: 'Public DNS gives away a private address',
  type: 'other',
  group: 'information-leakage',
  score: 2.6,
  cwe: 200,
  summary:
    'The record maps your internal network for outsiders. On any other network, whoever has that address gets the name’s traffic and cookies.',
  solution: 'Move the record to a zone that only your own network can query.',
  references: [rfc(1918, '5')],
  reads: dnsRecords,
  judge({ records, failed = {} }, { asset }) {
    if (asset.isInside) return [];
    const lines = records
      .filter(
        ({ type, content }) =>
          (type === 'A' || type === 'AAAA') && LOCAL_RANGES.some((range) => isInRange(content, range)),
      )
      .map(({ name, type, content }) => `${name} ${type} ${content}`);
    if (lines.length > 0) return [{ evidence: lines.join('\n') }];
    const failure = failed.A ?? failed.AAAA;
    return failure ? { couldNotCheck: failure } : [];
  },
  samples: {
    hit: [resolvingTo('A', '172.20.0.5'), resolvingTo('AAAA', 'fd12::1')],
    miss: [resolvingTo('A', '172.32.0.5'), resolvingTo('TXT', '10.0.0.1')],
  },
});
