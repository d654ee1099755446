import type { Campaign, Prisma, Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { servedBy } from '@foreshore/shared/campaigns';
import { conflict, forbidden, invalid, notFound } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { recordOperatorEvent, recordTeamEvent } from '../../identity/accounts/index.ts';
import { tenantsFor } from '../portfolio/reach.ts';

// A provider's campaign is for operators and staff, who each see only their own customers in it. A tenant's own campaign
// is for all of its members.

/** A campaign as one caller has it. */
export interface Opened {
  campaign: Campaign;
  /** Those of its tenants that the caller sees, and those in which they may act. */
  tenants: TenantRef[];
  writable: TenantRef[];
  mayChange: boolean;
}

const idsOf = (tenants: { id: string }[]): string[] => tenants.map(({ id }) => id);

/** The campaigns that the caller may see, newest first. */
export async function openCampaigns(
  { database }: Runtime,
  caller: Identity,
  where: Prisma.CampaignWhereInput,
): Promise<Opened[]> {
  const served = idsOf(servedBy(caller));
  const [viewed, updated] = [
    tenantsFor(caller, 'view', 'Issue'),
    new Set(idsOf(tenantsFor(caller, 'update', 'Issue'))),
  ];
  const isProviders = { tenantId: null, customers: { some: { tenantId: { in: served } } } };
  const campaigns = await systemDb(database).campaign.findMany({
    where: { ...where, OR: [isProviders, { tenantId: { in: idsOf(viewed) } }] },
    include: { customers: { where: { tenant: { archivedAt: null } }, select: { tenantId: true } } },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
  });
  return campaigns.map(({ customers, ...campaign }) => {
    const covered = new Set(customers.map(({ tenantId }) => tenantId));
    const tenants = viewed.filter(({ id }) => covered.has(id) && (campaign.tenantId !== null || served.includes(id)));
    const writable = tenants.filter(({ id }) => updated.has(id));
    // A change bears on all of its customers, also those that the caller cannot see.
    const isInCharge = (caller.isOperator || campaign.createdBy === caller.id) && caller.credential !== 'limitedKey';
    const mayChange = writable.length > 0 && (isInCharge || writable.length === covered.size);
    return { campaign, tenants, writable, mayChange };
  });
}

export async function openCampaign(runtime: Runtime, caller: Identity, id: string): Promise<Opened> {
  const [opened] = await openCampaigns(runtime, caller, { id });
  if (!opened) throw notFound('Campaign');
  return opened;
}

export const among = (tenants: TenantRef[], only?: string[]): TenantRef[] =>
  tenants.filter(({ id }) => only?.some((wanted) => wanted.toLowerCase() === id) ?? true);

export function oneTenantOf({ tenants }: Opened, tenantId?: string): TenantRef {
  const [tenant, other] = among(tenants, tenantId ? [tenantId] : undefined);
  if (!tenant) throw notFound('Customer');
  if (other) throw invalid('tenantID', 'Say which customer.');
  return tenant;
}

/** The tenants for an action: those that were named, or all in which the caller may act. */
export function tenantsToActIn({ campaign, writable }: Opened, only?: string[]): TenantRef[] {
  if (writable.length === 0) throw forbidden('Only editors and admins may do this.');
  if (campaign.state === 'closed') throw conflict('The campaign is closed. Reopen it first.');
  const chosen = among(writable, only);
  if (only?.some((id) => among(chosen, [id]).length === 0))
    throw invalid('tenantIds', 'One of the tenants is not in this campaign, or you may not act there.');
  return chosen;
}

/** What a provider does to a campaign goes to the operator's log, which no customer reads. */
export function recordCampaignEvent(
  db: Transaction,
  actorId: string | null,
  { tenantId, name }: Campaign,
  action: EventAction,
  details: Record<string, unknown> = {},
): Promise<void> {
  const data = { name, ...details };
  return tenantId
    ? recordTeamEvent(db, { tenantId, actorId }, { action, data })
    : recordOperatorEvent(db, actorId, action, data);
}
