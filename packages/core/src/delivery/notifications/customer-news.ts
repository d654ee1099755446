// A provider's webhooks and SIEMs follow the issues of all its customers, so they hear when a customer leaves or returns.
import type { LockedDb, Prisma, Transaction } from '@foreshore/db';
import { asLockedTenant } from '@foreshore/db/system';
import { publicUrlOf, type Runtime, type TenantContext } from '@foreshore/runtime';
import { chunks } from '@foreshore/shared/collections';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import type { FullEvent } from '@foreshore/shared/schemas/webhooks';
import { redactorOf } from '../../commerce/index.ts';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { consoleLink } from '../mail/index.ts';
import { type WebhookConnection, webhooksOf } from '../webhooks/index.ts';
import type { Message, Outgoing } from './message.ts';
import type { Notice } from './notice.ts';
import { ASSET_OF_NOTICE, ISSUE_OF_NOTICE, takeNotices } from './notices.ts';
import { webhookMessages } from './webhook-news.ts';

const CLOSINGS: NoticeType[] = ['issue.closed', 'issue.dismissed', 'issue.withdrawn'];
const NOTICES_AT_ONCE = 2000;

type WebhookMessage = Extract<Message, { channel: 'webhook' }>;

/** Each is part of a system transaction. The workers' next round sends what it stores. */
export interface CustomerNews {
  /**
   * Withdraws the open issues, and repeats the closings that have yet to be sent. Call it before the customer's waiting
   * deliveries are dropped. The rows belong to the provider's tenant, so that they outlive the customer.
   */
  tellOfLeaving(system: Transaction, reason: string): Promise<void>;
  /** Reopens the issues that are open, and gives up on those of their withdrawals that have yet to be sent. */
  tellOfReturn(system: Transaction): Promise<void>;
}

/** The most urgent first. */
const openIssues = (db: LockedDb): Promise<{ id: string }[]> => db.$queryRaw`
  SELECT id FROM issues WHERE tenant_id = ${db.tenantId}::uuid AND status = 'open' ORDER BY is_kev DESC, score DESC, id`;

async function noticesOf(db: LockedDb, issues: { id: string }[], type: NoticeType, reason: string): Promise<Notice[]> {
  const rows = await db.$queryRaw<Required<Pick<Notice, 'asset' | 'issue'>>[]>`
    SELECT ${ASSET_OF_NOTICE} AS asset, ${ISSUE_OF_NOTICE} AS issue
    FROM issues i JOIN definitions d ON d.id = i.definition_id,
      LATERAL (SELECT * FROM assets WHERE tenant_id = i.tenant_id AND id = i.asset_id OFFSET 0) a
    WHERE i.tenant_id = ${db.tenantId}::uuid AND i.id = ANY(${issues.map(({ id }) => id)}::uuid[]) AND NOT a.is_false_positive
    ORDER BY i.is_kev DESC, i.score DESC, i.id`;
  const namesOf = await hostnamesOf(
    db,
    rows.map(({ asset }) => asset.id),
  );
  return rows.map(({ asset, issue }) => {
    const hostnames = namesOf(asset.id);
    const detail = `on ${hostLabel(asset, hostnames)}. ${reason}`;
    return {
      type,
      text: issue.name,
      detail,
      path: `/issues/all/${issue.id}`,
      isOfFirstScan: false,
      asset,
      hostnames,
      issue,
    };
  });
}

async function messagesOf(
  db: LockedDb,
  { settings }: Runtime,
  webhook: WebhookConnection,
  notices: Notice[],
): Promise<Outgoing[]> {
  const tenant = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId }, select: { id: true, name: true } });
  const linkTo = (path: string): string => consoleLink(settings, path, { tenant: tenant.id });
  return webhookMessages(db, webhook, notices, { tenant, linkTo });
}

const unsentClosings = (db: LockedDb, { row }: WebhookConnection): Promise<Outgoing[]> => db.$queryRaw`
  SELECT title, message FROM deliveries
  WHERE tenant_id = ${db.tenantId}::uuid AND state = 'pending' AND message ->> 'webhookId' = ${row.id}
    AND message #>> '{payload,type}' = ANY(${CLOSINGS}::text[])`;

/** An open issue is told as withdrawn. Evidence is left out, since the provider's log keeps the message after a deletion. */
function asLastWord({ payload, ...address }: WebhookMessage): WebhookMessage {
  const items = (payload.data.items as Pick<FullEvent, 'issue'>[]).map(({ issue, ...item }) => ({
    ...item,
    issue: issue && {
      ...issue,
      ...(issue.status === 'open' && { status: 'withdrawn' }),
      ...(issue.evidence && { evidence: '' }),
    },
  }));
  return { ...address, payload: { ...payload, data: { ...payload.data, items } } };
}

const deliveryOf = (tenantId: string, title: string, message: Message): Prisma.DeliveryCreateManyInput => ({
  tenantId,
  title,
  message: message as unknown as Prisma.InputJsonObject,
});

/** A withdrawal that was tried again after the return would be the last word on an open issue. */
async function dropWithdrawals(system: Transaction, tenantId: string, webhooks: WebhookConnection[]): Promise<void> {
  await system.$executeRaw`
    UPDATE deliveries SET state = 'failed', problem = 'The customer was restored.'
    WHERE state = 'pending' AND tenant_id = ANY(${webhooks.map(({ row }) => row.tenantId)}::uuid[])
      AND message #>> '{payload,type}' = 'issue.withdrawn' AND message #>> '{payload,data,items,0,issue,id}' IN (
        SELECT id::text FROM issues WHERE tenant_id = ${tenantId}::uuid AND status = 'open')`;
}

/** Call it before the transaction, since it takes a connection of its own. */
export async function customerNews(context: TenantContext, actorId: string): Promise<CustomerNews> {
  const { runtime, tenantId } = context;
  const webhooks = (await webhooksOf(context)).filter(({ origin }) => origin.isInherited && !origin.problem);
  const inCustomer = <T>(system: Transaction, work: (db: LockedDb) => Promise<T>): Promise<T> =>
    asLockedTenant(system, actorId, tenantId, work);

  /** Hands over a few messages at a time, since a large customer's would not fit in memory. */
  async function tell(
    system: Transaction,
    notices: Notice[],
    store: (webhook: WebhookConnection, outgoing: Outgoing[]) => Promise<unknown>,
  ): Promise<void> {
    for (const some of chunks(notices, NOTICES_AT_ONCE)) {
      for (const webhook of webhooks)
        await store(webhook, await inCustomer(system, (db) => messagesOf(db, runtime, webhook, some)));
    }
  }

  async function* ofOpenIssues(system: Transaction, type: NoticeType, reason: string): AsyncGenerator<Notice[]> {
    for (const some of chunks(await inCustomer(system, openIssues), NOTICES_AT_ONCE))
      yield await inCustomer(system, (db) => noticesOf(db, some, type, reason));
  }

  return {
    async tellOfLeaving(system, reason) {
      if (webhooks.length === 0) return;
      // The provider's deliveries are not redacted by the customer's plan as they leave.
      const redact = await inCustomer(system, (db) => redactorOf(db, publicUrlOf(runtime.settings)));
      function store({ row }: WebhookConnection, outgoing: Outgoing[]): Promise<unknown> {
        const data = outgoing.map(({ title, message }) => {
          const last = asLastWord(message as WebhookMessage);
          const payload = redact?.(last.payload) ?? last.payload;
          return deliveryOf(row.tenantId, `${payload.data.tenant.name}: ${title}`, { ...last, payload });
        });
        return system.delivery.createMany({ data });
      }

      for (const webhook of webhooks)
        await store(webhook, await inCustomer(system, (db) => unsentClosings(db, webhook)));
      const waiting = await inCustomer(system, (db) => takeNotices(db, null));
      const closings = waiting.filter(({ type }) => CLOSINGS.includes(type));
      await tell(system, closings, store);
      for await (const notices of ofOpenIssues(system, 'issue.withdrawn', reason)) await tell(system, notices, store);
    },

    async tellOfReturn(system) {
      if (webhooks.length === 0) return;
      const store = (_: WebhookConnection, outgoing: Outgoing[]): Promise<unknown> =>
        system.delivery.createMany({
          data: outgoing.map(({ title, message }) => deliveryOf(tenantId, title, message)),
        });

      await dropWithdrawals(system, tenantId, webhooks);
      for await (const notices of ofOpenIssues(system, 'issue.reopened', 'The customer was restored.'))
        await tell(system, notices, store);
    },
  };
}
