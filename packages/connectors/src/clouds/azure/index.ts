import type { ServiceOf } from '@foreshore/shared/clouds';
import type { AzureCredentials } from '@foreshore/shared/schemas/clouds';
import { z } from 'zod';
import { ServiceError } from '../../http/index.ts';
import { type Client, Denied, refused } from '../client.ts';
import { type Connection, type Found, inZone, type Survey } from '../survey.ts';
import { type Azure, call, listAt, logIn, resourcesOf, type Row } from './calls.ts';

const text = z.string().nullish();
const named = z.object({ fqdn: text }).nullish();

const subscription = z.object({ displayName: z.string().optional() });
const permission = z.object({ actions: z.array(z.string()).nullish() });

const address = z.object({ ipAddress: text, dnsSettings: named });
const site = z.object({ defaultHostName: text, hostNames: z.array(z.string()).nullish() });
const edge = z.object({ hostName: text, cName: text, dnsConfig: named });
const storage = z.object({
  primaryEndpoints: z.object({ blob: text, web: text }).nullish(),
  publicNetworkAccess: text,
});
const recordSet = z.object({
  name: z.string(),
  type: z.string(),
  properties: z.object({
    ARecords: z.array(z.object({ ipv4Address: text })).nullish(),
    AAAARecords: z.array(z.object({ ipv6Address: text })).nullish(),
  }),
});

const EDGE_TYPES = [
  'cdn/profiles/endpoints',
  'cdn/profiles/afdendpoints',
  'network/frontdoors',
  'network/trafficmanagerprofiles',
];

async function readRecords(azure: Azure, zone: Row<unknown>, found: Found): Promise<void> {
  const origin = `Azure DNS zone ${zone.name}`;
  found.listed(origin, zone.name);
  for await (const set of listAt(azure, `${zone.id}/recordsets?api-version=2018-05-01`, recordSet)) {
    const { ARecords, AAAARecords } = set.properties;
    found.record(origin, {
      name: inZone(set.name, zone.name),
      type: set.type.split('/').at(-1) ?? '',
      values: [...(ARecords ?? []).map((one) => one.ipv4Address), ...(AAAARecords ?? []).map((one) => one.ipv6Address)],
    });
  }
}

const READERS: Record<ServiceOf<'azure'>, (azure: Azure, found: Found, survey: Survey) => Promise<void>> = {
  async addresses(azure, found) {
    for await (const { name, properties } of resourcesOf(azure, ['network/publicipaddresses'], address)) {
      found.addresses(`Public IP address ${name}`, properties.ipAddress);
      found.issued(`Public IP address ${name}`, properties.dnsSettings?.fqdn);
    }
  },

  async sites(azure, found) {
    for await (const { name, properties } of resourcesOf(azure, ['web/sites', 'web/sites/slots'], site)) {
      const { defaultHostName, hostNames } = properties;
      found.issued(`App Service ${name}`, defaultHostName);
      found.listed(
        `App Service ${name}`,
        ...(hostNames ?? []).filter((host) => !/\.(azurewebsites|trafficmanager)\.net$/i.test(host)),
      );
    }
  },

  async edge(azure, found) {
    for await (const { name, properties } of resourcesOf(azure, EDGE_TYPES, edge))
      found.issued(`Endpoint ${name}`, properties.hostName, properties.cName, properties.dnsConfig?.fqdn);
  },

  async storage(azure, found) {
    for await (const { name, properties } of resourcesOf(azure, ['storage/storageaccounts'], storage)) {
      const { primaryEndpoints, publicNetworkAccess } = properties;
      if (publicNetworkAccess !== 'Disabled')
        found.issued(`Storage account ${name}`, primaryEndpoints?.blob, primaryEndpoints?.web);
    }
  },

  async dns(azure, _, survey) {
    const zones: Row<unknown>[] = [];
    for await (const zone of resourcesOf(azure, ['network/dnszones'], z.unknown())) zones.push(zone);
    for (const zone of azure.client.some(zones))
      await survey.attempt({ service: 'dns' }, (found) => readRecords(azure, zone, found));
  },
};

/** Resource Graph silently leaves out what the caller may not read, which would look like addresses being released. */
async function requireReader(azure: Azure): Promise<string | undefined> {
  const path = `/subscriptions/${azure.subscription}`;
  const noReader = refused(`The application lacks the Reader role on the subscription ${azure.subscription}`);
  try {
    const { displayName } = await call(azure, `${path}?api-version=2022-12-01`, subscription);
    const held = listAt(
      azure,
      `${path}/providers/Microsoft.Authorization/permissions?api-version=2022-04-01`,
      permission,
    );
    for await (const { actions } of held)
      if (actions?.some((action) => action === '*/read' || action === '*')) return displayName;
  } catch (error) {
    const status = error instanceof ServiceError && error.circumstances.status;
    if (status === 401 || status === 404)
      throw refused(`The tenant has no subscription ${azure.subscription} that the application can see`);
    if (!(error instanceof Denied)) throw error;
  }
  throw noReader;
}

export async function connectToAzure(client: Client, credentials: AzureCredentials): Promise<Connection> {
  const azure = { client, token: await logIn(client, credentials), subscription: credentials.subscriptionID };
  return {
    accountId: azure.subscription,
    name: await requireReader(azure),
    principal: credentials.clientID,
    // One after the other, since Resource Graph takes few queries a second.
    async read(survey) {
      for (const [service, read] of Object.entries(READERS))
        await survey.attempt({ service }, (found) => read(azure, found, survey));
    },
  };
}
