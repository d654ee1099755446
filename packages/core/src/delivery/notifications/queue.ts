import type { Prisma, TenantDb } from '@foreshore/db';
import type { Jobs } from '@foreshore/runtime';
import { deliverJob } from '@foreshore/shared/jobs/notifications';
import type { Outgoing } from './message.ts';

/** Returns the deliveries' ids. Nothing is sent for an archived tenant. */
export async function queueDeliveries(db: TenantDb, jobs: Jobs, outgoing: Outgoing[]): Promise<string[]> {
  const { tenantId } = db;
  if (outgoing.length === 0 || !(await db.tenant.count({ where: { id: tenantId, archivedAt: null } }))) return [];
  const queued = await db.delivery.createManyAndReturn({
    data: outgoing.map(({ title, message }) => ({
      tenantId,
      title,
      message: message as unknown as Prisma.InputJsonObject,
    })),
    select: { id: true },
  });
  for (const { id } of queued) db.afterCommit(() => jobs.enqueue(deliverJob, { tenantId, id }));
  return queued.map(({ id }) => id);
}
