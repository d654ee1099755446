import { ASSET_TYPES, type AssetType } from '@foreshore/shared/graph';
import type { AssetQuery, AssetView } from '@foreshore/shared/schemas/assets';
import { RATINGS } from '@foreshore/shared/severity';
import type { CsvColumn } from '../http/csv-columns.ts';

type Column = CsvColumn<AssetView>;

const under = (prefix: string, names: readonly string[]): string[] => names.map((name) => `${prefix}.${name}`);

const pointsTo: Column = {
  heading: 'pointsTo',
  of: ({ metadata }) =>
    metadata?.dns?.filter(({ type }) => /^(CNAME|A|AAAA)$/.test(type)).map(({ content }) => content),
};

const ON_PORTS = under('portVulnerabilityStats', RATINGS);
const ADDRESS = ['metadata.traffic.provider', ...under('metadata.geoip', ['asName', 'city', 'country']), ...ON_PORTS];

const DETAILS: Partial<Record<AssetType, Column[]>> = {
  domain: [pointsTo, ...ON_PORTS],
  ipv4: ADDRESS,
  ipv6: ADDRESS,
  port: under('metadata.port', [
    'protocol',
    'service',
    'application',
    'isTls',
    'hasStartTls',
    'product',
    'version',
    'os',
    'deviceType',
  ]),
  ssl: under('metadata.sslCertificate', [
    'subject',
    'alternativeNames',
    'issuer',
    'status',
    'notValidBefore',
    'notValidAfter',
  ]),
  email: ['foundOnPages'],
};

const OF_ROOTS = [
  'rootVerificationStatus',
  'rootVerification.dnsRecord',
  'descendantsCount',
  ...under('rootVulnerabilityStats', RATINGS),
];

const OF_CANDIDATES: Column[] = [
  'confidence',
  {
    heading: 'evidence',
    of: ({ evidence }) => evidence.map(({ method, from, detail }) => `${detail ?? method} (${from.value})`),
  },
];

const OF_INVENTORY = [
  'issuesCount',
  ...under('vulnerabilityStats', RATINGS),
  'isRoot',
  'isActive',
  'isExposed',
  'scanMode',
  'tags',
  'comment',
  'lastScannedAt',
];

function columnsFor({
  assetType,
  excludeAssetType,
  isRoot,
  isRootCandidate,
  isDeclined,
}: Partial<AssetQuery>): Column[] {
  if (isRootCandidate || isDeclined) return OF_CANDIDATES;
  if (isRoot) return [...OF_ROOTS, ...OF_INVENTORY];
  const types = ASSET_TYPES.filter((type) => (assetType?.includes(type) ?? true) && !excludeAssetType?.includes(type));
  return [...new Set(types.flatMap((type) => DETAILS[type] ?? [])), ...OF_INVENTORY];
}

/** What the console shows of the kinds of asset that were asked for. With `withMeta`, every field instead. */
export function assetCsv(query: Partial<AssetQuery>): { columns: Column[]; input: object } | undefined {
  if (query.withMeta) return undefined;
  return {
    columns: [
      'value',
      'type',
      ...columnsFor(query),
      'rootAsset.value',
      'location.name',
      'discoveryMethods',
      'createdAt',
      'lastSeenAt',
      'id',
    ],
    input: { ...query, withMeta: true },
  };
}
