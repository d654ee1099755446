import { z } from 'zod';
import type { Found } from '../survey.ts';
import { type Aws, type AwsSurvey, each, get, HOME_REGION, post } from './calls.ts';

const ZONES_URL = 'https://route53.amazonaws.com/2013-04-01/hostedzone';

const text = z.string().optional();

const zone = z.object({
  Id: z.string().regex(/^(\/hostedzone\/)?\w+$/),
  Name: z.string(),
  Config: z.union([z.object({ PrivateZone: text }), z.literal('').transform(() => undefined)]).optional(),
});
const zones = z.object({ HostedZones: each('HostedZone', zone), NextMarker: text });

const recordSet = z.object({
  Name: z.string(),
  Type: z.string(),
  ResourceRecords: each('ResourceRecord', z.object({ Value: text })),
});
const recordSets = z.object({
  ResourceRecordSets: each('ResourceRecordSet', recordSet),
  NextRecordName: text,
  NextRecordType: text,
  NextRecordIdentifier: text,
});

const domains = z.object({ Domains: z.array(z.object({ DomainName: z.string() })), NextPageMarker: text.nullable() });

/** Route 53 writes `*` as `\052`. */
export const unescaped = (name: string): string =>
  name.replaceAll(/\\([0-7]{3})/g, (_, octal: string) => String.fromCodePoint(Number.parseInt(octal, 8)));

async function readRecords(aws: Aws, { Id, Name }: z.output<typeof zone>, found: Found): Promise<void> {
  const origin = `Route 53 zone ${Name.replace(/\.$/, '')}`;
  const call = {
    permission: 'route53:ListResourceRecordSets',
    url: `${ZONES_URL}/${Id.split('/').at(-1)}/rrset`,
    root: 'ListResourceRecordSetsResponse',
  };
  found.listed(origin, Name);
  const pages = aws.client.pages(
    (start: Record<string, string | undefined> | undefined) => get(aws, call, { ...start }, recordSets),
    ({ NextRecordName: name, NextRecordType: type, NextRecordIdentifier: identifier }) =>
      name ? { name, type, identifier: identifier || undefined } : undefined,
  );
  for await (const { ResourceRecordSets } of pages) {
    for (const set of ResourceRecordSets) {
      const values = set.ResourceRecords.map(({ Value }) => Value);
      found.record(origin, { name: unescaped(set.Name), type: set.Type, values });
    }
  }
}

/** Zones are read one at a time, since the whole account gets five requests a second. */
export const readRoute53 = (aws: AwsSurvey): Promise<void> =>
  aws.survey.attempt({ service: 'route53' }, async () => {
    const call = { permission: 'route53:ListHostedZones', url: ZONES_URL, root: 'ListHostedZonesResponse' };
    const pages = aws.client.pages(
      (marker: string | undefined) => get(aws, call, { marker }, zones),
      ({ NextMarker }) => NextMarker,
    );
    for await (const { HostedZones } of pages) {
      for (const open of aws.client.some(HostedZones.filter(({ Config }) => Config?.PrivateZone !== 'true')))
        await aws.survey.attempt({ service: 'route53' }, (found) => readRecords(aws, open, found));
    }
  });

export const readRegisteredDomains = (aws: AwsSurvey): Promise<void> =>
  aws.survey.attempt({ service: 'domains' }, async (found) => {
    const call = { service: 'route53domains', action: 'ListDomains', region: HOME_REGION } as const;
    const pages = aws.client.pages(
      (Marker: string | undefined) => post(aws, call, { Marker, MaxItems: 100 }, domains),
      ({ NextPageMarker }) => NextPageMarker,
    );
    for await (const { Domains } of pages)
      found.listed('Route 53 registration', ...Domains.map(({ DomainName }) => DomainName));
  });
