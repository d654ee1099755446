import { json, type LockedDb, sql, type Sql } from '@foreshore/db';
import type { IssueEvent } from './derive.ts';

// What people do to the issues that meet a condition on `issues i`. Each returns how many it changed.

/** Sets columns that have no bearing on the status, and writes each issue's history in the same statement. */
function annotate(db: LockedDb, where: Sql, set: Sql, { action, data }: IssueEvent): Promise<number> {
  const tenant = sql`${db.tenantId}::uuid`;
  return db.$executeRaw`
    WITH changed AS (UPDATE issues i SET ${set} WHERE i.tenant_id = ${tenant} AND (${where}) RETURNING i.id, i.asset_id)
    INSERT INTO events (tenant_id, actor_id, action, asset_id, asset_value, issue_id, data)
    SELECT ${tenant}, ${db.actorId}::uuid, ${action}, a.id, a.value, changed.id, jsonb_strip_nulls(${json(data)})
    FROM changed JOIN assets a ON a.tenant_id = ${tenant} AND a.id = changed.asset_id`;
}

export function assign(db: LockedDb, where: Sql, assignee?: { id: string; email: string }): Promise<number> {
  const id = sql`${assignee?.id ?? null}::uuid`;
  return annotate(db, sql`(${where}) AND i.assignee_id IS DISTINCT FROM ${id}`, sql`assignee_id = ${id}`, {
    action: 'issue-assigned',
    data: { assignee: assignee?.email },
  });
}

export const noteRetest = (db: LockedDb, where: Sql): Promise<number> =>
  annotate(db, where, sql`retest_at = clock_timestamp()`, { action: 'issue-retest-requested', data: {} });
