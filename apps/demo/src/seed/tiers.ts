import { directClient } from '@foreshore/api';
import { systemDb } from '@foreshore/db/system';
import { dayOf, days, epochOf, fromNow } from '@foreshore/shared/time';
import { VISITOR } from './accounts.ts';
import type { Scene } from './scene.ts';

const PRACTICE_MANAGER = 'noor@brightwell.example';

/** One of the customer's own people accepts its worst risk, which its tier holds for the provider's approval. */
async function askToAcceptRisk({ runtime, brightwell }: Scene): Promise<void> {
  const memberships = { create: { tenantId: brightwell.id, role: 'admin' as const, username: 'Noor' } };
  const { id } = await systemDb(runtime.database).user.create({
    data: { email: PRACTICE_MANAGER, emailConfirmedAt: new Date(), memberships },
  });
  const api = directClient(runtime, id, brightwell.id);
  const worst = await api.issues.list({ status: ['open'], orderBy: '-severity', size: 1 });
  await api.issues.updateStatus({
    ids: worst.data.map((issue) => issue.id),
    status: 'accepted',
    note: 'The supplier replaces this server next month.',
    acceptedUntil: epochOf(fromNow(days(45))),
  });
}

/** So that the read-only account can look at the tiers. In each tenant it stays one of the customer's own people. */
async function putVisitorOnStaff({ runtime }: Scene): Promise<void> {
  const db = systemDb(runtime.database);
  const { id: userId } = await db.user.findUniqueOrThrow({ where: { email: VISITOR.email } });
  await db.staff.createMany({ data: { userId, role: 'admin' }, skipDuplicates: true });
}

/** Two levels of service with a customer on each, and a former customer that waits for its purge. */
export async function setUpTiers(scene: Scene): Promise<void> {
  const { halcyon, brightwell } = scene;
  const { api } = halcyon;
  const managed = await api.tiers.add({
    name: 'Managed',
    policy: { dueDaysCritical: 5, dueDaysHigh: 21 },
    rules: [
      { action: 'accept', alertId: 'public-api-description', tag: 'public api', reason: 'Published on purpose.' },
    ],
    alerts: [
      { minVulnRating: 'critical', toContacts: true },
      { minVulnRating: 'high', health: true, recipients: ['desk@provider.example'] },
    ],
    reports: [{ every: 'month', toContacts: true, needsRelease: true }],
    queries: [{ name: 'Mail and file servers', query: 'service:smtp,ftp,smb', notify: ['email'] }],
    locks: ['scope', 'schedule', 'dueDates'],
    approvalFrom: 'medium',
  });
  const essential = await api.tiers.add({ name: 'Essential', reports: [{ every: 'quarter', toContacts: true }] });

  await api.customers.change({
    id: halcyon.id,
    tierId: essential.id,
    contacts: [{ name: 'Priya', email: 'priya@halcyon.example' }],
    externalId: 'C-1001',
    endDate: dayOf(fromNow(days(300))),
  });
  await api.customers.change({
    id: brightwell.id,
    tierId: managed.id,
    contacts: [{ name: 'Noor', email: PRACTICE_MANAGER }],
    externalId: 'C-1002',
    endDate: dayOf(fromNow(days(45))),
  });
  await askToAcceptRisk(scene);
  await putVisitorOnStaff(scene);

  const former = await api.customers.add({ name: 'Larkfield Dairy', externalId: 'C-0987' });
  await api.customers.archive({ id: former.id });
}
