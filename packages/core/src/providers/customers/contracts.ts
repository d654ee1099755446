import { type LockedDb, lockInventory, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { recordAuthorities } from '@foreshore/ledger/authority';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import type { Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { forTenants } from '@foreshore/runtime/tenants';
import { unique } from '@foreshore/shared/collections';
import { WARNING_DAYS } from '@foreshore/shared/schemas/customers';
import { dayOf, days, daysLeftUntil, fromNow } from '@foreshore/shared/time';
import { consoleLink, type Mail, queueMailWith } from '../../delivery/mail/index.ts';
import { contactsOf, staffAdminsOf } from '../contacts/index.ts';

/** Stops the scans of a customer whose contract has ended, and starts them again when it has been extended. */
export async function settleContract(db: LockedDb): Promise<void> {
  const where = { id: db.tenantId };
  const { contractEndedAt, record } = await db.tenant.findUniqueOrThrow({ where, include: { record: true } });
  const hasEnded = record?.endDate ? daysLeftUntil(record.endDate) <= 0 : false;
  if (hasEnded === (contractEndedAt !== null)) return;
  await db.tenant.update({ where, data: { contractEndedAt: hasEnded ? new Date() : null } });
  await recordEvents(db, [
    { action: hasEnded ? 'contract-ended' : 'contract-renewed', data: { endDate: dayOf(record?.endDate) } },
  ]);
  await recordAuthorities(db, 'The contract ended.');
  await applyScanPolicy(db);
}

/** The last warning that is due with so many days left. 0 stands for the end itself. */
const warningFor = (daysLeft: number): number | undefined => [...WARNING_DAYS, 0].findLast((at) => daysLeft <= at);

/** Staff hear of the end before it comes. The contacts hear when it has come, so that nobody takes silence for safety. */
async function review({ settings }: Runtime, tenantDb: TenantDb): Promise<Mail[]> {
  const db = await lockInventory(tenantDb);
  await settleContract(db);
  const { tenantId } = db;
  const record = await db.customerRecord.findUniqueOrThrow({ where: { tenantId }, include: { tenant: true } });
  const warning = record.endDate ? warningFor(daysLeftUntil(record.endDate)) : undefined;
  if (warning === undefined || warning === record.warnedAtDays) return [];
  await db.customerRecord.update({ where: { tenantId }, data: { warnedAtDays: warning } });

  const { name } = record.tenant;
  const lastDay = dayOf(record.endDate);
  const subject = warning ? `${name}: the contract ends on ${lastDay}` : `${name}: scanning has stopped`;
  const news = warning
    ? `The contract with ${name} ends on ${lastDay}. Scanning stops at the end of that day (UTC).`
    : `The contract with ${name} ended on ${lastDay}. Nothing is scanned any more, so new faults will not be found.`;
  const staff = await staffAdminsOf(db);
  const contacts = warning ? [] : (await contactsOf(db)).map(({ email }) => email);
  const toRecord = [
    'Give it a later end date, or archive it.',
    { button: "Open the customer's record", url: consoleLink(settings, '/portfolio/customers', { modal: tenantId }) },
  ];
  return unique([...staff, ...contacts]).map((to) => ({
    to,
    tenantId,
    subject,
    blocks: [news, ...(staff.includes(to) ? toRecord : [])],
  }));
}

export async function reviewContracts(runtime: Runtime): Promise<void> {
  const near = await systemDb(runtime.database).customerRecord.findMany({
    where: { endDate: { lte: fromNow(days(WARNING_DAYS[0])) }, tenant: { archivedAt: null } },
    select: { tenantId: true, endDate: true, warnedAtDays: true },
  });
  const tenants = near
    .filter(({ endDate, warnedAtDays }) => endDate && (warningFor(daysLeftUntil(endDate)) ?? null) !== warnedAtDays)
    .map(({ tenantId }) => tenantId);
  await forTenants(runtime, { to: 'review the contract', tenants }, (tenantId) =>
    queueMailWith(runtime, tenantId, (db) => review(runtime, db)),
  );
}
