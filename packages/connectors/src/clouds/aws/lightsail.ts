import { z } from 'zod';
import { readAs } from '../client.ts';
import type { Found } from '../survey.ts';
import { type Aws, type AwsSurvey, HOME_REGION, homeFirst, post, regionName } from './calls.ts';
import { unescaped } from './route53.ts';

const name = z.string();
const text = z.string().nullish();
const texts = z.array(z.string()).nullish();

const regions = z.object({ regions: z.array(z.object({ name: regionName })) });

type List = (aws: Aws, region: string, found: Found) => Promise<void>;

/** `GetStaticIps` answers with `staticIps`, and so on. */
function list<Item>(what: string, item: z.ZodType<Item>, keep: (item: Item, found: Found) => void): List {
  const key = what.charAt(0).toLowerCase() + what.slice(1);
  const page = z.looseObject({ nextPageToken: text });
  return async (aws, region, found) => {
    const pages = aws.client.pages(
      (pageToken: string | undefined) =>
        post(aws, { service: 'lightsail', action: `Get${what}`, region }, { pageToken }, page),
      ({ nextPageToken }) => nextPageToken,
    );
    for await (const reply of pages)
      for (const one of readAs(z.array(item), reply[key] ?? [], 'Lightsail')) keep(one, found);
  };
}

const REGIONAL = [
  list('Instances', z.object({ name, publicIpAddress: text, ipv6Addresses: texts }), (item, found) =>
    found.addresses(`Lightsail instance ${item.name}`, item.publicIpAddress, ...(item.ipv6Addresses ?? [])),
  ),
  list('StaticIps', z.object({ name, ipAddress: text }), (item, found) =>
    found.addresses(`Lightsail static IP ${item.name}`, item.ipAddress),
  ),
  list('LoadBalancers', z.object({ name, dnsName: text }), (item, found) =>
    found.issued(`Lightsail load balancer ${item.name}`, item.dnsName),
  ),
  list(
    'ContainerServices',
    z.object({ containerServiceName: name, url: text, publicDomainNames: z.record(name, z.array(name)).nullish() }),
    (item, found) => {
      const origin = `Lightsail container service ${item.containerServiceName}`;
      found.issued(origin, item.url);
      found.listed(origin, ...Object.values(item.publicDomainNames ?? {}).flat());
    },
  ),
  list(
    'RelationalDatabases',
    z.object({
      name,
      publiclyAccessible: z.boolean().nullish(),
      masterEndpoint: z.object({ address: text }).nullish(),
    }),
    (item, found) => {
      if (item.publiclyAccessible) found.issued(`Lightsail database ${item.name}`, item.masterEndpoint?.address);
    },
  ),
];

const GLOBAL = [
  list('Distributions', z.object({ name, domainName: text, alternativeDomainNames: texts }), (item, found) => {
    const origin = `Lightsail distribution ${item.name}`;
    found.issued(origin, item.domainName);
    found.listed(origin, ...(item.alternativeDomainNames ?? []));
  }),
  list(
    'Domains',
    z.object({ name, domainEntries: z.array(z.object({ name, type: name, target: text })).nullish() }),
    (item, found) => {
      const origin = `Lightsail zone ${item.name}`;
      found.listed(origin, item.name);
      for (const entry of item.domainEntries ?? [])
        found.record(origin, { name: unescaped(entry.name), type: entry.type, values: [entry.target] });
    },
  ),
];

export const readLightsail = (aws: AwsSurvey): Promise<void> =>
  aws.survey.attempt({ service: 'lightsail' }, async () => {
    const reply = await post(aws, { service: 'lightsail', action: 'GetRegions', region: HOME_REGION }, {}, regions);
    const names = aws.client.some(homeFirst(reply.regions.map((region) => region.name)));
    const readIn = (region: string, lists: List[]): Promise<void>[] =>
      lists.map((read) => aws.survey.attempt({ service: 'lightsail', region }, (found) => read(aws, region, found)));
    await Promise.all([...names.flatMap((region) => readIn(region, REGIONAL)), ...readIn(HOME_REGION, GLOBAL)]);
  });
