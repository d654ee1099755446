import { sql, type Sql, type TenantKey } from '@foreshore/db';
import { ASSET_TYPES } from '@foreshore/shared/graph';
import { choice, hostName, moments, partOfText, type Pattern, wholeText } from '@foreshore/shared/query/kinds';
import { ACTIVE_WINDOW } from '@foreshore/shared/time';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { among, anyMatches, assetsWhere, isIn, matches, or, portsOf, together, within } from '../conditions.ts';
import { type Context, defineField, defineFlag } from '../field.ts';

const subject = 'asset';

export const isActiveSql = (now = Date.now()): Sql => sql`(a.last_seen_at >= ${new Date(now - ACTIVE_WINDOW)})`;

const NAMES = { isLowerCase: true, hasNames: true };

const withPorts = ({ tenant, withFalsePositives }: Context, hosts: Sql): Sql =>
  together(assetsWhere(tenant, hosts, withFalsePositives), (ids) => portsOf(tenant, ids));

function answersTo(context: Context, patterns: Pattern[]): Sql {
  const isNamed = sql`a.type = 'domain' AND ${matches(sql`a.value`, patterns, NAMES)}`;
  return or(
    isNamed,
    sql`a.type = 'port' AND ${isIn(sql`a.id`, withPorts(context, isNamed))}`,
    sql`a.type = 'ssl' AND ${isIn(
      sql`a.id`,
      sql`SELECT c.asset_id FROM certificates c WHERE c.tenant_id = ${context.tenant}::uuid AND ${anyMatches(sql`c.names`, patterns, NAMES)}`,
    )}`,
  );
}

/** People call an address a name too. */
const isOfAddresses = (parts: Pattern): boolean => /^(?:\d+\.[\d.:/]*|.*:.*:.*)$/.test(parts.join(''));

const rootIs = (state: Sql): Sql =>
  sql`a.is_root AND EXISTS (SELECT FROM roots r WHERE r.tenant_id = a.tenant_id AND r.asset_id = a.id AND ${state})`;

/** System tags are not stored: they follow from the asset's state. */
const SYSTEM_TAGS = new Map([
  ['declined', sql`a.standing = 'declined'`],
  ['deleting', rootIs(sql`r.deleting_since IS NOT NULL`)],
  ['verifying', rootIs(sql`r.verification_status = 'running'`)],
  ['verified', rootIs(sql`r.verification_status = 'verified'`)],
]);

/** The first condition is that of an index. The second is the same, in the spelling that has statistics. */
const hasStoredTag = (patterns: Pattern[]): Sql =>
  sql`a.tags <> '{}' AND (a.tags <> '{}') IS TRUE AND ${anyMatches(sql`a.tags`, patterns)}`;

const hasTag = (patterns: Pattern[]): Sql =>
  or(hasStoredTag(patterns), ...patterns.map((parts) => SYSTEM_TAGS.get(parts.join('*').toLowerCase())));

const tagsInUse = (tenant: TenantKey): Sql =>
  sql`SELECT unnest(tags) FROM assets WHERE tenant_id = ${tenant}::uuid AND tags <> '{}'`;

export const ASSET_FIELDS = {
  type: defineField({
    about: 'The type of asset',
    example: 'port',
    subject,
    isColumn: true,
    kind: choice(ASSET_TYPES, { ip: ['ipv4', 'ipv6'], certificate: ['ssl'], range: ['cidr'] }),
    where: (types) => among(sql`a.type`, types.flat(), 'asset_type'),
  }),
  name: defineField({
    about: 'A host name. The ports of its addresses, and the certificates that carry it, match too',
    example: '*.acme.example',
    subject,
    kind: hostName,
    where: (patterns, context) =>
      or(answersTo(context, patterns), matches(sql`a.value`, patterns.filter(isOfAddresses))),
  }),
  value: defineField({
    about: "The asset's own value, as lists show it",
    example: 'staging',
    subject,
    isColumn: true,
    kind: partOfText,
    where: (patterns) => matches(sql`a.value`, patterns, { hasNames: true }),
  }),
  text: defineField({
    about: "The asset's value or, for a port or a certificate, one of its names",
    example: 'vpn',
    subject,
    kind: partOfText,
    where(patterns, context) {
      // Any short word of hexadecimal letters is part of some certificate's hash.
      const hashes = patterns.filter((parts) => /^[\da-f]{8,}$/i.test(parts.join('')));
      return or(
        sql`a.type NOT IN ('domain', 'ssl') AND ${matches(sql`a.value`, patterns, { hasNames: true })}`,
        sql`a.type = 'ssl' AND ${matches(sql`a.value`, hashes)}`,
        answersTo(context, patterns),
      );
    },
  }),
  tag: defineField({
    about: 'A tag of the asset or, for a port, of its address or names',
    example: 'prod',
    subject,
    kind: wholeText,
    inUse: tagsInUse,
    where: (patterns, context) =>
      or(hasTag(patterns), sql`a.type = 'port' AND ${isIn(sql`a.id`, withPorts(context, hasStoredTag(patterns)))}`),
  }),
  own_tag: defineField({
    about: 'A tag of the asset itself',
    example: 'prod',
    subject,
    isColumn: true,
    kind: wholeText,
    inUse: tagsInUse,
    where: hasTag,
  }),
  group: defineField({
    about: 'A group that holds the asset',
    example: '"Online shop"',
    subject,
    kind: wholeText,
    inUse: (tenant) => sql`SELECT name FROM groups WHERE tenant_id = ${tenant}::uuid`,
    where(patterns, { tenant }) {
      const ids = sql`ARRAY(SELECT id FROM groups WHERE tenant_id = ${tenant}::uuid AND ${matches(sql`name`, patterns)})`;
      return isIn(sql`a.id`, assetsInGroups(tenant, ids));
    },
  }),
  root: defineField({
    about: 'The root that the asset belongs to',
    example: 'acme.example',
    subject,
    kind: wholeText,
    inUse: (tenant) => sql`SELECT value FROM assets WHERE tenant_id = ${tenant}::uuid AND is_root`,
    where: (patterns, { tenant }) =>
      isIn(
        sql`a.root_asset_id`,
        assetsWhere(tenant, sql`a.is_root AND ${matches(sql`a.value`, patterns, { hasNames: true })}`),
      ),
  }),
  comment: defineField({
    about: 'The comment on the asset that all members read',
    example: 'retire',
    subject,
    isColumn: true,
    kind: partOfText,
    where: (patterns) => matches(sql`a.comment`, patterns),
  }),
  first_seen: defineField({
    about: 'When the asset was found. In a list of issues, when the issue was',
    example: '<7d',
    subject,
    kind: moments('past'),
    where: (bounds) => within(sql`a.created_at`, bounds),
    onIssues: (bounds) => within(sql`i.created_at`, bounds),
  }),
  last_seen: defineField({
    about: 'When the asset was last seen. In a list of issues, when the issue was',
    example: '>30d',
    subject,
    kind: moments('past'),
    where: (bounds) => within(sql`a.last_seen_at`, bounds),
    onIssues: (bounds) => within(sql`i.last_seen_at`, bounds),
  }),
  active: defineFlag({
    about: 'The asset was seen in the last 7 days',
    subject,
    isColumn: true,
    holds: ({ now }) => isActiveSql(now),
  }),
  exposed: defineFlag({
    about:
      'The asset is still there. A query that does not use this field leaves out closed ports and names that are gone',
    subject,
    isColumn: true,
    looksBack: true,
    holds: () => sql`a.is_exposed`,
  }),
  is_root: defineFlag({ about: 'The asset is a root', subject, isColumn: true, holds: () => sql`a.is_root` }),
  threat_traffic: defineFlag({
    about: 'The asset has exchanged traffic with a known threat',
    subject,
    isColumn: true,
    holds: () => sql`a.malicious_hit_at IS NOT NULL`,
  }),
};
