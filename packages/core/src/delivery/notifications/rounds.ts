import { systemDb } from '@foreshore/db/system';
import { IS_OVERDUE } from '@foreshore/ledger/issues';
import type { Runtime } from '@foreshore/runtime';
import { forTenants } from '@foreshore/runtime/tenants';
import { groupBy } from '@foreshore/shared/collections';
import { ago, days, seconds } from '@foreshore/shared/time';
import { tellPerson } from './personal.ts';

// The recurring work that looks across all tenants at once. The rest of this folder works inside one tenant.

/** A burst is cut off after this many times NOTIFY_DELAY, however long its scan runs. */
const LONGEST_BURST = 30;
const RETENTION = days(30);
const FEED_PATIENCE = days(1);

/** The tenants whose burst of events has ended, or has gone on long enough. */
export async function tenantsToDispatch({ database, settings }: Runtime): Promise<string[]> {
  const delay = seconds(settings.NOTIFY_DELAY);
  const rows = await systemDb(database).$queryRaw<{ id: string }[]>`
    SELECT tenant_id AS id FROM events e WHERE NOT is_dispatched GROUP BY tenant_id
    HAVING min(created_at) <= ${ago(Math.max(delay, seconds(10)) * LONGEST_BURST)}
        OR (max(created_at) <= ${ago(delay)} AND NOT EXISTS (SELECT FROM scans WHERE tenant_id = e.tenant_id AND ended_at IS NULL))`;
  return rows.map(({ id }) => id);
}

/** Mails everyone who has been assigned something, mentioned or written to. */
export async function tellPeople(runtime: Runtime): Promise<void> {
  const waiting = await systemDb(runtime.database).personalNotice.groupBy({ by: ['tenantId', 'userId'] });
  const people = groupBy(waiting, ({ tenantId }) => tenantId);
  await forTenants(runtime, { to: 'tell people', tenants: [...people.keys()] }, async (tenantId) => {
    for (const { userId } of people.get(tenantId) ?? []) await tellPerson(runtime, tenantId, userId);
  });
}

/** Those whose job was lost, or whose worker died. */
export const dueDeliveries = ({ database }: Runtime): Promise<{ tenantId: string; id: string }[]> =>
  systemDb(database).delivery.findMany({
    where: { state: 'pending', nextAttemptAt: { lte: new Date() } },
    select: { tenantId: true, id: true },
    orderBy: { nextAttemptAt: 'asc' },
    take: 1000,
  });

export async function pruneDeliveries({ database }: Runtime): Promise<void> {
  await systemDb(database).delivery.deleteMany({
    where: { state: { not: 'pending' }, createdAt: { lt: ago(RETENTION) } },
  });
}

/** Each is raised once, by looking for the event that it would repeat. */
export async function raiseOverdueIssues({ database }: Runtime): Promise<void> {
  await systemDb(database).$executeRaw`
    INSERT INTO events (tenant_id, action, asset_id, asset_value, issue_id)
    SELECT i.tenant_id, 'issue-overdue', a.id, a.value, i.id
    FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    WHERE ${IS_OVERDUE} AND NOT a.is_false_positive
      AND NOT EXISTS (
        SELECT FROM events WHERE tenant_id = i.tenant_id AND issue_id = i.id AND action = 'issue-overdue' AND created_at >= i.opened_at)`;
}

/** Feeds belong to the installation, so only the operators' own tenants hear of them. */
export async function raiseFailingFeeds({ database }: Runtime): Promise<void> {
  await systemDb(database).$executeRaw`
    INSERT INTO events (tenant_id, action, level, data)
    SELECT t.id, 'feed-failing', 'error', jsonb_build_object('feed', f.title, 'problem', f.problem)
    FROM feeds f, tenants t
    WHERE f.state = 'failed' AND coalesce(f.updated_at, t.created_at) < ${ago(FEED_PATIENCE)}
      AND EXISTS (SELECT FROM memberships m JOIN users u ON u.id = m.user_id WHERE m.tenant_id = t.id AND m.is_master AND u.is_operator)
      AND NOT EXISTS (
        SELECT FROM events WHERE tenant_id = t.id AND action = 'feed-failing' AND data ->> 'feed' = f.title
          AND created_at >= coalesce(f.updated_at, t.created_at))`;
}
