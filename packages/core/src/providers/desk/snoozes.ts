import { rowsOf, type Snooze, type TenantDb, type Transaction } from '@foreshore/db';
import { ACTION_ID } from '@foreshore/ledger/issues';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { loadRisks, type Risk } from '../../triage/fix-first/index.ts';
import { sumOf } from '../../triage/statistics/index.ts';
import { issuesOf, rowIdOf } from './row-id.ts';

type Extent = Pick<Snooze, 'issuesCount' | 'kevCount' | 'score'>;

const extentOf = (risks: Risk[]): Extent => ({
  issuesCount: sumOf(risks, ({ count }) => count),
  kevCount: sumOf(risks, ({ isKev, count }) => (isKev ? count : 0)),
  score: Math.max(0, ...risks.map(({ score }) => score)),
});

/** Tells until when a row is snoozed for the caller. A row that has gained an issue or got worse is awake. */
export async function snoozesFor(
  system: Transaction,
  caller: Identity,
): Promise<(rowId: string, risks: Risk[]) => Date | null> {
  const snoozes = await system.$queryRaw<Omit<Snooze, 'isInternal' | 'createdAt'>[]>`
    SELECT s.tenant_id AS "tenantId", s.action_id AS "actionId", s.until, s.issues_count AS "issuesCount", s.kev_count AS "kevCount", s.score
    FROM ${rowsOf(caller.tenants, { id: 'uuid', isStaff: 'bool' })} JOIN snoozes s ON s.tenant_id = id AND s.is_internal = "isStaff"
    WHERE s.until > now() AND NOT EXISTS (
      SELECT FROM issues i
      WHERE i.tenant_id = s.tenant_id AND i.created_at > s.created_at AND i.status = 'open' AND ${ACTION_ID} = s.action_id)`;
  const byRow = new Map(snoozes.map((one) => [rowIdOf(one), one]));

  return (rowId, risks) => {
    const then = byRow.get(rowId);
    if (!then) return null;
    const now = extentOf(risks);
    return now.issuesCount <= then.issuesCount && now.kevCount <= then.kevCount && now.score <= then.score
      ? then.until
      : null;
  };
}

/** Snoozes an action, or with null wakes it. Returns how many it changed. */
export async function snooze(db: TenantDb, actionId: string, isInternal: boolean, until: Date | null): Promise<number> {
  const key = { tenantId: db.tenantId, actionId, isInternal };
  const { count } = await db.snooze.deleteMany({ where: key });
  if (!until) return count;
  const extent = extentOf(await loadRisks(db, issuesOf(actionId)));
  if (extent.issuesCount === 0) return 0;
  return (await db.snooze.createMany({ data: { ...key, ...extent, until }, skipDuplicates: true })).count;
}
