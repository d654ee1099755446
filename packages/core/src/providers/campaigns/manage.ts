import { isDeepStrictEqual } from 'node:util';
import { type Campaign, Prisma } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { isProviding, servedBy } from '@foreshore/shared/campaigns';
import { conflict, forbidden, invalid } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { CampaignChange, CampaignView, NewCampaign } from '@foreshore/shared/schemas/campaigns';
import { tenantsFor } from '../portfolio/reach.ts';
import { among, openCampaign, type Opened, recordCampaignEvent } from './access.ts';
import { getCampaign } from './read.ts';
import { readTerms, type Terms, termsOf } from './terms.ts';
import { judge } from './verdicts.ts';

const columnsOf = ({
  question,
  ...terms
}: Terms): Omit<Terms, 'question'> & Pick<Prisma.CampaignCreateInput, 'question'> => ({
  ...terms,
  question: question ? (question as Prisma.InputJsonObject) : Prisma.DbNull,
});

/** The provider's people start one for their customers. Anyone else starts one for the tenant that they are in. */
function scopeOf(caller: Identity, only?: string[]): { tenantId: string | null; tenantIds: string[] } {
  const served = servedBy(caller);
  const isProviders = isProviding(served);
  const reach = isProviders ? served.map(({ id }) => id) : [caller.tenant?.id ?? ''];
  const writable = tenantsFor(caller, 'update', 'Issue', reach);
  if (writable.length === 0) throw forbidden('Only editors and admins may start a campaign.');
  if (only?.some((id) => among(writable, [id]).length === 0))
    throw invalid('tenantIds', 'You may not start a campaign in one of the tenants.');
  const tenantIds = among(writable, only).map(({ id }) => id);
  return { tenantId: isProviders ? null : (tenantIds[0] ?? null), tenantIds };
}

export async function createCampaign(runtime: Runtime, caller: Identity, form: NewCampaign): Promise<CampaignView> {
  const system = systemDb(runtime.database);
  const { tenantId, tenantIds } = scopeOf(caller, form.tenantIds);
  const terms = await readTerms(system, tenantIds, form);
  const { id } = await system.$transaction(async (db) => {
    const campaign = await db.campaign.create({
      data: {
        ...columnsOf(terms),
        tenantId,
        name: form.name,
        advice: form.advice,
        state: 'active',
        createdBy: caller.id,
        takesNewCustomers: !tenantId && !form.tenantIds && caller.credential !== 'limitedKey',
        customers: { createMany: { data: tenantIds.map((one) => ({ tenantId: one, template: terms.template })) } },
      },
    });
    await recordCampaignEvent(db, caller.id, campaign, 'campaign-started');
    return campaign;
  });
  return getCampaign(runtime, caller, id);
}

async function openToChange(runtime: Runtime, caller: Identity, id: string): Promise<Opened> {
  const opened = await openCampaign(runtime, caller, id);
  if (opened.mayChange) return opened;
  throw forbidden('Only whoever started this campaign, an operator, or an editor of all its tenants may change it.');
}

/** It keeps the verdicts as they stand at this moment. */
async function judgeBeforeClosing(runtime: Runtime, campaign: Campaign): Promise<void> {
  const customers = await systemDb(runtime.database).campaignCustomer.findMany({ where: { campaignId: campaign.id } });
  await judge(
    runtime,
    campaign,
    customers.map(({ tenantId }) => tenantId),
  );
}

export async function changeCampaign(
  runtime: Runtime,
  caller: Identity,
  change: CampaignChange,
): Promise<CampaignView> {
  const system = systemDb(runtime.database);
  const { campaign: before, tenants } = await openToChange(runtime, caller, change.id);
  const { id, name, advice, state = before.state } = change;
  const tenantIds = tenants.map((tenant) => tenant.id);
  const terms = await readTerms(system, tenantIds, change, termsOf(before));
  const isNewQuestion = !isDeepStrictEqual(terms, termsOf(before));
  const isClosed = state === 'closed';
  if (isClosed && isNewQuestion) throw conflict('A closed campaign keeps what it looked for. Reopen it first.');
  if (isClosed) await judgeBeforeClosing(runtime, before);

  await system.$transaction(async (db) => {
    const closedAt = isClosed ? (before.closedAt ?? new Date()) : null;
    const asked = isNewQuestion && { ...columnsOf(terms), revision: { increment: 1 } };
    const campaign = await db.campaign.update({ where: { id }, data: { name, advice, state, closedAt, ...asked } });
    const where = { campaignId: id };
    if (isNewQuestion) await db.campaignAsset.deleteMany({ where });
    await db.campaignCustomer.updateMany({
      where,
      data: {
        ...(isClosed ? { template: null, checkTaskIds: [] } : { template: terms.template, judgedAt: null }),
        ...(isNewQuestion && { wasAffected: false }),
      },
    });
    await recordCampaignEvent(db, caller.id, campaign, 'campaign-changed', {
      state,
      cves: terms.cves,
      product: terms.product,
    });
  });
  return getCampaign(runtime, caller, id);
}

export async function removeCampaign(runtime: Runtime, caller: Identity, id: string): Promise<void> {
  const { campaign } = await openToChange(runtime, caller, id);
  await systemDb(runtime.database).$transaction(async (db) => {
    const { count } = await db.campaign.deleteMany({ where: { id, customers: { none: { messages: { some: {} } } } } });
    if (count === 0) throw conflict('This campaign holds the record of who was told what. Close it instead.');
    await recordCampaignEvent(db, caller.id, campaign, 'campaign-removed');
  });
}
