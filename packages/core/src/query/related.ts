import { and, sql, type Sql, type TenantKey } from '@foreshore/db';
import { linkedTo, together } from './conditions.ts';
import type { Subject } from './field.ts';

export type RelatedSubject = Exclude<Subject, 'asset'>;

/** Each build twice, as seen with its version and with that hidden, so that no condition is worked out for each sighting. */
const builds = (tenant: TenantKey): Sql => sql`
  SELECT b.id, t.name, t.categories, t.is_end_of_life, is_hidden, CASE WHEN is_hidden THEN '' ELSE t.version END AS version
  FROM technologies t JOIN builds b ON b.tenant_id = ${tenant}::uuid AND b.technology_id = t.id, unnest(ARRAY[false, true]) is_hidden
  WHERE t.tenant_id = ${tenant}::uuid`;

/** A certificate that is served for a name is linked to the name. The port is the target of the task that saw it. */
const portsServing = (tenant: TenantKey, certificateIds: Sql): Sql => sql`
  SELECT port.id FROM (${certificateIds}) served (id),
    LATERAL (
      SELECT task_id FROM links
      WHERE tenant_id = ${tenant}::uuid AND to_id = served.id AND relation = 'presents' AND gone_at IS NULL OFFSET 0) l,
    LATERAL (SELECT target, inside_of FROM tasks WHERE tenant_id = ${tenant}::uuid AND id = l.task_id OFFSET 0) t,
    LATERAL (
      SELECT id FROM assets
      WHERE tenant_id = ${tenant}::uuid AND value = t.target AND type = 'port' AND inside_of = t.inside_of OFFSET 0) port`;

/** For each subject, a query for the ids of the assets that have one that meets a condition. */
export const ASSETS_WITH: Record<RelatedSubject, (tenant: TenantKey, condition: Sql) => Sql> = {
  issue: (tenant, condition) =>
    sql`SELECT i.asset_id FROM issues i WHERE ${and(sql`i.tenant_id = ${tenant}::uuid`, condition)}`,

  technology: (tenant, condition) => sql`
    SELECT s.asset_id FROM (SELECT t.id, t.is_hidden FROM (${builds(tenant)}) t WHERE ${condition} OFFSET 0) found, LATERAL (
      SELECT asset_id FROM technology_sightings
      WHERE tenant_id = ${tenant}::uuid AND build_id = found.id AND is_hidden = found.is_hidden AND NOT is_superseded OFFSET 0) s`,

  page: (tenant, condition) => sql`
    SELECT unnest(array_remove(ARRAY[p.asset_id, p.port_id], NULL)) FROM web_pages p WHERE p.tenant_id = ${tenant}::uuid AND (${condition})`,

  certificate: (tenant, condition) =>
    together(
      sql`SELECT c.asset_id FROM certificates c WHERE c.tenant_id = ${tenant}::uuid AND (${condition})`,
      (ids) => linkedTo(tenant, ['presents'], ids),
      (ids) => portsServing(tenant, ids),
    ),
};
