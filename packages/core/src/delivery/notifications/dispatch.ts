import type { TenantDb } from '@foreshore/db';
import { inTenant, type TenantContext, type Runtime } from '@foreshore/runtime';
import { chunks, groupBy } from '@foreshore/shared/collections';
import { channel } from '@foreshore/shared/schemas/notifications';
import { webhooksOf } from '../integrations/index.ts';
import { consoleLink } from '../mail/index.ts';
import { getTracker } from '../tickets/index.ts';
import { audiencesOf } from './audiences.ts';
import { digestOf } from './digest.ts';
import type { Message, Outgoing } from './message.ts';
import type { Notice } from './notice.ts';
import { takeNotices } from './notices.ts';
import { queueDeliveries } from './queue.ts';
import { ticketMessages } from './ticket-news.ts';

const ITEMS_PER_WEBHOOK = 500;

type Composer = (db: TenantDb, notices: Notice[]) => Outgoing[] | Promise<Outgoing[]>;

/** One for each place that the tenant's news goes to. They are read first, since they take connections of their own. */
async function composersFor(context: TenantContext): Promise<Composer[]> {
  const { runtime, tenantId } = context;
  const tenant = await inTenant(context, (db) =>
    db.tenant.findUniqueOrThrow({ where: { id: tenantId }, select: { id: true, name: true } }),
  );
  const linkTo = (path: string): string => consoleLink(runtime.settings, path, { tenant: tenantId });
  const composers: Composer[] = [];

  for (const name of channel.options) {
    for (const { wants, ...address } of await audiencesOf(context, name)) {
      composers.push((_, notices) => {
        const digest = digestOf(notices.filter(wants), tenant.name, linkTo);
        return digest ? [{ title: digest.title, message: { channel: name, ...address, digest } as Message }] : [];
      });
    }
  }

  for (const { row, host, events } of (await webhooksOf(context)).filter(({ origin }) => !origin.problem)) {
    composers.push((_, notices) =>
      [
        ...groupBy(
          notices.filter(({ type }) => events.includes(type)),
          ({ type }) => type,
        ),
      ].flatMap(([type, group]) =>
        chunks(group, ITEMS_PER_WEBHOOK).map((some): Outgoing => {
          const items = some.map(({ text, detail, path, asset, hostnames, issue }) => ({
            text,
            detail,
            url: linkTo(path),
            asset,
            hostnames,
            issue,
          }));
          const payload = { type, timestamp: new Date(), data: { tenant, items } };
          return {
            title: `${type} (${items.length})`,
            message: { channel: 'webhook', recipient: host, webhookId: row.id, payload },
          };
        }),
      ),
    );
  }

  const tracker = await getTracker(context);
  return tracker?.isReady ? [...composers, (db, notices) => ticketMessages(db, tracker, notices)] : composers;
}

/** Turns a tenant's waiting events into deliveries, in one transaction, so that a crash neither loses nor repeats any. */
export async function dispatchEvents(runtime: Runtime, tenantId: string): Promise<void> {
  const composers = await composersFor({ runtime, tenantId });
  await runtime.database.inTenant(tenantId, async (db) => {
    const notices = await takeNotices(db);
    for (const compose of composers) await queueDeliveries(db, runtime.jobs, await compose(db, notices));
  });
}
