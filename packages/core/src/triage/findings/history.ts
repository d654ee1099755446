import { lockInventory, sql, type TenantDb } from '@foreshore/db';
import { withdrawReported } from '@foreshore/ledger/imports';
import { keepingSevereRisks, reconcileTouched } from '@foreshore/ledger/issues';
import { IS_LIVE } from '@foreshore/ledger/sightings';
import { unique } from '@foreshore/shared/collections';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import { findingCounts, type FindingImportView, type FindingSource } from '@foreshore/shared/schemas/findings';
import { QUERY_SOURCE } from '@foreshore/shared/schemas/issues';
import { peopleBy } from '../issues/people.ts';

export async function listFindingImports(db: TenantDb, paging: Paging): Promise<Page<FindingImportView>> {
  const where = { tenantId: db.tenantId };
  const imports = await db.findingImport.findMany({
    where,
    omit: { coverage: true },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
    skip: offsetOf(paging),
    take: paging.size,
  });
  const personOf = await peopleBy(
    db,
    imports.map(({ createdBy }) => createdBy),
  );
  const views = imports.map((one) => ({
    ...one,
    counts: findingCounts.nullable().parse(one.counts),
    createdBy: personOf(one.createdBy),
  }));
  return toPage(views, paging, await db.findingImport.count({ where }));
}

export function listFindingSources(db: TenantDb): Promise<FindingSource[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  return db.$queryRaw`
    SELECT source, count(DISTINCT issue_id)::int AS "issuesCount" FROM (
      SELECT source, issue_id FROM sightings s WHERE tenant_id = ${tenant} AND source <> ${QUERY_SOURCE} AND ${IS_LIVE}
      UNION ALL SELECT source, NULL FROM finding_imports WHERE tenant_id = ${tenant}
    ) named GROUP BY source ORDER BY source`;
}

/** Withdraws all that a source has reported, and forgets its imports. Returns how many issues that bears on. */
export async function removeFindingSource(tenantDb: TenantDb, source: string): Promise<{ changed: number }> {
  const db = await lockInventory(tenantDb);
  const touched = await withdrawReported(
    db,
    sql`s.source = ${source} AND ${IS_LIVE}`,
    `The source ${source} was removed.`,
  );
  const { count } = await db.findingImport.deleteMany({ where: { tenantId: db.tenantId, source } });
  if (touched.length + count === 0) throw notFound('Source');
  await keepingSevereRisks(db, () => reconcileTouched(db, touched));
  return { changed: unique(touched.map(({ id }) => id)).length };
}
