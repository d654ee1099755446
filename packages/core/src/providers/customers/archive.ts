import type { LockedDb, Prisma, Transaction } from '@foreshore/db';
import { asLockedTenant, inSystem, systemDb } from '@foreshore/db/system';
import { recordAuthorities } from '@foreshore/ledger/authority';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import { digestOf, publicUrlOf, randomToken, type Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { forTenants } from '@foreshore/runtime/tenants';
import { unique } from '@foreshore/shared/collections';
import { conflict, notFound, UserError } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { ArchivedCustomer, archiving, Handover } from '@foreshore/shared/schemas/customers';
import { reportSchedule } from '@foreshore/shared/schemas/reports';
import { dayOf, days, fromNow } from '@foreshore/shared/time';
import type { z } from 'zod';
import { type Mail, mailNow } from '../../delivery/mail/index.ts';
import { customerNews, takeWaitingEvents } from '../../delivery/notifications/index.ts';
import { nextSending } from '../../delivery/reports/index.ts';
import { contactsOf, mastersOf } from '../contacts/index.ts';
import { eraseTenant, exportTenant, requireNoSubscription } from '../portfolio/tenant-data.ts';
import { applyTier } from '../tiers/index.ts';
import { settleContract } from './contracts.ts';
import { requireManaged } from './record.ts';

interface Export {
  name: string;
  content: () => AsyncGenerator<string>;
}

/** An archived tenant is not among the caller's, so their place in it is read here. */
const archivedFor = ({ id, isOperator }: Identity): Prisma.TenantWhereInput => ({
  archivedAt: { not: null },
  memberships: { some: { userId: id, approved: true, role: 'admin', isStaff: isOperator ? undefined : true } },
});

async function requireArchived(system: Transaction, caller: Identity, id: string): Promise<void> {
  if (!(await system.tenant.count({ where: { id, ...archivedFor(caller) } }))) throw notFound('Archived customer');
}

export async function listArchived({ database }: Runtime, caller: Identity): Promise<ArchivedCustomer[]> {
  const tenants = await systemDb(database).tenant.findMany({
    where: archivedFor(caller),
    include: { record: true },
    orderBy: [{ purgeAt: 'asc' }, { id: 'asc' }],
  });
  return tenants.map(({ record, ...tenant }) => ({
    ...tenant,
    externalId: record?.externalId ?? null,
    exportedAt: record?.exportedAt ?? null,
  }));
}

async function usualRecipients(db: LockedDb): Promise<string[]> {
  const contacts = await contactsOf(db);
  return contacts.length > 0 ? contacts.map(({ email }) => email) : mastersOf(db);
}

const handoverMail = (name: string, purgeAt: Date, url: string): Pick<Mail, 'subject' | 'blocks'> => ({
  subject: `${name}: your data is ready to download`,
  blocks: [
    `The service for ${name} has ended. Scans and alerts have stopped, and its logins and API keys no longer work.`,
    `All that is stored for it will be deleted on ${dayOf(purgeAt)}. Download your copy before then.`,
    { button: 'Download the export', url },
    { note: 'The link needs no login, so share it only with those who may read your findings.' },
  ],
});

/** Stops a customer's scans, mail, logins and keys, and hands over a link to its export. Nothing is deleted yet. */
export async function archiveCustomer(
  runtime: Runtime,
  caller: Identity,
  { id: tenantId, purgeAfterDays, recipients }: z.output<typeof archiving>,
): Promise<Handover> {
  requireManaged(caller, tenantId);
  const token = randomToken();
  const purgeAt = fromNow(days(purgeAfterDays));
  const news = await customerNews({ runtime, tenantId }, caller.id);
  const { name, told } = await inSystem(runtime.database, caller.id, async (system) => {
    await requireNoSubscription(system, tenantId);
    if (await system.integration.count({ where: { tenantId, isShared: true } }))
      throw conflict('Other tenants inherit its integrations. Stop sharing them first.');
    await system.queuedMail.deleteMany({ where: { forTenant: tenantId } });
    await system.personalNotice.deleteMany({ where: { tenantId } });
    await news.tellOfLeaving(system, 'The customer was archived.');
    return asLockedTenant(system, caller.id, tenantId, async (db) => {
      const addresses = unique(recipients ?? (await usualRecipients(db)));
      const tenant = await db.tenant.update({ where: { id: tenantId }, data: { archivedAt: new Date(), purgeAt } });
      const link = { exportSecret: digestOf(token), exportedAt: null };
      await db.customerRecord.upsert({ where: { tenantId }, create: { tenantId, ...link }, update: link });
      await db.delivery.updateMany({
        where: { tenantId, state: 'pending' },
        data: { state: 'failed', problem: 'The customer was archived.' },
      });
      await recordAuthorities(db, 'The customer was archived.');
      await applyScanPolicy(db);
      await recordEvents(db, [
        { action: 'customer-archived', data: { purgeOn: dayOf(purgeAt), recipients: addresses } },
      ]);
      return { name: tenant.name, told: addresses };
    });
  });

  const exportUrl = `${publicUrlOf(runtime.settings)}/api/handover?token=${token}`;
  const content = handoverMail(name, purgeAt, exportUrl);
  const mails = await Promise.all(
    told.map(async (to) => ({ recipient: to, ...(await mailNow(runtime, { ...content, to, tenantId })) })),
  );
  return { purgeAt, exportUrl, mails };
}

/** What fell due while it was archived is not sent late. */
async function skipMissedMail(db: LockedDb): Promise<void> {
  const { tenantId } = db;
  await takeWaitingEvents(db);
  for (const { id, schedule } of await db.report.findMany({ where: { tenantId, nextRunAt: { lte: new Date() } } }))
    await db.report.update({ where: { id }, data: { nextRunAt: nextSending(reportSchedule.parse(schedule).every) } });
}

/** Everything goes on as before, and the link to the export stops working. */
export async function restoreCustomer(runtime: Runtime, caller: Identity, tenantId: string): Promise<void> {
  const news = await customerNews({ runtime, tenantId }, caller.id);
  await inSystem(runtime.database, caller.id, async (system) => {
    await requireArchived(system, caller, tenantId);
    await asLockedTenant(system, caller.id, tenantId, async (db) => {
      await skipMissedMail(db);
      await settleContract(db);
      await db.tenant.update({ where: { id: tenantId }, data: { archivedAt: null, purgeAt: null } });
      await db.customerRecord.update({ where: { tenantId }, data: { exportSecret: null, exportedAt: null } });
      await recordEvents(db, [{ action: 'customer-restored' }]);
      await recordAuthorities(db, 'The customer was archived.');
      await applyScanPolicy(db);
      await applyTier(db);
    });
    await news.tellOfReturn(system);
  });
}

const fileNameOf = (tenantId: string): string => `foreshore_${tenantId}.jsonl`;

export async function exportArchived(runtime: Runtime, caller: Identity, tenantId: string): Promise<Export> {
  await requireArchived(systemDb(runtime.database), caller, tenantId);
  return { name: fileNameOf(tenantId), content: () => exportTenant(runtime, tenantId) };
}

export async function exportByToken(runtime: Runtime, token: string): Promise<Export> {
  const { customerRecord } = systemDb(runtime.database);
  const record = await customerRecord.findUnique({ where: { exportSecret: digestOf(token) } });
  if (!record) throw new UserError('NOT_FOUND', 'This link no longer works. Ask your provider for the export.');
  const { tenantId } = record;
  async function* content(): AsyncGenerator<string> {
    yield* exportTenant(runtime, tenantId);
    await customerRecord.updateMany({ where: { tenantId }, data: { exportedAt: new Date() } });
  }
  return { name: fileNameOf(tenantId), content };
}

export async function purgeDueCustomers(runtime: Runtime): Promise<void> {
  const isDue = { purgeAt: { lte: new Date() } };
  await forTenants(runtime, { to: 'purge the archived customer', tenants: isDue }, (tenantId) =>
    inSystem(runtime.database, tenantId, (system) => eraseTenant(system, null, tenantId, isDue)),
  );
}
