import { z } from 'zod';

const text = z.string().nullish();
const date = z.iso.datetime().nullish();

export const geoipMetadata = z.object({
  country: text.describe('A two-letter code.'),
  region: text,
  city: text,
  postalCode: text,
  lat: z.number().nullish(),
  lng: z.number().nullish(),
  timezone: text,
  geonameID: z.int().nullish(),
  asn: z.int().nullish(),
  asName: text,
  asRoute: text,
  asDomain: text,
  asType: text,
  isp: text,
  connectionType: text,
  credit: z.object({ name: z.string(), url: z.string() }).nullish().describe('Who must be named beside the data.'),
});

export const trafficMetadata = z.object({
  isWafOrCdn: z.boolean(),
  provider: text.describe('Whose published ranges hold the address.'),
  kind: z.enum(['cdn', 'waf', 'cloud']).nullish(),
  range: text,
  region: text,
});

const networkContact = z.object({
  id: text,
  person: text,
  role: text,
  phone: text,
  email: text,
  country: text,
  city: text,
  address: text,
});

const maintainers = z.array(z.object({ mntner: z.string(), email: text }));

export const subnetworkMetadata = z.object({
  inetnum: z.string().describe('The first and the last address, with a dash between them.'),
  inetnumFirstString: z.string(),
  inetnumLastString: z.string(),
  parent: text,
  source: text,
  netname: text,
  nethandle: text,
  modified: date,
  country: text,
  city: text,
  address: text,
  org: z
    .object({
      org: text,
      name: text,
      email: text,
      phone: text,
      country: text,
      city: text,
      address: text,
      postalCode: text,
    })
    .nullish(),
  as: z.object({ asn: z.int(), name: text, route: text, domain: text, type: text }).nullish(),
  abuseContact: networkContact.nullish(),
  adminContact: networkContact.nullish(),
  techContact: networkContact.nullish(),
  mntBy: maintainers,
  mntLower: maintainers,
  mntDomains: maintainers,
  mntRoutes: maintainers,
});

const whoisContact = z.object({
  name: text,
  organization: text,
  street: text,
  city: text,
  state: text,
  postalCode: text,
  country: text,
  countryCode: text,
  telephone: text,
  fax: text,
  email: text,
});

export const whoisMetadata = z.object({
  domainName: z.string(),
  whoisServer: text,
  createdDate: text.describe('As the registry wrote it.'),
  updatedDate: text,
  expiresDate: text,
  createdDateNormalized: date,
  expiresDateNormalized: date,
  estimatedDomainAge: z.int().nullish().describe('In days.'),
  contactEmail: text,
  registrarName: text,
  registrarIANAID: text,
  status: z.array(z.string()),
  nameServers: z.array(z.string()),
  registrant: whoisContact.nullish(),
  administrativeContact: whoisContact.nullish(),
  technicalContact: whoisContact.nullish(),
  billingContact: whoisContact.nullish(),
  registryData: z
    .object({ protocol: z.enum(['rdap', 'whois']), server: z.string(), rawText: z.string() })
    .nullish()
    .describe("The registry's own reply."),
  dataError: text.describe('Why the record is empty or partial.'),
});

export const screenshotMetadata = z.object({
  id: z.string().describe('For `GET /screenshots/{id}`.'),
  url: z.string().describe('The page that it shows.'),
  takenAt: z.iso.datetime(),
});

export const candidateMetadata = z.object({
  confidence: z.int().min(0).max(100).describe('In percent.'),
  evidence: z.array(z.object({ method: z.string(), detail: z.string(), confidence: z.int() })),
});

export type Geoip = z.input<typeof geoipMetadata>;
export type TrafficMetadata = z.input<typeof trafficMetadata>;
export type Subnetwork = z.input<typeof subnetworkMetadata>;
export type NetworkContact = z.input<typeof networkContact>;
export type WhoisRecord = z.input<typeof whoisMetadata>;
export type WhoisContact = z.input<typeof whoisContact>;
export type CandidateMetadata = z.input<typeof candidateMetadata>;
