import { countedIssues, issueCondition } from '@foreshore/core/issues';
import { sql } from '@foreshore/db';
import { ago, days } from '@foreshore/shared/time';
import fc from 'fast-check';
import { customerNamed } from '../../bench/support/many-tenants.ts';
import { NO_PROBES } from '../inventory/scene.ts';
import { test as base, expect } from '../support/fixtures.ts';

const test = base.extend({ options: NO_PROBES });

/** Each changes the rows whose id falls in one part of several. */
const CHANGES = [
  (some) => `UPDATE issues SET status = 'fixed' WHERE ${some}`,
  (some) => `UPDATE issues SET status = 'open', last_seen_at = now() WHERE ${some}`,
  (some) => `UPDATE issues SET score = 10 - score, is_kev = NOT is_kev, confidence = 'possible' WHERE ${some}`,
  (some) => `UPDATE issues SET software = software || '{"version": "9", "fixedIn": null}' WHERE ${some}`,
  (some) => `UPDATE issues SET assignee_id = gen_random_uuid(), last_seen_at = now() - interval '8 days' WHERE ${some}`,
  (some) => `
    INSERT INTO issues (tenant_id, asset_id, definition_id, confidence, score, evidence)
    SELECT tenant_id, id, 'check-1', 'confirmed', 4, '' FROM assets WHERE ${some}
    ON CONFLICT (tenant_id, asset_id, definition_id, location) DO UPDATE SET status = 'accepted'`,
  (some) => `UPDATE assets SET is_false_positive = NOT is_false_positive WHERE ${some}`,
  (some) => `UPDATE assets SET root_asset_id = (SELECT asset_id FROM roots ORDER BY 1 LIMIT 1) WHERE ${some}`,
  (some) => `UPDATE assets SET root_asset_id = NULL, is_false_positive = false WHERE ${some}`,
  (some) => `DELETE FROM assets WHERE NOT is_root AND hashtext(value) % 3 = 0 AND ${some}`,
];

test('whatever happens to issues and assets, totals from the tallies are those of the issues', async ({ product }) => {
  await product.stopWorker();
  const { tenantId } = await customerNamed(product.runtime, 'counted', { assets: 80, roots: 2 });
  const bystander = await customerNamed(product.runtime, 'bystander', { assets: 20, roots: 1 });
  const roots = await product.db.root.findMany({ where: { tenantId } });
  const filters = [
    {},
    ...roots.map(({ assetId }) => ({ rootAssetID: [assetId], status: ['open'] })),
    { lastSeenAtGte: ago(days(7)), isAssigned: false, type: ['cve'], rating: ['high', 'low'] },
    { tags: ['production'], lastSeenAtGte: ago(days(7)) },
  ];
  const totals = (db, count, source) => db.$queryRaw`
    SELECT definition_id, product, status, score, is_kev, confidence, ${count}::int AS count
    FROM ${source} GROUP BY 1, 2, 3, 4, 5, 6 HAVING ${count} <> 0 ORDER BY 1, 2, 3, 4, 5, 6`;

  const property = fc.asyncProperty(
    fc.shuffledSubarray(CHANGES, { minLength: 10 }),
    fc.nat(4),
    async (changes, first) => {
      await product.runtime.database.inTenant(tenantId, async (db) => {
        for (const [index, change] of changes.entries())
          await db.$executeRawUnsafe(change(`get_byte(uuid_send(id), ${index}) % 5 = ${first}`));

        for (const filter of filters) {
          expect(await totals(db, sql`sum(i.count)`, countedIssues(db, filter))).toEqual(
            await totals(db, sql`count(*)`, sql`issues i WHERE ${issueCondition(db, filter)}`),
          );
        }
        expect(await db.$queryRaw`SELECT asset_id, count FROM asset_tallies WHERE count <> 0 ORDER BY 1`).toEqual(
          await db.$queryRaw`SELECT asset_id, count(*)::int FROM issues WHERE status = 'open' GROUP BY 1 ORDER BY 1`,
        );
      });
    },
  );
  await fc.assert(property, { numRuns: 8, endOnFailure: true });

  await product.db.tenant.delete({ where: { id: tenantId } });
  for (const table of [product.db.issueTally, product.db.assetTally])
    expect(await table.groupBy({ by: ['tenantId'] })).toEqual([{ tenantId: bystander.tenantId }]);
});
