import { type IssueStatus, lockInventory, type TenantDb } from '@foreshore/db';
import { recordEvents } from '../events/index.ts';

export async function setIssueStatus(
  db: TenantDb,
  { ids, status }: { ids: string[]; status: IssueStatus },
): Promise<{ changed: number }> {
  await lockInventory(db);
  const changed = await db.issue.updateManyAndReturn({
    where: { tenantId: db.tenantId, id: { in: ids }, status: { not: status } },
    data: { status, closedAt: status === 'fixed' ? new Date() : null, closedReason: null },
    select: { id: true, assetId: true },
  });
  await recordEvents(
    db,
    changed.map(({ id, assetId }) => ({ action: 'issue-status-changed', issueId: id, assetId, data: { to: status } })),
  );
  return { changed: changed.length };
}
