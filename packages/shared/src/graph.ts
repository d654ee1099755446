export const ASSET_TYPES = ['domain', 'ipv4', 'ipv6', 'port', 'ssl', 'cidr', 'email', 'cloud', 'organization'] as const;
export type AssetType = (typeof ASSET_TYPES)[number];

/**
 * An asset's `insideOf` when it is seen from the internet. Otherwise that is the id of the tenant's own location from
 * which it is seen. Each has assets of its own, and no link leads from one to another.
 */
export const OUTSIDE = '00000000-0000-0000-0000-000000000000';

/** An asset's natural key within a tenant and an `insideOf`. The value is canonical. */
export interface AssetKey {
  type: AssetType;
  value: string;
}

/** How far the scanner may go with an asset, least first. `web` is ports 80 and 443, under the customer's name. */
export const ACCESS_LEVELS = ['none', 'passive', 'web', 'full'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

export const allows = (held: Access, needed: Access): boolean =>
  ACCESS_LEVELS.indexOf(held) >= ACCESS_LEVELS.indexOf(needed);

export const SCAN_MODES = ['disabled', 'inherit', 'passive', 'active'] as const;
export type ScanMode = (typeof SCAN_MODES)[number];

export interface RelationRule {
  /** Reads as "<from> label <to>". */
  label: string;
  from: readonly AssetType[];
  to: readonly AssetType[];
  /** The most access that the link hands on. A name takes its access from the root that it lies under instead. */
  passes: Access;
  /** How many complete answers in a row must lack the link before it counts as gone. Two when not given. */
  goneAfter?: number;
}

const NAME = ['domain'] as const;
const ADDRESS = ['ipv4', 'ipv6'] as const;
const HOST = [...NAME, ...ADDRESS] as const;

/** A cloud account that cannot be read has released nothing, however long that lasts. */
const ONLY_WHEN_CERTAIN = 2 ** 31 - 1;

/** Every link that can exist. */
export const RELATIONS = {
  hasSubdomain: { label: 'has subdomain', from: NAME, to: NAME, passes: 'none' },
  resolvesTo: { label: 'resolves to', from: NAME, to: ADDRESS, passes: 'full' },
  hostedAt: { label: 'is hosted by a third party at', from: NAME, to: ADDRESS, passes: 'web' },
  aliasOf: { label: 'is an alias of', from: NAME, to: NAME, passes: 'none' },
  mailHandledBy: { label: 'has its mail handled by', from: NAME, to: NAME, passes: 'none' },
  delegatedTo: { label: 'has name server', from: NAME, to: NAME, passes: 'none' },
  servedBy: { label: 'has a service run by', from: NAME, to: NAME, passes: 'none' },
  reverseName: { label: 'has reverse name', from: ADDRESS, to: NAME, passes: 'none' },
  hosts: { label: 'hosts', from: ADDRESS, to: NAME, passes: 'none' },
  contains: { label: 'contains', from: ['cloud'], to: ADDRESS, passes: 'full', goneAfter: ONLY_WHEN_CERTAIN },
  /** A name under the provider's domain, such as a load balancer's. The machines behind it are the provider's. */
  wasIssued: { label: 'was issued', from: ['cloud'], to: NAME, passes: 'web', goneAfter: ONLY_WHEN_CERTAIN },
  /** An origin. The account does not hold it, so it gets only what a shared address gets. */
  proxiesTo: { label: 'proxies to', from: ['cloud'], to: ADDRESS, passes: 'web', goneAfter: ONLY_WHEN_CERTAIN },
  /** Anyone can put any name in a zone or on a site of their account, so this proves nothing. */
  lists: { label: 'lists', from: ['cloud'], to: NAME, passes: 'none' },
  /** Unlike `contains`, it does not say that the address is in use. */
  spans: { label: 'spans', from: ['cidr'], to: ADDRESS, passes: 'full' },
  listensOn: { label: 'listens on', from: ADDRESS, to: ['port'], passes: 'full', goneAfter: 3 },
  presents: { label: 'presents', from: [...HOST, 'port'], to: ['ssl'], passes: 'passive', goneAfter: 1 },
  certifies: { label: 'names', from: ['ssl'], to: NAME, passes: 'none' },
  linksTo: { label: 'links to', from: HOST, to: NAME, passes: 'none' },
  mentions: { label: 'mentions', from: HOST, to: ['email'], passes: 'none' },
  suggests: { label: 'shares an owner with', from: ASSET_TYPES, to: ['domain', 'cidr'], passes: 'none' },
} as const satisfies Record<string, RelationRule>;
export type Relation = keyof typeof RELATIONS;

export function canLink(from: AssetKey, relation: Relation, to: AssetKey): boolean {
  const rule: RelationRule = RELATIONS[relation];
  return rule.from.includes(from.type) && rule.to.includes(to.type);
}

/** How a link was found, with the name shown for it. */
export const DISCOVERY_METHODS = {
  manual: 'Added by a person',
  import: 'Imported file',
  dns: 'DNS records',
  www_prefix: 'www prefix',
  subdomains1: 'Certificate transparency',
  subdomains2: 'Passive DNS and web archives',
  subdomains3: 'Word list',
  subdomains4: 'Permutations of known names',
  ssl: 'Served certificate',
  ssl2: 'Certificate naming the organisation',
  web_crawling: 'Web crawl',
  email_parsing: 'Email address in a page',
  whois: 'WHOIS',
  reversewhois: 'Reverse WHOIS',
  reverseip: 'Reverse IP',
  reversenetblocks: 'Network blocks',
  reversemx: 'Reverse MX',
  reversens: 'Reverse NS',
  reversecname: 'Reverse CNAME',
  ip_enrichment: 'IP enrichment',
  cidr: 'Address range',
  port_scan: 'Port scan',
  aws_scan: 'AWS',
  gcp_scan: 'Google Cloud',
  azure_scan: 'Azure',
  do_scan: 'DigitalOcean',
  cloudflare_scan: 'Cloudflare',
} as const;
export type DiscoveryMethod = keyof typeof DISCOVERY_METHODS;
