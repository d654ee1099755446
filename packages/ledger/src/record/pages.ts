import { type LockedDb, rowsOf } from '@foreshore/db';
import { factsOf } from '@foreshore/shared/scanning/facts';
import type { Result } from './result.ts';

export async function forgetPages(db: LockedDb, taskIds: string[]): Promise<void> {
  if (taskIds.length === 0) return;
  await db.$executeRaw`DELETE FROM web_pages WHERE tenant_id = ${db.tenantId}::uuid AND task_id = ANY(${taskIds}::uuid[])`;
}

/** Keeps what queries can ask about each task's page. The target of a site's task is the value of its port. */
export async function recordPages(db: LockedDb, results: Result[]): Promise<void> {
  const told = results.flatMap(({ task, facts }) => factsOf(facts, 'page').map(({ page }) => ({ task, page })));
  await forgetPages(
    db,
    told.flatMap(({ task, page }) => (page ? [] : task.id)),
  );
  const pages = told.flatMap(({ task, page }) =>
    page ? { ...page, taskId: task.id, assetId: task.asset.id, target: task.target } : [],
  );
  if (pages.length === 0) return;
  const given = rowsOf(pages, {
    taskId: 'uuid',
    assetId: 'uuid',
    target: 'text',
    url: 'text',
    status: 'int',
    title: 'text',
    headers: 'text[]',
    hasLogin: 'bool',
  });
  await db.$executeRaw`
    INSERT INTO web_pages AS p (tenant_id, task_id, asset_id, port_id, url, status, title, headers, has_login)
    SELECT ${db.tenantId}::uuid, "taskId", "assetId",
           (SELECT id FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND value = given.target AND type = 'port'
              AND inside_of = (SELECT inside_of FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND id = "assetId")),
           url, status, title, headers, "hasLogin"
    FROM ${given}
    ON CONFLICT (tenant_id, task_id) DO UPDATE
    SET port_id = excluded.port_id, url = excluded.url, status = excluded.status, title = excluded.title,
        headers = excluded.headers, has_login = excluded.has_login
    WHERE (p.port_id, p.url, p.status, p.title, p.headers, p.has_login)
      IS DISTINCT FROM (excluded.port_id, excluded.url, excluded.status, excluded.title, excluded.headers, excluded.has_login)`;
}
