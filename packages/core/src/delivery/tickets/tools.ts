import { ServiceError } from '@foreshore/connectors/http';
import { type Passage, plainTextOf, type TicketMail, type Tools } from '@foreshore/connectors/trackers';
import type { TenantDb } from '@foreshore/db';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { checkRecipients } from '../integrations/index.ts';
import { consoleLink, type MailBlock } from '../mail/index.ts';
import { queueDeliveries } from '../notifications/queue.ts';

function blockOf(passage: Passage): MailBlock {
  if (typeof passage !== 'string' && 'heading' in passage) return passage;
  if (typeof passage !== 'string' && 'link' in passage) return { button: passage.link, url: passage.url };
  return plainTextOf([passage]);
}

/** What a tracker may use on a tenant's behalf. Its mail is a delivery, so it is retried and shows in the log. */
export function toolsOf(context: TenantContext): Tools {
  const { runtime, tenantId } = context;

  async function queue(
    { to, subject, passages, headers }: TicketMail,
    isDue?: (db: TenantDb) => Promise<boolean>,
  ): Promise<void> {
    if (!runtime.settings.SMTP_URL)
      throw new ServiceError('Tickets by email need a mail server. An operator can set SMTP_URL', { isFinal: true });
    await checkRecipients(context, [to]);
    const ticketMail = { subject, blocks: passages.map(blockOf).filter(Boolean), headers };
    await inTenant(context, async (db) => {
      if (isDue && !(await isDue(db))) return;
      await queueDeliveries(db, runtime.jobs, [
        { title: subject, message: { channel: 'email', recipient: to, ticketMail } },
      ]);
    });
  }

  return {
    fetch: runtime.network.fetchGuarded,
    consoleLink: (path) => consoleLink(runtime.settings, path, { tenant: tenantId }),
    mail: (mail) => queue(mail),
    mailAsTicket: (mail, id, { id: remoteId, key, url }) =>
      queue(mail, async (db) => {
        const data = { state: 'open', remoteId, key, url } as const;
        return (await db.ticket.updateMany({ where: { tenantId, id, url: null }, data })).count > 0;
      }),
  };
}
