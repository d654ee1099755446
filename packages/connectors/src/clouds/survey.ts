import { uniqueBy } from '@foreshore/shared/collections';
import type { CloudGap } from '@foreshore/shared/schemas/clouds';
import { storable, truncate } from '@foreshore/shared/text';
import { canonicalAddress, isInRange } from '@foreshore/shared/values/addresses';
import { canonicalName } from '@foreshore/shared/values/names';
import { ServiceError } from '../http/index.ts';
import { Denied } from './client.ts';

const MAX_RESOURCES = 50_000;
const NAMING_TYPES = ['A', 'AAAA', 'CNAME', 'MX', 'NS'];

const PRIVATE_IPV6 = 'fc00::/7';

export interface ServiceRegion<Service = string> {
  service: Service;
  region?: string;
}

export interface Resource extends ServiceRegion {
  /**
   * `issued` is a name that the provider made. `listed` is one that the customer typed, which could be anyone's.
   * `proxied` is an address that the provider passes requests on to, and does not hold.
   */
  kind: 'address' | 'issued' | 'listed' | 'proxied';
  value: string;
  /** What it belongs to, in words. */
  origin: string;
  /** For a DNS record: its addresses. */
  pointsTo?: string[];
}

/** A DNS record at a provider that can stand between the name and its server. */
export interface ProxiableRecord {
  id: string;
  zone: string;
  zoneStatus: string;
  name: string;
  type: string;
  content: string;
  isProxied: boolean;
}

type Text = string | null | undefined;

/** Each passes over what is absent or malformed. A URL gives its host. */
export interface Found {
  addresses(origin: string, ...texts: Text[]): void;
  issued(origin: string, ...texts: Text[]): void;
  listed(origin: string, ...texts: Text[]): void;
  record(zone: string, record: { name: string; type: string; values: Text[] }): void;
  proxiable(origin: string, record: ProxiableRecord): void;
}

export interface Findings {
  resources: Resource[];
  records: ProxiableRecord[];
  gaps: CloudGap[];
}

export interface Survey<Service = string> {
  /** Reads one list. If that fails, what came until then is kept, and the rest is a gap. */
  attempt(place: ServiceRegion<Service>, work: (found: Found) => Promise<void>): Promise<void>;
}

/** A provider that has taken the credentials. */
export interface Connection {
  accountId: string;
  name?: string;
  principal: string;
  read(survey: Survey): Promise<unknown>;
}

function publicAddress(text: string): string | undefined {
  const address = canonicalAddress(text);
  return address && !isInRange(address, PRIVATE_IPV6) ? address : undefined;
}

function listedName(text: string): string | undefined {
  const name = canonicalName(text);
  return name && text.startsWith('*.') ? `*.${name}` : name;
}

const canonical = (texts: Text[], read: (text: string) => string | undefined): string[] =>
  texts.flatMap((text) => (text && read(text)) || []);

function collector(resources: Map<string, Resource>, records: ProxiableRecord[], place: ServiceRegion): Found {
  function keep(kind: Resource['kind'], origin: string, values: string[], addresses: string[] = []): void {
    for (const value of values) {
      const key = `${kind} ${value} ${place.service} ${place.region}`;
      const known = resources.get(key);
      if (!known && resources.size >= MAX_RESOURCES)
        throw new ServiceError(`The account has more than ${MAX_RESOURCES.toLocaleString('en')} names and addresses`);
      const where = place.region ? ` in ${place.region}` : '';
      const resource = known ?? { ...place, kind, value, origin: truncate(storable(origin), 200) + where };
      if (addresses.length > 0) resource.pointsTo = [...(resource.pointsTo ?? []), ...addresses];
      resources.set(key, resource);
    }
  }
  return {
    addresses: (origin, ...texts) => keep('address', origin, canonical(texts, publicAddress)),
    issued: (origin, ...texts) => keep('issued', origin, canonical(texts, canonicalName)),
    listed: (origin, ...texts) => keep('listed', origin, canonical(texts, listedName)),
    record(zone, { name, type, values }) {
      if (NAMING_TYPES.includes(type))
        keep('listed', zone, canonical([name], listedName), canonical(values, canonicalAddress));
    },
    proxiable(origin, record) {
      const name = listedName(record.name);
      if (!name || !NAMING_TYPES.includes(record.type)) return;
      if (records.length >= MAX_RESOURCES)
        throw new ServiceError(`The account has more than ${MAX_RESOURCES.toLocaleString('en')} records`);
      keep('listed', origin, [name]);
      records.push({ ...record, name, content: record.content.toLowerCase().replace(/\.$/, '') });
    },
  };
}

export async function surveyOf(connection: Connection): Promise<Findings> {
  const resources = new Map<string, Resource>();
  const records: ProxiableRecord[] = [];
  const gaps: CloudGap[] = [];
  await connection.read({
    async attempt(place, work) {
      try {
        await work(collector(resources, records, place));
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        gaps.push({ ...place, problem: error.message, missing: error instanceof Denied ? error.missing : undefined });
      }
    },
  });
  const keyOf = ({ service, region, missing }: CloudGap): string => `${service} ${missing} ${region}`;
  return {
    resources: [...resources.values()],
    records,
    gaps: uniqueBy(gaps, keyOf).toSorted((one, other) => keyOf(one).localeCompare(keyOf(other))),
  };
}

/** The full name of a record that is written relative to its zone. */
export const inZone = (name: string, zone: string): string => (name === '@' ? zone : `${name}.${zone}`);
