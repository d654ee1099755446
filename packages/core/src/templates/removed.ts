import { lockInventory, sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { closeIssues } from '../issues/index.ts';
import type { Runtime } from '../runtime/index.ts';
import { checkIdOf } from './describe.ts';

/** Closes the issues whose template is gone, which nothing could find clean any more. They reopen if it comes back. */
export async function closeIssuesOfRemoved({ database }: Runtime): Promise<void> {
  const prefix = checkIdOf('');
  const orphans = await systemDb(database).$queryRaw<{ tenantId: string; checkIds: string[] }[]>`
    SELECT tenant_id AS "tenantId", array_agg(DISTINCT definition_id) AS "checkIds" FROM issues
    WHERE status = 'open' AND definition_id = ANY(ARRAY(
      SELECT id FROM definitions WHERE starts_with(id, ${prefix}) EXCEPT SELECT ${prefix} || key FROM templates))
    GROUP BY 1`;
  for (const { tenantId, checkIds } of orphans) {
    await database.inTenant(tenantId, async (db) => {
      await lockInventory(db);
      await closeIssues(db, sql`i.definition_id = ANY(${checkIds}::text[])`, 'Its template has been removed.');
    });
  }
}
