import { sql, type Sql, type TenantKey } from '@foreshore/db';

/** The condition of an index on `assets a`. It has statistics under this very spelling. */
const IS_SET_ASIDE = sql`((a.standing <> 'inventory' OR a.is_false_positive OR NOT a.is_exposed) IS TRUE)`;

/**
 * A query for NOT IN, which spares a long list a join with all the assets. The array hides how many there are, so
 * Postgres always hashes them: the other plans take quadratic time, as when a cascade has outdated the statistics.
 */
const setAside = (tenantId: TenantKey, column: Sql, condition: Sql): Sql => sql`
  SELECT unnest(ARRAY(SELECT ${column} FROM assets a WHERE a.tenant_id = ${tenantId}::uuid AND ${IS_SET_ASIDE} AND (${condition})))`;

/** The false positives, and all that is not in the inventory. */
export const hiddenIds = (tenantId: TenantKey): Sql =>
  setAside(tenantId, sql`a.id`, sql`a.standing <> 'inventory' OR a.is_false_positive`);

export const hiddenOrGoneIds = (tenantId: string): Sql => setAside(tenantId, sql`a.id`, sql`true`);

export const goneValues = (tenantId: string): Sql => setAside(tenantId, sql`a.value`, sql`NOT a.is_exposed`);
