import { randomUUID } from 'node:crypto';
import type { TenantDb } from '@foreshore/db';
import { chunks, groupBy } from '@foreshore/shared/collections';
import type { FullEvent } from '@foreshore/shared/schemas/webhooks';
import { findingsOf, itemsPerMessage, matcherOf, type Payload, type WebhookConnection } from '../webhooks/index.ts';
import type { Outgoing } from './message.ts';
import { goesTo, type Notice } from './notice.ts';

interface Origin {
  tenant: Payload['data']['tenant'];
  linkTo: (path: string) => string;
}

type ShortItem = Pick<Notice, 'text' | 'detail' | 'asset' | 'hostnames' | 'issue'> & { url: string };

const shortItem = ({ text, detail, path, asset, hostnames, issue }: Notice, { linkTo }: Origin): ShortItem => ({
  text,
  detail,
  url: linkTo(path),
  asset,
  hostnames,
  issue,
});

async function fullEvents(db: TenantDb, notices: Notice[], origin: Origin): Promise<FullEvent[]> {
  const findings = await findingsOf(
    db,
    notices.flatMap(({ issue }) => issue?.id ?? []),
  );
  return notices.map((notice) => {
    const finding = notice.issue && findings.get(notice.issue.id);
    return {
      id: randomUUID(),
      time: (notice.at ?? new Date()).toISOString(),
      ...shortItem(notice, origin),
      issue: finding && { ...notice.issue, ...finding },
    };
  });
}

/** What one webhook gets of some notices. A message holds items of one type. */
export async function webhookMessages(
  db: TenantDb,
  { row, settings }: WebhookConnection,
  notices: Notice[],
  origin: Origin,
): Promise<Outgoing[]> {
  const chosen = notices.filter((notice) => settings.events.includes(notice.type) && goesTo(notice, 'webhook'));
  const wanted = chosen.filter(await matcherOf(db, settings.query, chosen));
  const timestamp = new Date().toISOString();
  const outgoing: Outgoing[] = [];
  for (const [type, group] of groupBy(wanted, (notice) => notice.type)) {
    const all: object[] =
      settings.format === 'batch'
        ? group.map((notice) => shortItem(notice, origin))
        : await fullEvents(db, group, origin);
    for (const items of chunks(all, itemsPerMessage(settings))) {
      const payload = { type, timestamp, data: { tenant: origin.tenant, items } };
      outgoing.push({
        title: `${type} (${items.length})`,
        message: { channel: 'webhook', recipient: settings.host, webhookId: row.id, payload },
      });
    }
  }
  return outgoing;
}
