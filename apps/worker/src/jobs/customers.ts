import { purgeDueCustomers, reviewContracts } from '@foreshore/core/providers/customers';
import { applyTier, tenantsBehindTheirTier } from '@foreshore/core/providers/tiers';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { inTenants } from '@foreshore/runtime/tenants';
import { applyTiersJob } from '@foreshore/shared/jobs/customers';
import { minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

async function applyTiers(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const tenants = await tenantsBehindTheirTier(systemDb(runtime.database));
  await inTenants(runtime, { to: 'apply the tier', tenants, signal }, applyTier);
}

export const customerJobs = [
  handle(applyTiersJob, (runtime, _, signal) => applyTiers(runtime, signal)),
  recurring('tend-customers', minutes(1), async (runtime, signal) => {
    await reviewContracts(runtime);
    await purgeDueCustomers(runtime);
    // The queue can lose the job above.
    await applyTiers(runtime, signal);
  }),
];
