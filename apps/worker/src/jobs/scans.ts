import { recordDailyGrade } from '@foreshore/core/triage/grade';
import { enforcePolicy } from '@foreshore/core/triage/rules';
import { recordDailyTotals } from '@foreshore/core/triage/statistics';
import { systemDb } from '@foreshore/db/system';
import { expireDecisions, tenantsWithExpiries } from '@foreshore/ledger/issues';
import { queueDueScans } from '@foreshore/ledger/schedule';
import { lapseStatements, tenantsWithLapsedStatements } from '@foreshore/ledger/technologies';
import type { Runtime } from '@foreshore/runtime';
import { inTenants } from '@foreshore/runtime/tenants';
import { enforcePoliciesJob } from '@foreshore/shared/jobs/policy';
import { hours, minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

const enforcePolicies = (runtime: Runtime, signal: AbortSignal): Promise<void> =>
  inTenants(runtime, { to: 'enforce the policy', signal }, enforcePolicy);

export const scanJobs = [
  recurring('queue-rescans', minutes(1), async (runtime, signal) => {
    const due = await systemDb(runtime.database).root.groupBy({
      by: ['tenantId'],
      where: { nextScanAt: { lte: new Date() } },
    });
    const tenants = due.map(({ tenantId }) => tenantId);
    await inTenants(runtime, { to: 'queue rescans', tenants, signal }, queueDueScans);
  }),
  recurring('expire-decisions', minutes(1), async (runtime, signal) => {
    const tenants = await tenantsWithExpiries(systemDb(runtime.database));
    await inTenants(runtime, { to: 'expire decisions', tenants, signal }, expireDecisions);
  }),
  recurring('lapse-stated-versions', hours(1), async (runtime, signal) => {
    const tenants = await tenantsWithLapsedStatements(systemDb(runtime.database));
    await inTenants(runtime, { to: 'end old statements of versions', tenants, signal }, lapseStatements);
  }),
  recurring('record-daily-totals', hours(1), (runtime, signal) =>
    inTenants(runtime, { to: 'record the daily totals', signal }, recordDailyTotals, recordDailyGrade),
  ),
  handle(enforcePoliciesJob, (runtime, _, signal) => enforcePolicies(runtime, signal)),
  // Links change what lies under an asset, and the queue can lose the job above.
  recurring('review-policies', hours(1), enforcePolicies),
];
