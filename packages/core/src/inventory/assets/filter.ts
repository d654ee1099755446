import { and, sql, type Sql, type TenantKey } from '@foreshore/db';
import { invalid } from '@foreshore/shared/errors';
import { containing, exactly, point, startingWith } from '@foreshore/shared/query/kinds';
import { allOf, anyOf, leavesOf, not } from '@foreshore/shared/query/tree';
import type { AssetFilter } from '@foreshore/shared/schemas/assets';
import { bracketed, canonicalAddress } from '@foreshore/shared/values/addresses';
import { hostIn } from '@foreshore/shared/values/names';
import { onAssets } from '../../query/compile.ts';
import type { Query } from '../../query/field.ts';
import { FIELDS } from '../../query/fields/index.ts';
import { atLeast, atMost, type ParameterTable, queryOf } from '../../query/parameters.ts';
import { readQuery } from '../../query/read.ts';

type CertificateFilter = NonNullable<NonNullable<AssetFilter['metadata']>['sslCertificate']>;

const OF_CERTIFICATES: ParameterTable<CertificateFilter> = {
  status: FIELDS.cert_status.is,
  subject: (text) => FIELDS.cert_subject.is(containing(text)),
  issuer: (text) => FIELDS.cert_issuer.is(containing(text)),
  notValidBeforeGte: atLeast(FIELDS.cert_issued),
  notValidBeforeLte: atMost(FIELDS.cert_issued),
  notValidAfterGte: atLeast(FIELDS.cert_expires),
  notValidAfterLte: atMost(FIELDS.cert_expires),
};

function isCertificate(filter: CertificateFilter = {}): Query | false {
  const query = queryOf(OF_CERTIFICATES, filter);
  return leavesOf(query).length > 0 && allOf(FIELDS.type.is(['ssl']), query);
}

function onAddress(text: string): Query {
  const address = canonicalAddress(text);
  if (!address) throw invalid('ip', 'Value must be a valid IPv4 or IPv6 address.');
  return anyOf(
    FIELDS.value.is(exactly(address)),
    allOf(FIELDS.type.is(['port']), FIELDS.value.is(startingWith(`${bracketed(address)}:`))),
  );
}

/** Nobody knows a certificate by its hash, and few a port by its address, so those are found by their names too. */
function includes(text: string, { assetType }: AssetFilter): Query {
  const pattern = containing(hostIn(text));
  if (assetType?.every((type) => type === 'port' || type === 'ssl')) return FIELDS.text.is(pattern);
  return FIELDS.value.is(pattern);
}

/** The other parameters choose which list it is. */
type Narrowing = Omit<AssetFilter, 'isDeclined' | 'isRootCandidate' | 'isFalsePositive'>;

const PARAMETERS: ParameterTable<Narrowing> = {
  assetType: FIELDS.type.is,
  excludeAssetType: (types) => not(FIELDS.type.is(types)),
  rootAssetID: FIELDS.root_id.isAnyOf,
  userGroupID: FIELDS.group_id.isAnyOf,
  techID: FIELDS.technology_id.isAnyOf,
  isRoot: FIELDS.is_root.is,
  isExcluded: FIELDS.excluded.is,
  isActive: FIELDS.active.is,
  isBillable: FIELDS.billable.is,
  isBeyondLimit: FIELDS.beyond_limit.is,
  scannableOnly: (isWanted) => isWanted && FIELDS.scannable.is(true),
  hasIssues: FIELDS.has_issues.is,
  hasDirectIssues: FIELDS.has_own_issues.is,
  hasScreenshot: FIELDS.screenshot.is,
  hasMaliciousTrafficHits: FIELDS.threat_traffic.is,
  scanMode: FIELDS.scan_mode.is,
  rootVerificationStatus: FIELDS.verification.is,
  discoveryMethod: FIELDS.found_by.is,
  tags: (names) => FIELDS.own_tag.isAnyOf(names.map(exactly)),
  port: (numbers) => FIELDS.port.isAnyOf(numbers.map(point)),
  service: (names) => FIELDS.service.isAnyOf(names.map((name) => ({ pattern: exactly(name) }))),
  ip: onAddress,
  valueStartsWith: (text) => FIELDS.value.is(startingWith(hostIn(text))),
  valueIncludes: includes,
  createdAtGte: atLeast(FIELDS.first_seen),
  createdAtLte: atMost(FIELDS.first_seen),
  lastSeenAtGte: atLeast(FIELDS.last_seen),
  lastSeenAtLte: atMost(FIELDS.last_seen),
  metadata: ({ sslCertificate }) => isCertificate(sslCertificate),
  query: (text) => readQuery(text, 'assets'),
};

function standingOf({ isDeclined, isRootCandidate }: AssetFilter): Sql {
  if (isDeclined) return sql`a.standing = 'declined'`;
  return isRootCandidate ? sql`a.standing = 'candidate'` : sql`a.standing = 'inventory'`;
}

/** The condition on `assets a`. Candidates and false positives are left out unless the filter asks for them. */
export function assetCondition(
  { tenantId }: { tenantId: TenantKey },
  filter: AssetFilter,
  { matchesUnknown = false } = {},
): Sql {
  return and(
    sql`a.tenant_id = ${tenantId}::uuid`,
    standingOf(filter),
    sql`a.is_false_positive = ${filter.isFalsePositive ?? false}`,
    onAssets(queryOf(PARAMETERS, filter), { tenant: tenantId, isRequired: true, matchesUnknown }),
  );
}
