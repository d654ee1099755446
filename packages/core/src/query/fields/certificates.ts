import { sql, type Sql } from '@foreshore/db';
import { type Bounds, choice, moments, partOfText } from '@foreshore/shared/query/kinds';
import { CERTIFICATE_STATUSES, EXPIRY_WARNING } from '@foreshore/shared/schemas/tls';
import { days } from '@foreshore/shared/time';
import { among, anyMatches, isIn, matches, or, within } from '../conditions.ts';
import { type Context, defineField, defineFlag } from '../field.ts';

const subject = 'certificate';

const STARTS = sql`c.not_before COLLATE "C"`;
const ENDS = sql`c.not_after COLLATE "C"`;

/** For `assets a`. */
export const CERTIFICATE_END = sql`(SELECT ${ENDS} FROM certificates c WHERE c.tenant_id = a.tenant_id AND c.asset_id = a.id)`;

const { share, longest } = EXPIRY_WARNING;

/** From the dates, since a stored status ages. Only dates near today get as far as the cast. */
const status = (now = Date.now()): Sql => sql`CASE
  WHEN c.is_revoked THEN 'REVOKED'
  WHEN ${ENDS} < ${new Date(now).toISOString()} THEN 'EXPIRED'
  WHEN ${STARTS} > ${new Date(now).toISOString()} THEN 'NOT VALID YET'
  WHEN ${ENDS} >= ${new Date(now + longest).toISOString()} THEN 'VALID'
  WHEN ${STARTS} < ${new Date(now - longest / share).toISOString()} THEN 'EXPIRES'
  WHEN c.not_after::timestamptz - ${new Date(now)}::timestamptz < (c.not_after::timestamptz - c.not_before::timestamptz) * ${share}::float8 THEN 'EXPIRES'
  ELSE 'VALID' END`;

/** Authorities rotate the names of their intermediates, so an issuer is known by its organisation. */
const ISSUER = sql`coalesce(substring(c.issuer FROM 'O=([^,\\n]+)'), c.issuer)`;

const ISSUER_IS_NEW_FOR = days(7);

/** All that a root's first scan finds is new, so those issuers count as the usual ones. */
const newIssuers = ({ tenant, now = Date.now() }: Context): Sql => sql`
  SELECT ${ISSUER} FROM certificates c,
    LATERAL (SELECT root_asset_id, created_at FROM assets WHERE tenant_id = ${tenant}::uuid AND id = c.asset_id OFFSET 0) found
  WHERE c.tenant_id = ${tenant}::uuid GROUP BY 1
  HAVING bool_and(CASE WHEN found.created_at <= ${new Date(now - ISSUER_IS_NEW_FOR)} THEN false ELSE EXISTS (
    SELECT FROM scans WHERE tenant_id = ${tenant}::uuid AND root_asset_id = found.root_asset_id AND state = 'completed'
      AND host IS NULL AND ended_at < found.created_at) END)`;

const asText = ({ from, above, through, below }: Bounds<Date>): Bounds<string> => ({
  from: from?.toISOString(),
  above: above?.toISOString(),
  through: through?.toISOString(),
  below: below?.toISOString(),
});

export const CERTIFICATE_FIELDS = {
  cert_issuer: defineField({
    about: "A certificate's issuer",
    example: '"Let\'s Encrypt"',
    subject,
    kind: partOfText,
    inUse: (tenant) => sql`SELECT ${ISSUER} FROM certificates c WHERE tenant_id = ${tenant}::uuid`,
    where: (patterns) => matches(sql`c.issuer`, patterns),
  }),
  new_issuer: defineFlag({
    about:
      "Its issuer's organisation first showed up among your certificates in the last 7 days, and not in a root's first scan",
    subject,
    holds: (context) => isIn(ISSUER, newIssuers(context)),
  }),
  cert_subject: defineField({
    about: 'Its subject, or one of its names',
    example: 'acme.example',
    subject,
    kind: partOfText,
    where: (patterns) => or(matches(sql`c.subject`, patterns), anyMatches(sql`c.names`, patterns, { hasNames: true })),
  }),
  cert_status: defineField({
    about: 'Its status today',
    example: 'expired',
    subject,
    kind: choice(CERTIFICATE_STATUSES),
    where: (statuses, { now }) => among(status(now), statuses.flat(), 'text'),
  }),
  cert_issued: defineField({
    about: 'When it became valid',
    example: '<7d',
    subject,
    kind: moments('past'),
    where: (bounds) => within(STARTS, bounds.map(asText)),
  }),
  cert_expires: defineField({
    about: 'When it expires. `<30d` includes those that have',
    example: '<30d',
    subject,
    kind: moments('future'),
    where: (bounds) => within(ENDS, bounds.map(asText)),
  }),
  self_signed: defineFlag({ about: 'It is signed by its own key', subject, holds: () => sql`c.is_self_signed` }),
};
