import { tierOf } from '@foreshore/ledger/policy';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { channel, type Channel } from '@foreshore/shared/schemas/notifications';
import type { QueryChannel } from '@foreshore/shared/schemas/saved';
import { tierTerms } from '@foreshore/shared/schemas/tiers';
import { contactsOf, mastersOf, staffAdminsOf } from '../../providers/contacts/index.ts';
import { chatChannelOf, connectionsOf, getNotifyConfig, providerNotifyConfig } from '../integrations/index.ts';
import { webhooksOf } from '../webhooks/index.ts';
import { isWanted } from './digest.ts';
import type { Notice } from './notice.ts';

/** One place that digests go to. */
export interface Audience {
  recipient: string;
  /** For a chat: which connection, since the provider's and the tenant's own can both be there. */
  connectionId?: string;
  wants: (notice: Notice) => boolean;
}

/** The tenant's own recipients, the provider's and the tier's. Whoever is among several gets one mail with all of it. */
async function mailAudiences(context: TenantContext): Promise<Audience[]> {
  const own = await getNotifyConfig(context, 'email');
  const provider = await providerNotifyConfig(context, 'email');
  const { masters, staff, contacts, alerts } = await inTenant(context, async (db) => ({
    masters: await mastersOf(db),
    staff: await staffAdminsOf(db),
    contacts: (await contactsOf(db)).map(({ email }) => email),
    alerts: tierTerms.shape.alerts.parse((await tierOf(db))?.alerts ?? []),
  }));
  const usual = masters.length > 0 ? masters : staff;
  // Staff who got the mail for want of a master account go on getting it when the customer names its own recipients.
  const standIns = provider.isOverridden && masters.length === 0 ? staff : [];
  const groups: [recipients: string[], wants: Audience['wants']][] = [
    [own.recipients.length > 0 ? own.recipients : usual, (notice) => isWanted(notice, own)],
    [provider.recipients.length > 0 ? provider.recipients : standIns, (notice) => isWanted(notice, provider)],
    [staff, ({ type }) => type === 'approval.requested'],
    ...alerts.map((alert): (typeof groups)[number] => [
      [...alert.recipients, ...(alert.toContacts ? contacts : [])],
      (notice) => !notice.match && isWanted(notice, { ...alert, enabled: true, scanner: false }),
    ]),
  ];
  return Array.from(new Set(groups.flatMap(([recipients]) => recipients)), (recipient) => {
    const theirs = groups.filter(([recipients]) => recipients.includes(recipient));
    return { recipient, wants: (notice) => theirs.some(([, wants]) => wants(notice)) };
  });
}

/** The provider's channel follows the provider's settings, whatever the tenant sets for its own. */
async function chatAudiences(context: TenantContext, chat: Exclude<Channel, 'email'>): Promise<Audience[]> {
  const connections = await connectionsOf(context, chat);
  const own = await getNotifyConfig(context, chat);
  const provider = await providerNotifyConfig(context, chat);
  // While the provider's channel is the only one, staff can tune it for this tenant.
  const isTuned = connections.length === 1 && !provider.isOverridden;
  return connections
    .filter(({ origin }) => !origin.problem)
    .map(({ row, origin }) => {
      const settings = origin.isInherited && !isTuned ? provider : own;
      return {
        recipient: chatChannelOf(row),
        connectionId: row.id,
        wants: (notice) => isWanted(notice, settings) || (origin.isInherited && notice.type === 'approval.requested'),
      };
    });
}

export const audiencesOf = (context: TenantContext, name: Channel): Promise<Audience[]> =>
  name === 'email' ? mailAudiences(context) : chatAudiences(context, name);

/** The channels on which a saved query's match would reach someone. */
export async function channelsForMatches(context: TenantContext): Promise<QueryChannel[]> {
  const match = { queryId: '', name: '', service: null, notify: [], alertId: '' };
  const sample: Notice = { type: 'query.matched', text: '', path: '', isOfFirstScan: false, match };
  const reached: QueryChannel[] = [];
  for (const name of channel.options)
    if ((await audiencesOf(context, name)).some(({ wants }) => wants(sample))) reached.push(name);
  const webhooks = await webhooksOf(context);
  return webhooks.some(({ origin, settings }) => !origin.problem && settings.events.includes(sample.type))
    ? [...reached, 'webhook']
    : reached;
}
