import { systemDb } from '@foreshore/db/system';
import { matchAgain, rateAgain, tenantsWithReleasedMatches } from '@foreshore/ledger/technologies';
import type { Runtime } from '@foreshore/runtime';
import { inTenants } from '@foreshore/runtime/tenants';
import { reviewCampaignsJob } from '@foreshore/shared/jobs/campaigns';

/** Brings the definitions of the CVEs that are in use up to date. Returns how many changed. */
async function refreshDefinitions({ database }: Runtime): Promise<number> {
  const db = systemDb(database);
  const [, changed] = await db.$transaction([
    db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('definitions', 0))`,
    db.$executeRaw`
      UPDATE definitions d
      SET (name, description, solution, "references", score, score_version, cwes, kev, epss_score, epss_percentile, euvd_id)
        = (c.name, c.description, c.solution, c."references", c.score, c.score_version, c.cwes, c.kev, c.epss_score, c.epss_percentile, c.euvd_id)
      FROM cve_definitions c
      WHERE c.id = d.id
        AND (d.name, d.description, d.solution, d."references", d.score, d.score_version, d.cwes, d.kev, d.epss_score, d.epss_percentile, d.euvd_id)
          IS DISTINCT FROM
          (c.name, c.description, c.solution, c."references", c.score, c.score_version, c.cwes, c.kev, c.epss_score, c.epss_percentile, c.euvd_id)`,
  ]);
  return changed;
}

/** Matches every tenant's stored inventory against the feeds as they now are. One that fails holds up no other. */
export async function matchInventories(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const round = { to: 'match the inventory against the feeds', signal };
  await refreshDefinitions(runtime);
  try {
    await inTenants(runtime, round, matchAgain);
  } finally {
    // A scan that was being recorded as the feed changed may have published a CVE as it was just before.
    if ((await refreshDefinitions(runtime)) > 0) await inTenants(runtime, round, rateAgain);
  }
  await runtime.jobs.enqueue(reviewCampaignsJob, {});
}

/** Raises the CVEs that were waiting for a distribution's feed, once that has had its try, however it ended. */
export async function raiseHeldMatches(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const tenants = await tenantsWithReleasedMatches(systemDb(runtime.database));
  if (tenants.length > 0)
    await inTenants(runtime, { to: 'raise the CVEs that were held back', tenants, signal }, matchAgain);
}
