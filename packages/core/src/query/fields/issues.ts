import { type IssueStatus, sql, type Sql, type TenantKey } from '@foreshore/db';
import { IS_NEW, IS_OVERDUE, isPossiblyFixed, isUnreachable, onlyUnreachable } from '@foreshore/ledger/issues';
import { isFromSource } from '@foreshore/ledger/sightings';
import { IS_THEIR_ISSUE, SIGHTED_MATCHES } from '@foreshore/ledger/technologies';
import { PATCH_LEVEL_UNKNOWN, VERSION_UNKNOWN } from '@foreshore/ledger/vulnerabilities';
import { unique } from '@foreshore/shared/collections';
import {
  type Bounds,
  choice,
  moments,
  numbers,
  partOfText,
  type Pattern,
  plain,
  wholeText,
} from '@foreshore/shared/query/kinds';
import { CHECK_GROUPS, CONFIDENCES, ISSUE_TYPES, issueStatus } from '@foreshore/shared/schemas/issues';
import { type Rating, RATING_FLOOR, RATINGS } from '@foreshore/shared/severity';
import { hostsWithPortIssues } from '../../inventory/assets/port-issues.ts';
import { among, anyMatches, isIn, matches, or, within } from '../conditions.ts';
import { type Context, defineField, defineFlag } from '../field.ts';

const subject = 'issue';

/** Constants, because only those can match a partial index. */
export const HAS_STATUS: Record<IssueStatus, Sql> = {
  open: sql`i.status = 'open'`,
  fixed: sql`i.status = 'fixed'`,
  accepted: sql`i.status = 'accepted'`,
  fp: sql`i.status = 'fp'`,
  withdrawn: sql`i.status = 'withdrawn'`,
};

/** A rating as a range of the score, because that can use an index. */
export function scoresOf(rating: Rating): Bounds<number> {
  const above = RATINGS[RATINGS.indexOf(rating) - 1];
  return { from: RATING_FLOOR[rating], ...(above ? { below: RATING_FLOOR[above] } : { through: 10 }) };
}

/** Text is matched once for each definition, not once for each issue. */
const definedAs = (condition: Sql): Sql => sql`i.definition_id IN (SELECT d.id FROM definitions d WHERE ${condition})`;

function hasId(patterns: Pattern[]): Sql {
  const whole = patterns.filter((parts) => parts.length === 1).flat();
  const partial = patterns.filter((parts) => parts.length > 1);
  const spellings = whole.flatMap((id) => [id, /^cve-/i.test(id) ? id.toUpperCase() : id.toLowerCase()]);
  return or(
    whole.length > 0 && among(sql`i.definition_id`, unique(spellings), 'text'),
    partial.length > 0 && definedAs(matches(sql`d.id`, partial)),
  );
}

const LISTING_CVES = [PATCH_LEVEL_UNKNOWN, VERSION_UNKNOWN];

/** The issue stands for several CVEs that a hidden version or patch level leaves open, and one of these is among them. */
function listsCve(patterns: Pattern[], tenant: TenantKey): Sql {
  const whole = patterns.filter((parts) => parts.length === 1).flat();
  const partial = patterns.filter((parts) => parts.length > 1);
  const isListed = or(
    whole.length > 0 && sql`m.covers && ${whole}::text[]`,
    partial.length > 0 && anyMatches(sql`m.covers`, partial),
  );
  const listing = sql`
    SELECT i.id FROM ${SIGHTED_MATCHES} JOIN issues i ON ${IS_THEIR_ISSUE}
    WHERE s.tenant_id = ${tenant}::uuid AND NOT s.is_superseded AND m.definition_id = ANY(${LISTING_CVES}::text[]) AND (${isListed})`;
  return sql`${among(sql`i.definition_id`, LISTING_CVES, 'text')} AND ${isIn(sql`i.id`, listing)}`;
}

const hasCve = (patterns: Pattern[], { tenant, withoutListing }: Context): Sql =>
  or(hasId(patterns), !withoutListing && listsCve(patterns, tenant));

const cve = plain<Pattern>({
  takes: 'an id such as CVE-2024-12345, or CVE-2024-*',
  read({ text }) {
    const [, number] = /^(?:cve-)?(\d{4}-\d{4,10}|[\d-]*\*[\d*-]*)$/i.exec(text.replaceAll(/\p{Pd}/gu, '-')) ?? [];
    return number ? `CVE-${number}`.split('*') : undefined;
  },
});

const idsInUse =
  (isCve: boolean) =>
  (tenant: TenantKey): Sql =>
    sql`SELECT definition_id FROM issue_tallies WHERE tenant_id = ${tenant}::uuid AND count > 0 AND (definition_id LIKE 'CVE-%') = ${isCve}`;

const members = (tenant: TenantKey, column: Sql): Sql =>
  sql`SELECT ${column} FROM memberships WHERE tenant_id = ${tenant}::uuid`;

const OF_KIND = { subject, isTallied: true } as const;
const probability = numbers({ least: 0, most: 1 });

const hasOwnIssues = (tenant: TenantKey): Sql =>
  sql`EXISTS (SELECT FROM asset_tallies WHERE tenant_id = ${tenant}::uuid AND asset_id = a.id AND count > 0)`;

export const ISSUE_FIELDS = {
  cve: defineField({
    subject,
    about: "An issue's CVE, or one that it lists as possible",
    example: 'CVE-2021-41773',
    isName: true,
    kind: cve,
    inUse: idsInUse(true),
    where: hasCve,
  }),
  check: defineField({
    ...OF_KIND,
    about: "The id of an issue's check or CVE",
    example: 'cleartext-*',
    isName: true,
    kind: wholeText,
    inUse: idsInUse(false),
    where: hasId,
  }),
  issue: defineField({
    ...OF_KIND,
    about: "An issue's name or id",
    example: 'traversal',
    isName: true,
    kind: partOfText,
    where: (patterns) => definedAs(or(matches(sql`d.name`, patterns), matches(sql`d.id`, patterns))),
  }),
  issue_name: defineField({
    ...OF_KIND,
    about: 'Its name alone',
    example: 'certificate',
    isName: true,
    kind: partOfText,
    where: (patterns) => definedAs(matches(sql`d.name`, patterns)),
  }),
  severity: defineField({
    ...OF_KIND,
    about: 'Its rating or score',
    example: '>=high',
    kind: numbers({ least: 0, most: 10, named: new Map(RATINGS.map((rating) => [rating, scoresOf(rating)])) }),
    where: (bounds) => within(sql`i.score`, bounds),
  }),
  kev: defineFlag({ ...OF_KIND, about: 'It is known to be exploited', holds: () => sql`i.is_kev` }),
  epss: defineField({
    ...OF_KIND,
    about: 'Its EPSS score',
    example: '>0.5',
    kind: probability,
    where: (bounds) => definedAs(within(sql`d.epss_score`, bounds)),
  }),
  epss_percentile: defineField({
    ...OF_KIND,
    about: 'Its EPSS percentile',
    example: '>0.95',
    kind: probability,
    where: (bounds) => definedAs(within(sql`d.epss_percentile`, bounds)),
  }),
  status: defineField({
    ...OF_KIND,
    about: 'Its status. Without this field, an asset matches by its open and accepted issues',
    example: 'open',
    looksBack: true,
    kind: choice(issueStatus.options, { false_positive: ['fp'] }),
    hint: 'For the status of a page, use the field "http_status".',
    where: (statuses) => or(...unique(statuses.flat()).map((status) => HAS_STATUS[status])),
  }),
  confidence: defineField({
    ...OF_KIND,
    about: 'How sure the finding is',
    example: 'confirmed',
    kind: choice(CONFIDENCES),
    where: (levels) => among(sql`i.confidence`, levels.flat(), 'confidence'),
  }),
  issue_type: defineField({
    ...OF_KIND,
    about: 'The type of issue',
    example: 'cve',
    kind: choice(ISSUE_TYPES),
    where: (types) => definedAs(among(sql`d.type`, types.flat(), 'issue_type')),
  }),
  issue_group: defineField({
    ...OF_KIND,
    about: 'The group of its check',
    example: 'encryption',
    kind: choice(Object.keys(CHECK_GROUPS)),
    where: (groups) => definedAs(among(sql`d."group"`, groups.flat(), 'text')),
  }),
  source: defineField({
    about: 'What reported it: `scanner`, or the name of an import',
    example: 'scanner',
    subject,
    kind: plain({
      takes: 'the whole name of a source',
      read: ({ text, parts }) => (parts.length > 1 ? undefined : text),
    }),
    where: isFromSource,
  }),
  assignee: defineField({
    about: 'The email address of its assignee',
    example: 'ada@acme.example',
    subject,
    kind: partOfText,
    inUse: (tenant) => members(tenant, sql`email_of(user_id)`),
    where: (patterns, { tenant }) =>
      sql`i.assignee_id = ANY(ARRAY(${members(tenant, sql`user_id`)} AND ${matches(sql`email_of(user_id)`, patterns)}))`,
  }),
  assigned: defineFlag({ about: 'It has an assignee', subject, holds: () => sql`i.assignee_id IS NOT NULL` }),
  due: defineField({
    about: 'Its due date. `<7d` includes those that have passed',
    example: '<7d',
    subject,
    kind: moments('future'),
    where: (bounds) => within(sql`i.due_at`, bounds),
  }),
  overdue: defineFlag({ about: 'It is open after its due date', subject, holds: () => IS_OVERDUE }),
  found: defineField({
    about: 'When the issue was found',
    example: '<24h',
    subject,
    kind: moments('past'),
    where: (bounds) => within(sql`i.created_at`, bounds),
  }),
  closed: defineField({
    about: 'When it closed',
    example: '<30d',
    subject,
    looksBack: true,
    kind: moments('past'),
    where: (bounds) => within(sql`i.closed_at`, bounds),
  }),
  new_issue: defineFlag({ about: 'It was last seen on the day that it was found', subject, holds: () => IS_NEW }),
  possibly_fixed: defineFlag({ about: 'It has not been seen for 7 days', subject, holds: isPossiblyFixed }),
  unreachable: defineFlag({
    about: 'The last attempt to check it did not get through',
    subject,
    holds: ({ tenant, isRequired }) => (isRequired ? onlyUnreachable(tenant) : isUnreachable(tenant)),
  }),
  has_issues: defineFlag({
    about: 'The asset, or a port behind it, has open issues',
    subject: 'asset',
    holds: ({ tenant }) =>
      or(
        hasOwnIssues(tenant),
        sql`a.type IN ('domain', 'ipv4', 'ipv6') AND ${isIn(sql`a.id`, hostsWithPortIssues(tenant))}`,
      ),
  }),
  has_own_issues: defineFlag({
    about: 'The asset itself has open issues',
    subject: 'asset',
    holds: ({ tenant }) => hasOwnIssues(tenant),
  }),
};
