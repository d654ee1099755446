import { sql, type Sql, type TenantKey } from '@foreshore/db';

/**
 * A table `found` of the rows that a query gives in each tenant, with `searched.id` and `searched.place` for the tenant.
 * Postgres plans it once, where a union would be planned for each of hundreds of tenants.
 */
export function inEach(tenantIds: string[], rows: (tenant: TenantKey) => Sql): Sql {
  const [only, other] = tenantIds;
  // Told the one tenant, Postgres plans for its size.
  const tenant = only && !other ? only : sql`searched.id`;
  return sql`unnest(${tenantIds}::uuid[]) WITH ORDINALITY searched (id, place), LATERAL (SELECT * FROM (${rows(tenant)}) own OFFSET 0) found`;
}
