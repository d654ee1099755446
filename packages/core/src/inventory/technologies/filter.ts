import { sql, type Sql, type TenantKey } from '@foreshore/db';
import { IS_THEIR_ISSUE, SIGHTED_MATCHES } from '@foreshore/ledger/technologies';

const buildsOf = (tenantId: TenantKey, technologyIds: string[]): Sql =>
  sql`SELECT id FROM builds WHERE tenant_id = ${tenantId}::uuid AND technology_id = ANY(${technologyIds}::uuid[])`;

/** A condition on `assets a`. */
export const runsTechnology = (tenantId: TenantKey, technologyIds: string[]): Sql => sql`
  a.id IN (SELECT asset_id FROM technology_sightings WHERE tenant_id = ${tenantId}::uuid AND NOT is_superseded AND build_id IN (${buildsOf(tenantId, technologyIds)}))`;

/** A condition on `issues i`. */
export const isCausedByTechnology = (tenantId: TenantKey, technologyIds: string[]): Sql => sql`
  EXISTS (SELECT FROM ${SIGHTED_MATCHES} WHERE ${IS_THEIR_ISSUE} AND s.build_id IN (${buildsOf(tenantId, technologyIds)}))`;
