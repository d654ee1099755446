import type { TenantDb } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import type { Relation } from '@foreshore/shared/graph';
import type { Result } from './result.ts';

/** A CDN's addresses rotate, and a port or a subdomain is announced as an asset of its own. */
const NOTABLE: Relation[] = ['resolvesTo', 'aliasOf', 'mailHandledBy', 'delegatedTo', 'presents'];

/**
 * Announces the links that this transaction added or retired. A task's first observation is no change, so call it before
 * the tasks are settled.
 */
export async function announceLinkChanges(db: TenantDb, results: Result[]): Promise<void> {
  const changes = await db.$queryRaw<{ assetId: string; relation: Relation; value: string; isGone: boolean }[]>`
    SELECT DISTINCT l.from_id AS "assetId", l.relation, a.value, l.gone_at IS NOT NULL AS "isGone"
    FROM tasks t
    JOIN links l ON l.tenant_id = t.tenant_id AND l.from_id = t.asset_id AND l.task_id = t.id
    JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND t.id = ANY(${results.map(({ task }) => task.id)}::uuid[])
      AND t.observed_at IS NOT NULL AND l.relation = ANY(${NOTABLE}::text[])
      AND now()::timestamptz(3) IN (l.first_seen_at, l.gone_at)
    ORDER BY 1, 2, 4 DESC, 3`;
  await recordEvents(
    db,
    changes.map(({ assetId, ...data }) => ({ action: 'asset-changed', assetId, data })),
  );
}
