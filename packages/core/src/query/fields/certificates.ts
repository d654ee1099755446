import { sql, type Sql } from '@foreshore/db';
import { type Bounds, choice, moments, partOfText } from '@foreshore/shared/query/kinds';
import { CERTIFICATE_STATUSES, EXPIRY_WARNING } from '@foreshore/shared/schemas/tls';
import { fromNow } from '@foreshore/shared/time';
import { inAscii } from '@foreshore/shared/values/names';
import { among, anyMatches, matches, or, within } from '../conditions.ts';
import { defineField, defineFlag } from '../field.ts';

const subject = 'certificate';

const STARTS = sql`c.not_before COLLATE "C"`;
const ENDS = sql`c.not_after COLLATE "C"`;

/** For `assets a`. */
export const CERTIFICATE_END = sql`(SELECT ${ENDS} FROM certificates c WHERE c.tenant_id = a.tenant_id AND c.asset_id = a.id)`;

const { share, longest } = EXPIRY_WARNING;

/** From the dates, since a stored status ages. Only dates near today get as far as the cast. */
const status = (): Sql => sql`CASE
  WHEN c.is_revoked THEN 'REVOKED'
  WHEN ${ENDS} < ${new Date().toISOString()} THEN 'EXPIRED'
  WHEN ${STARTS} > ${new Date().toISOString()} THEN 'NOT VALID YET'
  WHEN ${ENDS} >= ${fromNow(longest).toISOString()} THEN 'VALID'
  WHEN ${STARTS} < ${fromNow(-longest / share).toISOString()} THEN 'EXPIRES'
  WHEN c.not_after::timestamptz - now() < (c.not_after::timestamptz - c.not_before::timestamptz) * ${share}::float8 THEN 'EXPIRES'
  ELSE 'VALID' END`;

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
    inUse: (tenant) =>
      sql`SELECT coalesce(substring(issuer FROM 'O=([^,]+)'), issuer) FROM certificates WHERE tenant_id = ${tenant}::uuid`,
    where: (patterns) => matches(sql`c.issuer`, patterns),
  }),
  cert_subject: defineField({
    about: 'Its subject, or one of its names',
    example: 'acme.example',
    subject,
    kind: partOfText,
    where: (patterns) =>
      or(
        matches(sql`c.subject`, patterns),
        anyMatches(
          sql`c.names`,
          patterns.map((parts) => parts.map(inAscii)),
        ),
      ),
  }),
  cert_status: defineField({
    about: 'Its status today',
    example: 'expired',
    subject,
    kind: choice(CERTIFICATE_STATUSES),
    where: (statuses) => among(status(), statuses.flat(), 'text'),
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
