import type { TenantDb } from '@foreshore/db';
import { inTenant, type TenantContext, type Runtime } from '@foreshore/runtime';
import { channel } from '@foreshore/shared/schemas/notifications';
import { consoleLink } from '../mail/index.ts';
import { getTracker } from '../tickets/index.ts';
import { type WebhookConnection, webhooksOf } from '../webhooks/index.ts';
import { audiencesOf } from './audiences.ts';
import { digestOf } from './digest.ts';
import type { Message, Outgoing } from './message.ts';
import { goesTo, type Notice } from './notice.ts';
import { takeNotices } from './notices.ts';
import { queueDeliveries } from './queue.ts';
import { ticketMessages } from './ticket-news.ts';
import { webhookMessages } from './webhook-news.ts';

/** The most events that one transaction takes. They are fewer if each leaves with its evidence and advice. */
const MAX_EVENTS = 50_000;
const MAX_FULL_EVENTS = 5000;

type Composer = (db: TenantDb, notices: Notice[]) => Outgoing[] | Promise<Outgoing[]>;

const forPeople = (notices: Notice[]): Notice[] => notices.filter(({ isQuiet }) => !isQuiet);

/** One for each place that the tenant's news goes to. They are read first, since they take connections of their own. */
async function composersFor(context: TenantContext, webhooks: WebhookConnection[]): Promise<Composer[]> {
  const { runtime, tenantId } = context;
  const tenant = await inTenant(context, (db) =>
    db.tenant.findUniqueOrThrow({ where: { id: tenantId }, select: { id: true, name: true } }),
  );
  const linkTo = (path: string): string => consoleLink(runtime.settings, path, { tenant: tenantId });
  const composers: Composer[] = [];

  for (const name of channel.options) {
    for (const { wants, ...address } of await audiencesOf(context, name)) {
      composers.push((_, notices) => {
        const digest = digestOf(
          forPeople(notices).filter((notice) => wants(notice) && goesTo(notice, name)),
          tenant.name,
          linkTo,
        );
        return digest ? [{ title: digest.title, message: { channel: name, ...address, digest } as Message }] : [];
      });
    }
  }

  for (const webhook of webhooks)
    composers.push((db, notices) => webhookMessages(db, webhook, notices, { tenant, linkTo }));

  const tracker = await getTracker(context);
  return tracker?.isReady ? [...composers, (db, notices) => ticketMessages(db, tracker, notices)] : composers;
}

/** Turns a tenant's waiting events into deliveries, in one transaction, so that a crash neither loses nor repeats any. */
export async function dispatchEvents(runtime: Runtime, tenantId: string): Promise<void> {
  const webhooks = (await webhooksOf({ runtime, tenantId })).filter(({ origin }) => !origin.problem);
  const composers = await composersFor({ runtime, tenantId }, webhooks);
  const limit = webhooks.some(({ settings }) => settings.format !== 'batch') ? MAX_FULL_EVENTS : MAX_EVENTS;
  await runtime.database.inTenant(tenantId, async (db) => {
    const notices = await takeNotices(db, limit);
    for (const compose of composers) await queueDeliveries(db, runtime.jobs, await compose(db, notices));
  });
}
