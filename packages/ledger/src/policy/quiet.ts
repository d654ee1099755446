import { sql, type TenantDb } from '@foreshore/db';
import { BUILT_IN_POLICY } from '@foreshore/shared/schemas/policy';
import { tierPolicyOf } from './read.ts';

/** The ids of the tenants that are in quiet hours now. It is SQL so that dispatch needs no further round trip. */
export const QUIET_TENANTS = sql`
  SELECT tenant.id FROM tenants tenant
  LEFT JOIN policies own ON own.tenant_id = tenant.id
  CROSS JOIN LATERAL (
    SELECT coalesce((SELECT settings FROM default_policy), '{}') || coalesce(${tierPolicyOf(sql`tenant.id`)}, '{}')
           || coalesce(own.settings, '{}') AS settings
  ) effective
  CROSS JOIN LATERAL jsonb_to_recordset(effective.settings -> 'quietHours') AS period(days int[], "from" time, "to" time)
  CROSS JOIN LATERAL (
    SELECT now() AT TIME ZONE coalesce(effective.settings ->> 'timeZone', ${BUILT_IN_POLICY.timeZone}) AS clock
  ) local
  CROSS JOIN LATERAL (SELECT clock::date - (clock::time < "from")::int AS day) began
  WHERE extract(isodow FROM day) = ANY(days) AND clock < day + ("to" <= "from")::int + "to"`;

export async function isQuietNow(db: TenantDb): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`${QUIET_TENANTS} AND tenant.id = ${db.tenantId}::uuid`;
  return rows.length > 0;
}
