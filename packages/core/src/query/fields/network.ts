import { and, sql, type Sql, type TenantKey } from '@foreshore/db';
import { HTTP_APPLICATIONS } from '@foreshore/scanner/applications';
import {
  addresses,
  choice,
  containing,
  FLAG_WORDS,
  numbers,
  partOfText,
  type Pattern,
  plain,
} from '@foreshore/shared/query/kinds';
import { serviceNamed, SERVICES } from '@foreshore/shared/software/services';
import {
  among,
  assetsWhere,
  describedAs,
  isIn,
  linkedFrom,
  linkedTo,
  matches,
  or,
  together,
  within,
} from '../conditions.ts';
import { defineField, defineFlag } from '../field.ts';
import { ASSETS_WITH } from '../related.ts';

const subject = 'asset';

/** Whether `assets a` is one of some addresses, a port of one, or a name that points to one. */
const isAt = (tenant: TenantKey, addressIds: Sql): Sql =>
  isIn(
    sql`a.id`,
    together(
      addressIds,
      (ids) => linkedFrom(tenant, ['listensOn'], ids),
      (ids) => linkedTo(tenant, ['resolvesTo', 'hostedAt'], ids),
    ),
  );

const portIs = (tenant: TenantKey, condition: Sql): Sql => isIn(sql`a.id`, describedAs(tenant, 'port', condition));

const inMetadata =
  (kind: string, value: Sql) =>
  (tenant: TenantKey): Sql =>
    sql`SELECT ${value} FROM asset_metadata m WHERE m.tenant_id = ${tenant}::uuid AND m.kind = ${kind}`;

export const PORT_NUMBER = sql`(CASE WHEN a.type = 'port' THEN split_part(a.value, ':', -1)::int END)`;

const SERVICE_NAMES = [...new Set([...Object.keys(SERVICES), ...HTTP_APPLICATIONS.map(({ id }) => id)])].toSorted();

const service = plain<{ pattern: Pattern; isTls?: boolean }>({
  takes: 'the name of a service, such as ssh, rdp, https or elasticsearch',
  read({ text, parts }) {
    const typed = text.toLowerCase();
    const name = SERVICE_NAMES.includes(typed) ? typed : serviceNamed(typed);
    if (parts.length > 1) return { pattern: parts };
    return name ? { pattern: [name], isTls: typed === `${name}s` } : undefined;
  },
  choices: SERVICE_NAMES,
});

const COUNTRY_NAMES = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const LETTERS = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ');

/** By code and by name. The locale gives the code in use for one that is not, such as GB for UK. */
const COUNTRIES = new Map(
  LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).flatMap((code) => {
    const name = COUNTRY_NAMES.of(code);
    const { region = code } = new Intl.Locale(`und-${code}`);
    return name ? [code, name].map((key) => [key.toLowerCase(), region] as const) : [];
  }),
);

const country = plain<Pattern>({
  takes: "a country's two-letter code, or its name in English",
  read({ text }) {
    const code = COUNTRIES.get(text.toLowerCase());
    return code ? [code] : undefined;
  },
  anything: [['', '']],
});

const PROVIDERS_OTHER_NAMES = new Map([
  ['aws', 'Amazon'],
  ['cloudfront', 'Amazon'],
  ['gcp', 'Google'],
]);

const provider = plain<Pattern>({
  ...partOfText,
  takes: "a part of the provider's name, or * for any",
  read(written) {
    const name = PROVIDERS_OTHER_NAMES.get(written.text.toLowerCase());
    if (name) return containing(name);
    return FLAG_WORDS.has(written.text.toLowerCase()) ? undefined : partOfText.read(written);
  },
});

/** These give themselves away in their replies, also on addresses that no published range holds. */
const CDN_PRODUCTS = ['Akamai', 'Amazon CloudFront', 'Azure Front Door', 'Cloudflare', 'Fastly', 'Imperva', 'Sucuri'];

const PROVIDER = sql`m.data ->> 'provider'`;
const IS_CDN = sql`m.data -> 'isWafOrCdn' = 'true'`;

export const NETWORK_FIELDS = {
  ip: defineField({
    about: 'An address, with its ports and the names that point to it',
    example: '203.0.113.0/24',
    subject,
    kind: addresses,
    where: (ranges, { tenant, withFalsePositives }) =>
      isAt(
        tenant,
        assetsWhere(
          tenant,
          sql`(CASE WHEN a.type IN ('ipv4', 'ipv6') THEN a.value::inet END) <<= ANY(${ranges}::inet[])`,
          withFalsePositives,
        ),
      ),
  }),
  port: defineField({
    about: "A port's number",
    example: '3389',
    subject,
    kind: numbers({ least: 1, most: 65_535, isWhole: true }),
    where: (bounds) => within(PORT_NUMBER, bounds),
  }),
  service: defineField({
    about: 'What a port speaks, or the database or API behind its HTTP',
    example: 'rdp',
    subject,
    kind: service,
    hint: 'For a product, use the field "product".',
    where: (services, { tenant }) =>
      portIs(
        tenant,
        or(
          ...services.map(({ pattern, isTls }) =>
            and(
              or(matches(sql`m.data ->> 'service'`, [pattern]), matches(sql`m.data ->> 'application'`, [pattern])),
              isTls && sql`m.data -> 'isTls' = 'true'`,
            ),
          ),
        ),
      ),
  }),
  transport: defineField({
    about: "A port's transport. One that answers over both counts as TCP",
    example: 'udp',
    subject,
    kind: choice(['tcp', 'udp']),
    where: (names, { tenant }) => portIs(tenant, among(sql`m.data ->> 'protocol'`, names.flat(), 'text')),
  }),
  tls: defineFlag({
    about: 'The port speaks TLS from the start',
    subject,
    holds: ({ tenant }) => portIs(tenant, sql`m.data -> 'isTls' = 'true'`),
  }),
  asn: defineField({
    about: "The number of an address's autonomous system",
    example: '64500',
    subject,
    kind: numbers({ least: 0, most: 2 ** 32 - 1, isWhole: true, prefix: /^as/i }),
    hint: 'For its name, use the field "as_name".',
    where: (bounds, { tenant }) =>
      isAt(tenant, describedAs(tenant, 'geoip', within(sql`(m.data ->> 'asn')::float8`, bounds))),
  }),
  as_name: defineField({
    about: "The name of an address's autonomous system",
    example: 'hetzner',
    subject,
    kind: partOfText,
    inUse: inMetadata('geoip', sql`m.data ->> 'asName'`),
    where: (patterns, { tenant }) =>
      isAt(tenant, describedAs(tenant, 'geoip', matches(sql`m.data ->> 'asName'`, patterns))),
  }),
  country: defineField({
    about: 'Where an address is',
    example: 'DE',
    subject,
    kind: country,
    inUse: inMetadata('geoip', sql`m.data ->> 'country'`),
    where: (codes, { tenant }) => isAt(tenant, describedAs(tenant, 'geoip', matches(sql`m.data ->> 'country'`, codes))),
  }),
  cloud: defineField({
    about: 'The cloud or shared host whose ranges hold an address',
    example: 'aws',
    subject,
    kind: provider,
    inUse: inMetadata('traffic', sql`CASE WHEN NOT ${IS_CDN} THEN ${PROVIDER} END`),
    where: (patterns, { tenant }) =>
      isAt(tenant, describedAs(tenant, 'traffic', sql`NOT ${IS_CDN} AND ${matches(PROVIDER, patterns)}`)),
  }),
  cdn: defineField({
    about: "The CDN or cloud firewall in front of an asset, known by its address or by the site's replies",
    example: 'cloudflare',
    subject,
    kind: provider,
    inUse: inMetadata('traffic', sql`CASE WHEN ${IS_CDN} THEN ${PROVIDER} END`),
    where: (patterns, { tenant }) =>
      or(
        isAt(tenant, describedAs(tenant, 'traffic', sql`${IS_CDN} AND ${matches(PROVIDER, patterns)}`)),
        isIn(
          sql`a.id`,
          ASSETS_WITH.technology(tenant, and(among(sql`t.name`, CDN_PRODUCTS, 'text'), matches(sql`t.name`, patterns))),
        ),
      ),
  }),
};
