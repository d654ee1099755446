import { type Campaign, type Prisma, takeLock, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { unique } from '@foreshore/shared/collections';
import { conflict, notFound } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { AdvisoryPreview, CampaignVerdict, Mailing } from '@foreshore/shared/schemas/campaigns';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import type { BulkResult } from '@foreshore/shared/schemas/selection';
import { brandOf } from '../../delivery/branding/index.ts';
import { queueDeliveries } from '../../delivery/notifications/queue.ts';
import { type StatementContent, statementFile } from '../../delivery/pdf/statement-file.ts';
import { ticketForCampaign } from '../../delivery/tickets/index.ts';
import { contactsOf, mastersOf } from '../contacts/index.ts';
import { oneTenantOf, openCampaign, recordCampaignEvent, tenantsToActIn } from './access.ts';
import { forEachCustomer } from './each-customer.ts';
import { runnableTemplate } from './findings.ts';
import { MESSAGES } from './read.ts';
import { digestOfAdvisory, standingOf, statementOf } from './standing.ts';
import { judge } from './verdicts.ts';
import { advisoryOf, blocksOf, type Standing } from './wording.ts';

type OneCustomer = { id: string; tenantID?: string };

/** A tenant with no contacts on file is written to at its own master accounts. */
const recipientsOf = ({ database }: Runtime, tenantId: string): Promise<{ emails: string[]; hasContacts: boolean }> =>
  database.inTenant(tenantId, async (db) => {
    const contacts = unique((await contactsOf(db)).map(({ email }) => email));
    return { emails: contacts.length > 0 ? contacts : await mastersOf(db), hasContacts: contacts.length > 0 };
  });

/** Those whose last mail of this campaign said the very same, and did not fail. */
async function alreadyTold(db: TenantDb, campaign: Campaign, standing: Standing): Promise<string[]> {
  const last = await db.$queryRaw<{ recipient: string; digest: string }[]>`
    SELECT DISTINCT ON (recipient) recipient, digest FROM ${MESSAGES} m
    WHERE tenant_id = ${db.tenantId}::uuid AND campaign_id = ${campaign.id}::uuid AND kind <> 'ticket' AND state <> 'failed'
    ORDER BY recipient, created_at DESC`;
  const current = digestOfAdvisory(campaign, standing);
  return last.filter(({ digest }) => digest === current).map(({ recipient }) => recipient);
}

async function judgeOne(
  runtime: Runtime,
  caller: Identity,
  { id, tenantID }: OneCustomer,
): Promise<{ campaign: Campaign; tenant: TenantRef; standing: Standing }> {
  const opened = await openCampaign(runtime, caller, id);
  const [{ campaign }, tenant] = [opened, oneTenantOf(opened, tenantID)];
  await judge(runtime, campaign, [tenant.id]);
  return { campaign, tenant, standing: await standingOf(runtime, campaign, tenant) };
}

/** What one customer would get now, and who there. */
export async function previewAdvisory(
  runtime: Runtime,
  caller: Identity,
  asked: OneCustomer,
): Promise<AdvisoryPreview> {
  const { campaign, tenant, standing } = await judgeOne(runtime, caller, asked);
  const { emails, hasContacts } = await recipientsOf(runtime, tenant.id);
  const told = await runtime.database.inTenant(tenant.id, (db) => alreadyTold(db, campaign, standing));
  return {
    tenant,
    verdict: standing.verdict,
    brand: await brandOf(runtime, tenant.id),
    advisory: advisoryOf(campaign, standing),
    hasStatement: standing.verdict === 'clear',
    recipients: emails.map((email) => ({ email, wasTold: told.includes(email) })),
    hasContacts,
  };
}

/** The statement as of now or, given a message, as it was sent. */
export async function statementPdf(
  runtime: Runtime,
  caller: Identity,
  { messageID, ...asked }: OneCustomer & { messageID?: string },
): ReturnType<typeof statementFile> {
  if (messageID) {
    const { campaign, tenants } = await openCampaign(runtime, caller, asked.id);
    const where = { id: messageID, campaignId: campaign.id, tenantId: { in: tenants.map(({ id }) => id) } };
    const message = await systemDb(runtime.database).campaignMessage.findFirst({ where });
    if (!message?.statement) throw notFound('Statement');
    return statementFile(message.statement as unknown as StatementContent);
  }
  const { campaign, tenant, standing } = await judgeOne(runtime, caller, asked);
  if (campaign.state === 'closed') throw conflict('The campaign is closed. Reopen it for a statement as of today.');
  if (standing.verdict !== 'clear') throw conflict(`${tenant.name} is not clear. ${standing.evidence}`);
  return statementFile(await statementOf(runtime, campaign, tenant.id, standing));
}

/** Judges the chosen customers afresh, and acts for those that have one of the verdicts. */
async function tell(
  runtime: Runtime,
  caller: Identity,
  { id, tenantIds, verdicts }: Omit<Mailing, 'isRepeat'>,
  act: (campaign: Campaign, tenant: TenantRef, standing: Standing) => Promise<void>,
): Promise<BulkResult> {
  const system = systemDb(runtime.database);
  const opened = await openCampaign(runtime, caller, id);
  const { campaign } = opened;
  const chosen = tenantsToActIn(opened, tenantIds);
  if (campaign.state === 'draft') throw conflict('This campaign is a draft. Start it first.');
  const chosenIds = chosen.map((tenant) => tenant.id);
  await judge(runtime, campaign, chosenIds);
  const fitting = await system.campaignCustomer.findMany({ where: { campaignId: id, verdict: { in: verdicts } } });
  // One that was named is never left out in silence.
  const tenants = chosen.filter((tenant) => tenantIds ?? fitting.some(({ tenantId }) => tenantId === tenant.id));
  const result = await forEachCustomer(runtime, tenants, async (tenant) => {
    const standing = await standingOf(runtime, campaign, tenant);
    if (!verdicts.includes(standing.verdict)) throw conflict(`The verdict is now "${standing.verdict}".`);
    await act(campaign, tenant, standing);
  });
  await recordCampaignEvent(system, caller.id, campaign, 'campaign-sent', { tenants: result.changed, verdicts });
  return result;
}

const recordOf = (
  { email }: Identity,
  campaign: Campaign,
  tenantId: string,
  standing: Standing,
): Omit<Prisma.CampaignMessageCreateManyInput, 'kind' | 'recipient'> => ({
  tenantId,
  campaignId: campaign.id,
  verdict: standing.verdict,
  advisory: advisoryOf(campaign, standing),
  digest: digestOfAdvisory(campaign, standing),
  sentBy: email,
});

/** Mails each customer its own advisory or, if it is clear, its statement. */
export const sendAdvisories = (runtime: Runtime, caller: Identity, mailing: Mailing): Promise<BulkResult> =>
  tell(runtime, caller, mailing, async (campaign, tenant, standing) => {
    const { emails } = await recipientsOf(runtime, tenant.id);
    if (emails.length === 0) throw conflict('It has no contacts and no master account. Add a contact.');
    const statement =
      standing.verdict === 'clear' ? await statementOf(runtime, campaign, tenant.id, standing) : undefined;
    const written = advisoryOf(campaign, standing);
    const advisory = { subject: written.subject, blocks: blocksOf(written), statement };
    const record = {
      ...recordOf(caller, campaign, tenant.id, standing),
      kind: statement ? 'statement' : 'advisory',
      statement: statement as Prisma.InputJsonObject | undefined,
    };

    async function queue(db: TenantDb): Promise<void> {
      await takeLock(db, `campaign mail ${tenant.id}`);
      const told = mailing.isRepeat ? [] : await alreadyTold(db, campaign, standing);
      const recipients = emails.filter((email) => !told.includes(email));
      if (recipients.length === 0) throw conflict('They have had this very mail already.');
      for (const recipient of recipients) {
        const message = { channel: 'email', recipient, advisory } as const;
        const [deliveryId] = await queueDeliveries(db, runtime.jobs, [{ title: written.subject, message }]);
        await db.campaignMessage.create({ data: { ...record, recipient, deliveryId } });
      }
      await recordEvents(db, [{ action: 'advisory-sent', data: { name: campaign.name, to: recipients } }]);
    }
    await runtime.database.inTenant(tenant.id, queue, caller.id);
  });

const NEED_WORK: CampaignVerdict[] = ['affected', 'version-unknown'];

/** Opens one ticket, in its own tracker, for each customer that is or may be affected. */
export const openTickets = (
  runtime: Runtime,
  caller: Identity,
  chosen: Pick<Mailing, 'id' | 'tenantIds'>,
): Promise<BulkResult> =>
  tell(runtime, caller, { ...chosen, verdicts: NEED_WORK }, async (campaign, { id: tenantId }, standing) => {
    const db = systemDb(runtime.database);
    const template = await runnableTemplate({ db }, campaign.template);
    const passages = advisoryOf(campaign, standing).sections.flatMap(({ heading, text, items }) => [
      ...(heading ? [{ heading }] : []),
      text,
      ...(items.length > 0 ? [{ list: items.map((item) => [item.text, item.detail].filter(Boolean).join(': ')) }] : []),
    ]);
    const rating = standing.verdict === 'affected' ? 'critical' : 'high';
    const { key, url, isNew } = await ticketForCampaign(
      { runtime, tenantId },
      {
        id: campaign.id,
        alertIds: [...campaign.cves, ...(template ? [template.checkId] : [])],
        wording: { summary: campaign.name, rating, passages, path: '/issues/fix-first' },
      },
    );
    const own = { tenantId, campaignId: campaign.id };
    await db.campaignCustomer.updateMany({ where: own, data: { ticketKey: key, ticketUrl: url } });
    if (!isNew) throw conflict('A ticket is open for this already.');
    const record = recordOf(caller, campaign, tenantId, standing);
    await db.campaignMessage.create({ data: { ...record, kind: 'ticket', recipient: key, state: 'delivered' } });
  });
