import { isProvider } from '@foreshore/ledger/policy';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { givenIn } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import {
  type Channel,
  type NotifyConfig,
  notifySettings,
  type NotifySettings,
} from '@foreshore/shared/schemas/notifications';
import { z } from 'zod';
import { type Connection, connectionOf, connectionsOf, removeOwn, saveOwn } from './store.ts';

const BUILT_IN: NotifySettings = {
  enabled: true,
  vulns: true,
  minVulnRating: 'high',
  scanner: true,
  assets: false,
  threats: true,
  health: true,
  recipients: [],
};

const authorship = z.object({ isByCustomer: z.boolean().optional() });

function settingsIn(stored: Connection | undefined, channel: Channel): NotifySettings {
  const settings = { ...BUILT_IN, ...notifySettings.partial().parse(stored?.row.settings ?? {}) };
  return { ...settings, scanner: settings.scanner && channel === 'email' };
}

export async function getNotifyConfig(context: TenantContext, channel: Channel): Promise<NotifyConfig> {
  const stored = await connectionOf(context, `notify-${channel}`);
  const origin = stored?.origin ?? { id: null, isInherited: false, isShared: false, problem: null };
  return { ...settingsIn(stored, channel), ...origin, channel };
}

/**
 * What the provider hears of a tenant, whatever the tenant sets for itself. `isOverridden` says that the tenant has
 * settings that one of its own people saved.
 */
export async function providerNotifyConfig(
  context: TenantContext,
  channel: Channel,
): Promise<NotifySettings & { isOverridden: boolean }> {
  const stored = await connectionsOf(context, `notify-${channel}`);
  const shared = stored.find(({ origin }) => origin.isInherited);
  const isOverridden = stored.some(
    ({ row, origin }) => !origin.isInherited && authorship.parse(row.settings).isByCustomer,
  );
  return { ...settingsIn(shared, channel), isOverridden };
}

/** Anyone can sign up, so a tenant that nobody has approved must not be able to mail strangers. */
export async function checkRecipients(context: TenantContext, recipients: string[]): Promise<void> {
  const stranger = await inTenant(context, async (db) => {
    if (await db.tenant.count({ where: { id: db.tenantId, approvedAt: { not: null } } })) return undefined;
    const members = await db.$queryRaw<{ email: string }[]>`
      SELECT email_of(user_id) AS email FROM memberships WHERE tenant_id = ${db.tenantId}::uuid AND approved`;
    return recipients.find((address) => !members.some(({ email }) => email === address));
  });
  if (stranger)
    throw invalid(
      'recipients',
      `${stranger} is not a member. Until the tenant is approved, only members can be mailed.`,
    );
}

export async function saveNotifyConfig(
  context: TenantContext,
  channel: Channel,
  change: Partial<NotifySettings>,
): Promise<NotifyConfig> {
  if (change.recipients) await checkRecipients(context, change.recipients);
  const settings = notifySettings.parse({ ...(await getNotifyConfig(context, channel)), ...givenIn(change) });
  const isByCustomer = !(await inTenant(context, isProvider));
  await saveOwn(context, `notify-${channel}`, { settings: { ...settings, isByCustomer } });
  return getNotifyConfig(context, channel);
}

export async function resetNotifyConfig(context: TenantContext, channel: Channel): Promise<NotifyConfig> {
  await removeOwn(context, `notify-${channel}`);
  return getNotifyConfig(context, channel);
}
