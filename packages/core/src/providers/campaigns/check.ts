import { type Campaign, lockInventory, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { tasksWithGaps } from '@foreshore/ledger/coverage';
import { retestTasks } from '@foreshore/ledger/retests';
import { runOnEverySite } from '@foreshore/ledger/schedule';
import type { Runtime } from '@foreshore/runtime';
import { groupBy, unique } from '@foreshore/shared/collections';
import { conflict } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { BulkResult } from '@foreshore/shared/schemas/selection';
import { TEMPLATE_PROBE } from '../../inventory/templates/index.ts';
import { searchOf } from '../portfolio/matches.ts';
import { openCampaign, recordCampaignEvent, tenantsToActIn } from './access.ts';
import { forEachCustomer } from './each-customer.ts';
import { findingsOf, runnableTemplate } from './findings.ts';
import { concernsOf, termsOf } from './terms.ts';

async function requireScanning(db: TenantDb): Promise<void> {
  const tenant = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });
  if (tenant.pausedAt) throw conflict('Scanning is paused.');
  if (tenant.contractEndedAt) throw conflict('The contract has ended.');
  if (tenant.planExpiredAt) throw conflict('The subscription has expired.');
  if (tenant.scansOnce) throw conflict('A trial scans once.');
}

async function checkTenant(tenantDb: TenantDb, campaign: Campaign, sightedBy: string[]): Promise<void> {
  await requireScanning(tenantDb);
  const db = await lockInventory(tenantDb);
  const terms = termsOf(campaign);
  const ofTemplate = (await runnableTemplate({ db }, terms.template))
    ? await runOnEverySite(db, TEMPLATE_PROBE, { isUrgent: true })
    : [];
  const withGaps: string[][] = [];
  for (const concern of concernsOf(terms)) withGaps.push(await tasksWithGaps(db, concern));
  const retested = await retestTasks(db, [...sightedBy, ...withGaps.flat()]);
  const checkTaskIds = unique([...ofTemplate, ...retested]);
  if (checkTaskIds.length === 0)
    throw conflict('Nothing that may be scanned bears on this. A scan looks for new hosts and software.');
  await db.campaignCustomer.updateMany({
    where: { tenantId: db.tenantId, campaignId: campaign.id },
    data: { checkTaskIds },
  });
}

/**
 * Runs again, ahead of all other work, the probes that saw the campaign's products or issues, those that left a gap in
 * which they could hide, and its template.
 */
export async function checkAgain(
  runtime: Runtime,
  caller: Identity,
  { id, tenantIds }: { id: string; tenantIds?: string[] },
): Promise<BulkResult> {
  const system = systemDb(runtime.database);
  const opened = await openCampaign(runtime, caller, id);
  const { campaign } = opened;
  const tenants = tenantsToActIn(opened, tenantIds);
  const search = await searchOf(
    system,
    tenants.map((tenant) => tenant.id),
  );
  const found = groupBy(await findingsOf(search, termsOf(campaign)), ({ tenantId }) => tenantId);
  const result = await forEachCustomer(runtime, tenants, (tenant) => {
    const sightedBy = found.get(tenant.id)?.flatMap(({ taskIds = [] }) => taskIds) ?? [];
    return runtime.database.inTenant(tenant.id, (db) => checkTenant(db, campaign, sightedBy), caller.id);
  });
  await recordCampaignEvent(system, caller.id, campaign, 'campaign-checked', { tenants: result.changed });
  return result;
}
