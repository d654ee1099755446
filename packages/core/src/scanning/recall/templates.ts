import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import type { KnownFor, TemplateProgress, TemplateRef } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';
import { runnableTemplates, TEMPLATE_PROBE } from '../../inventory/templates/index.ts';
import { lastSeen } from './last-seen.ts';
import { nextBatch } from './template-round.ts';

/** What templates have found on the site. A site's target ends in its port, with or without an address. */
function foundChecks(db: TenantDb, { asset, port }: Site): Promise<{ checkId: string; isClosed: boolean }[]> {
  return db.$queryRaw`
    SELECT DISTINCT i.definition_id AS "checkId", i.status IN ('fixed', 'withdrawn') AS "isClosed"
    FROM tasks t JOIN sightings s ON s.tenant_id = t.tenant_id AND s.place_id = t.id
    JOIN issues i ON i.tenant_id = s.tenant_id AND i.id = s.issue_id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND t.asset_id = ${asset.id}::uuid AND t.probe = ${TEMPLATE_PROBE.id}
      AND ':' || t.target LIKE ${`%:${port}`}`;
}

/** The checks of the templates that the tenant's open campaigns wait for. */
async function campaignChecks(db: TenantDb): Promise<string[]> {
  const rows = await db.$queryRaw<{ checkId: string }[]>`
    SELECT p.check_id AS "checkId" FROM campaign_customers c JOIN templates p ON p.key = c.template
    WHERE c.tenant_id = ${db.tenantId}::uuid AND p.reason IS NULL AND p.is_enabled`;
  return rows.map(({ checkId }) => checkId);
}

/** A retest asks for this run, and no scan does. */
async function isOnlyRetest(db: TenantDb, { asset, target }: Site): Promise<boolean> {
  const task = { tenantId: db.tenantId, assetId: asset.id, probe: TEMPLATE_PROBE.id, target };
  const where = { ...task, retestAt: { not: null }, scanItems: { none: { isSettled: false } } };
  return (await db.task.count({ where })) > 0;
}

/**
 * The next batch of a site's round, and the templates that have an issue there or a campaign. A retest begins no round,
 * and runs the templates of the site's closed issues in its place.
 */
export async function templatesFor(db: TenantDb, site: Site): Promise<KnownFor<'community-templates'>> {
  const all = await runnableTemplates(db);
  const templatesOf = (ids: string[]): TemplateRef[] => all.filter(({ checkId }) => ids.includes(checkId));
  const found = await foundChecks(db, site);
  const open = found.filter(({ isClosed }) => !isClosed).map(({ checkId }) => checkId);
  const standing = unique([...open, ...(await campaignChecks(db))]);
  const before = await lastSeen<TemplateProgress>(db, TEMPLATE_PROBE.id, site, 'progress');
  const isUpToDate = before && before.below === undefined && before.latest >= (all[0]?.revision ?? 0);
  const { batch, progress } =
    isUpToDate && (await isOnlyRetest(db, site))
      ? { batch: templatesOf(found.map(({ checkId }) => checkId)), progress: before }
      : nextBatch(all, before);
  return { templates: unique([...templatesOf(standing), ...batch]), standing, progress };
}
