import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { defineTracker } from './tracker.ts';

const MAX_SUBJECT = 200;

/** Many help desks set aside mail that says it is automatic. Foreshore answers no mail, so no loop can start. */
const HEADERS = { 'Auto-Submitted': 'no' };

/** A ticket's id holds all that a later mail needs to join it. */
const thread = z.object({ to: z.string(), subject: z.string(), messageId: z.string() });

/** Help desks read a number in brackets or after a hash as the ticket that a mail belongs to. */
const inert = (summary: string): string => summary.replaceAll(/[[\]#]/g, ' ');

export const email = defineTracker({
  id: 'email',
  name: 'Email',
  login: {},
  options: { address: { label: 'Address', type: 'email', hint: 'Where your help desk takes new tickets.' } },
  company: { option: 'address', isNeeded: false },

  connect: () => Promise.resolve({ site: '', found: {} }),

  client: (tools) => ({
    choices: {},

    async create({ id, reference, summary, passages }, { options: { address: to } }) {
      const key = `FS-${reference.slice(2, 10).toUpperCase()}`;
      const subject = `${truncate(inert(summary), MAX_SUBJECT)} (${key})`;
      const messageId = `<${reference}@foreshore>`;
      const url = tools.consoleLink(id ? `/tickets/${id}` : '/integrations');
      const ticket = { id: JSON.stringify({ to, subject, messageId }), key, url };
      const mail = { to, subject, passages, headers: { ...HEADERS, 'Message-ID': messageId } };
      const closing = { link: 'When it is fixed, mark it as done to have it retested', url };
      await (id ? tools.mailAsTicket({ ...mail, passages: [...passages, closing] }, id, ticket) : tools.mail(mail));
      return ticket;
    },

    comment(id, passages) {
      const { to, subject, messageId } = thread.parse(JSON.parse(id));
      const headers = { ...HEADERS, 'In-Reply-To': messageId, References: messageId };
      return tools.mail({ to, subject: `Re: ${subject}`, passages, headers });
    },
  }),
});
