import { sql, type Sql } from '@foreshore/db';
import { IS_BEYOND_LIMIT, IS_CHARGED_FOR, SCANNABLE } from '@foreshore/ledger/graph';
import { DISCOVERY_METHODS, SCAN_MODES } from '@foreshore/shared/graph';
import { choice, moments, wholeText } from '@foreshore/shared/query/kinds';
import { VERIFICATION_STATUSES } from '@foreshore/shared/schemas/assets';
import { among, isIn, matches, within } from '../conditions.ts';
import { defineField, defineFlag } from '../field.ts';
import { isActiveSql } from './assets.ts';

const subject = 'asset';

/** An asset that goes unseen only because the plan does not rescan it still counts. */
export const isBillableSql = (): Sql => sql`(${IS_CHARGED_FOR} AND (${isActiveSql()} OR ${IS_BEYOND_LIMIT}
  OR a.tenant_id IN (SELECT id FROM tenants WHERE scans_once OR plan_expired_at IS NOT NULL)))`;

export const SCANNING_FIELDS = {
  last_scanned: defineField({
    about: 'When a probe last ran on the asset',
    example: '>7d',
    subject,
    isColumn: true,
    kind: moments('past'),
    where: (bounds) => within(sql`a.last_scanned_at`, bounds),
  }),
  found_by: defineField({
    about: 'How the asset was found',
    example: 'web_crawling',
    subject,
    kind: choice(Object.keys(DISCOVERY_METHODS)),
    where: (methods) =>
      sql`EXISTS (SELECT FROM links WHERE tenant_id = a.tenant_id AND to_id = a.id AND ${among(sql`method`, methods.flat(), 'text')})`,
  }),
  scan_mode: defineField({
    about: "The asset's own scan mode",
    example: 'passive',
    subject,
    isColumn: true,
    kind: choice(SCAN_MODES),
    where: (modes) => among(sql`a.scan_mode`, modes.flat(), 'scan_mode'),
  }),
  verification: defineField({
    about: 'For a root: how its proof of ownership stands',
    example: 'pending',
    subject,
    kind: choice(VERIFICATION_STATUSES),
    where: (statuses, { tenant }) => sql`a.id IN (
      SELECT asset_id FROM roots
      WHERE tenant_id = ${tenant}::uuid AND ${among(sql`verification_status`, statuses.flat(), 'verification_status')})`,
  }),
  location: defineField({
    about: 'The location that the asset is scanned from',
    example: '"Leeds office"',
    subject,
    kind: wholeText,
    inUse: (tenant) =>
      sql`SELECT name FROM locations WHERE id IN (SELECT location_id FROM roots WHERE tenant_id = ${tenant}::uuid)`,
    where: (patterns, { tenant }) =>
      isIn(
        sql`a.root_asset_id`,
        sql`SELECT asset_id FROM roots r JOIN locations l ON l.id = r.location_id
            WHERE r.tenant_id = ${tenant}::uuid AND ${matches(sql`l.name`, patterns)}`,
      ),
  }),
  excluded: defineFlag({
    about: 'An exclusion covers the asset',
    subject,
    isColumn: true,
    holds: () => sql`a.is_excluded`,
  }),
  scannable: defineFlag({ about: 'The asset can be scanned in its own right', subject, holds: () => SCANNABLE }),
  billable: defineFlag({ about: 'The asset takes a place in the plan', subject, holds: isBillableSql }),
  beyond_limit: defineFlag({ about: 'The plan has no room for the asset', subject, holds: () => IS_BEYOND_LIMIT }),
};
