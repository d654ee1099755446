import { IS_WATCHED } from '@foreshore/core/inventory/lookalikes';
import { searchLookalikes } from '@foreshore/core/scanning';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { searchLookalikesJob } from '@foreshore/shared/jobs/roots';
import { fromNow, minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

const SEARCHES_A_MINUTE = 10;

/** Screenshots and sweeps follow a first scan, and matter more. */
const AFTER_FIRST_SCAN = minutes(10);

/** Starts the searches that have been due longest. A root gets its first some time after its first scan. */
export async function tendLookalikes({ database, jobs }: Runtime): Promise<void> {
  const db = systemDb(database);
  await db.$executeRaw`
    INSERT INTO lookalike_searches (tenant_id, root_id, due_at)
    SELECT r.tenant_id, r.asset_id, now() FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
    WHERE a.type = 'domain' AND r.deleting_since IS NULL
      AND NOT EXISTS (SELECT FROM lookalike_searches WHERE tenant_id = r.tenant_id AND root_id = r.asset_id)
      AND EXISTS (
        SELECT FROM scans WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND state = 'completed'
          AND host IS NULL AND ended_at < ${fromNow(-AFTER_FIRST_SCAN)})
    ON CONFLICT DO NOTHING`;

  const due = await db.lookalikeSearch.findMany({
    where: { dueAt: { lte: new Date() }, root: IS_WATCHED },
    orderBy: { dueAt: 'asc' },
    take: SEARCHES_A_MINUTE,
  });
  for (const { tenantId, rootId } of due)
    await jobs.enqueue(searchLookalikesJob, { tenantId, rootAssetId: rootId }, { key: rootId });
}

export const lookalikeJobs = [
  handle(searchLookalikesJob, searchLookalikes),
  recurring('tend-lookalikes', minutes(1), tendLookalikes),
];
