import { expireDecisions, tenantsWithExpiries } from '@foreshore/core/issues';
import { enforcePolicy } from '@foreshore/core/rules';
import type { Runtime } from '@foreshore/core/runtime';
import { queueDueScans } from '@foreshore/core/scans';
import { recordDailyTotals } from '@foreshore/core/statistics';
import type { TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { enforcePoliciesJob } from '@foreshore/shared/jobs/policy';
import { hours, minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

type Work = (db: TenantDb) => Promise<void>;

/** One tenant's failure does not keep the work from the others. */
async function inEach({ database }: Runtime, signal: AbortSignal, tenantIds: string[], work: Work): Promise<void> {
  const failures: unknown[] = [];
  for (const tenantId of tenantIds) {
    signal.throwIfAborted();
    await database.inTenant(tenantId, work).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw new AggregateError(failures);
}

async function inAll(runtime: Runtime, signal: AbortSignal, work: Work): Promise<void> {
  const tenants = await systemDb(runtime.database).tenant.findMany({ select: { id: true } });
  await inEach(
    runtime,
    signal,
    tenants.map(({ id }) => id),
    work,
  );
}

export const scanJobs = [
  recurring('queue-rescans', minutes(1), async (runtime, signal) => {
    const due = await systemDb(runtime.database).root.groupBy({
      by: ['tenantId'],
      where: { nextScanAt: { lte: new Date() } },
    });
    await inEach(
      runtime,
      signal,
      due.map(({ tenantId }) => tenantId),
      queueDueScans,
    );
  }),

  recurring('expire-decisions', minutes(1), async (runtime, signal) =>
    inEach(runtime, signal, await tenantsWithExpiries(systemDb(runtime.database)), expireDecisions),
  ),

  recurring('record-daily-totals', hours(1), (runtime, signal) => inAll(runtime, signal, recordDailyTotals)),

  handle(enforcePoliciesJob, (runtime, _, signal) => inAll(runtime, signal, enforcePolicy)),

  // Links change what lies under an asset, and the queue can lose the job above.
  recurring('review-policies', hours(1), (runtime, signal) => inAll(runtime, signal, enforcePolicy)),
];
