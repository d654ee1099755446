// A provider's webhooks and SIEMs follow the issues of all its customers, so they hear when a customer leaves or returns.
import type { LockedDb, Prisma } from '@foreshore/db';
import { ASSET_LOCATION } from '@foreshore/ledger/graph';
import { ACTION_ID, RATING } from '@foreshore/ledger/issues';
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
import { takeNotices } from './notices.ts';
import { webhookMessages } from './webhook-news.ts';

const CLOSINGS: NoticeType[] = ['issue.closed', 'issue.dismissed', 'issue.withdrawn'];
const NOTICES_AT_ONCE = 5000;

type WebhookMessage = Extract<Message, { channel: 'webhook' }>;

/** Rows for the caller to store. The workers' next round sends them. */
type NewDelivery = Prisma.DeliveryCreateManyInput;

export interface CustomerNews {
  /**
   * Withdraws the open issues, and repeats the closings that have yet to be sent. Call it before the customer's waiting
   * deliveries are dropped. The rows belong to the provider's tenant, so that they outlive the customer.
   */
  ofLeaving(db: LockedDb, reason: string): Promise<NewDelivery[]>;
  /** Reopens the issues that are open. */
  ofReturn(db: LockedDb): Promise<NewDelivery[]>;
}

async function openIssueNotices(db: LockedDb, type: NoticeType, reason: string): Promise<Notice[]> {
  const rows = await db.$queryRaw<Required<Pick<Notice, 'asset' | 'issue'>>[]>`
    SELECT json_strip_nulls(json_build_object('id', a.id, 'type', a.type, 'value', a.value, 'location', ${ASSET_LOCATION})) AS asset,
      json_build_object(
        'id', i.id, 'alertId', d.id, 'name', d.name, 'rating', ${RATING}, 'score', i.score, 'isKev', i.is_kev, 'status', i.status,
        'confidence', i.confidence, 'actionId', ${ACTION_ID}, 'jiraIssueUrl', i.jira_issue_url) AS issue
    FROM issues i JOIN definitions d ON d.id = i.definition_id,
      LATERAL (SELECT * FROM assets WHERE tenant_id = i.tenant_id AND id = i.asset_id OFFSET 0) a
    WHERE i.tenant_id = ${db.tenantId}::uuid AND i.status = 'open' AND NOT a.is_false_positive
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
  const outgoing: Outgoing[][] = [];
  for (const some of chunks(notices, NOTICES_AT_ONCE))
    outgoing.push(await webhookMessages(db, webhook, some, { tenant, linkTo }));
  return outgoing.flat();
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

const deliveryOf = (tenantId: string, title: string, message: Message): NewDelivery => ({
  tenantId,
  title,
  message: message as unknown as Prisma.InputJsonObject,
});

/** Call it before the transaction, since it takes a connection of its own. */
export async function customerNews(context: TenantContext): Promise<CustomerNews> {
  const { runtime } = context;
  const webhooks = (await webhooksOf(context)).filter(({ origin }) => origin.isInherited && !origin.problem);

  return {
    async ofLeaving(db, reason) {
      if (webhooks.length === 0) return [];
      const waiting = (await takeNotices(db, null)).filter(({ type }) => CLOSINGS.includes(type));
      const notices = [...waiting, ...(await openIssueNotices(db, 'issue.withdrawn', reason))];
      // The provider's deliveries are not redacted by the customer's plan as they leave.
      const redact = await redactorOf(db, publicUrlOf(runtime.settings));
      const deliveries: NewDelivery[] = [];
      for (const webhook of webhooks) {
        const outgoing = [...(await unsentClosings(db, webhook)), ...(await messagesOf(db, runtime, webhook, notices))];
        for (const { title, message } of outgoing) {
          const last = asLastWord(message as WebhookMessage);
          const payload = redact?.(last.payload) ?? last.payload;
          deliveries.push(
            deliveryOf(webhook.row.tenantId, `${payload.data.tenant.name}: ${title}`, { ...last, payload }),
          );
        }
      }
      return deliveries;
    },

    async ofReturn(db) {
      if (webhooks.length === 0) return [];
      const notices = await openIssueNotices(db, 'issue.reopened', 'The customer was restored.');
      const outgoing: Outgoing[][] = [];
      for (const webhook of webhooks) outgoing.push(await messagesOf(db, runtime, webhook, notices));
      return outgoing.flat().map(({ title, message }) => deliveryOf(db.tenantId, title, message));
    },
  };
}
