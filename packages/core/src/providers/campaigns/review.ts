import type { Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { draftFromKev } from './drafts.ts';
import { refresh } from './verdicts.ts';

/** Customers join if whoever started the campaign may act there. Those of a draft from KEV all join. */
async function admitNewCustomers(db: Transaction): Promise<void> {
  await db.$executeRaw`
    INSERT INTO campaign_customers (tenant_id, campaign_id, template)
    SELECT DISTINCT m.tenant_id, c.id, c.template
    FROM campaigns c, memberships m JOIN users u ON u.id = m.user_id
    WHERE c.takes_new_customers AND c.state <> 'closed' AND m.approved AND (m.is_staff OR u.is_operator)
      AND (c.created_by IS NULL OR c.created_by = u.id AND m.role <> 'viewer')
    ON CONFLICT DO NOTHING`;
}

/** The log of deliveries is pruned, and the record of who was told is not. */
async function copyOutcomes(db: Transaction): Promise<void> {
  await db.$executeRaw`
    UPDATE campaign_messages m SET state = d.state, problem = d.problem FROM deliveries d
    WHERE d.tenant_id = m.tenant_id AND d.id = m.delivery_id AND (m.state, m.problem) IS DISTINCT FROM (d.state, d.problem)`;
}

/** All that campaigns do by themselves. One that fails holds up no other. */
export async function reviewCampaigns(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const db = systemDb(runtime.database);
  await copyOutcomes(db);
  await admitNewCustomers(db);
  await draftFromKev(runtime);
  for (const campaign of await db.campaign.findMany({ where: { state: { not: 'closed' } } })) {
    signal.throwIfAborted();
    await refresh(runtime, campaign).catch((error: unknown) =>
      runtime.log.warn({ err: error, campaignId: campaign.id }, 'Could not judge a campaign'),
    );
  }
}
