import type { TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import type { TemplateRef } from '@foreshore/shared/scanning/known';

/** The probe that runs templates, and the one whose sites it visits. */
export const TEMPLATE_PROBE = { id: 'community-templates', follows: 'home-page' };

const RUNNABLE = { reason: null, isEnabled: true };

export async function hasTemplates({ database }: Runtime): Promise<boolean> {
  const rows = await systemDb(database).$queryRaw<
    unknown[]
  >`SELECT 1 FROM templates WHERE reason IS NULL AND is_enabled LIMIT 1`;
  return rows.length > 0;
}

/** The latest revision first. */
export async function runnableTemplates(db: TenantDb): Promise<TemplateRef[]> {
  const rows = await db.template.findMany({
    where: RUNNABLE,
    select: { checkId: true, revision: true },
    orderBy: { revision: 'desc' },
  });
  return rows.flatMap(({ checkId, revision }) => (checkId ? [{ checkId, revision }] : []));
}

export async function templateSources(
  { database }: Runtime,
  wanted: TemplateRef[],
): Promise<(TemplateRef & { source: string })[]> {
  const rows = await systemDb(database).template.findMany({
    where: { revision: { in: wanted.map(({ revision }) => revision) } },
  });
  return rows.flatMap(({ checkId, revision, source }) => (checkId ? [{ checkId, revision, source }] : []));
}
