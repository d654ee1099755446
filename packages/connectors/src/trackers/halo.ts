import type { Fetch } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import type { Choice } from '@foreshore/shared/schemas/tickets';
import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { parsedJson, refusal, request } from '../http/index.ts';
import { allPages, extraFields, jsonApi, type JsonApi } from './api.ts';
import { fitted, htmlOf, type Passage } from './passages.ts';
import { defineTracker, type TicketRef } from './tracker.ts';

const MAX_SUMMARY = 200;
const MAX_HTML = 60_000;
const PAGE_SIZE = 100;

/** A ticket whose creation was not confirmed is looked for on this many pages of its client's newest. */
const PAGES_SEARCHED = 10;

const named = z.object({ id: z.int(), name: z.string() });
const ticket = z.object({ id: z.int(), third_party_id_string: z.string().nullish(), details: z.string().nullish() });
const granted = z.object({ access_token: z.string().regex(/^[!-~]+$/) });
const fault = z.object({ error: z.string(), error_description: z.string(), message: z.string() }).partial();

function complaintOf(body: unknown): string | undefined {
  const { error, error_description: description, message } = fault.safeParse(body).data ?? {};
  return typeof body === 'string' ? body : (description ?? error ?? message);
}

async function logIn(fetch: Fetch, login: Record<'url' | 'clientId' | 'clientSecret', string>): Promise<JsonApi> {
  const form = {
    grant_type: 'client_credentials',
    client_id: login.clientId,
    client_secret: login.clientSecret,
    scope: 'all',
  };
  const reply = await request(fetch, `${login.url}/auth/token`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams(form).toString(),
  });
  const token = granted.safeParse(parsedJson(reply)).data?.access_token;
  if (!token) throw refusal('HaloPSA', reply, complaintOf(parsedJson(reply)) ?? 'no token');
  const headers = { Authorization: `Bearer ${token}` };
  return jsonApi(fetch, { name: 'HaloPSA', baseUrl: `${login.url}/api`, headers, complaintOf });
}

const paged = (page: number): Record<string, string> => ({
  pageinate: 'true',
  page_size: String(PAGE_SIZE),
  page_no: String(page),
});

const asChoice = ({ id, name }: z.output<typeof named>): Choice => ({ id: String(id), name });
const documentOf = (passages: Passage[]): string => fitted(passages, MAX_HTML, htmlOf);

export const halo = defineTracker({
  id: 'halopsa',
  name: 'HaloPSA',
  login: {
    url: { label: 'URL', type: 'url', placeholder: 'https://example.halopsa.com' },
    clientId: {
      label: 'Client ID',
      type: 'text',
      hint: 'Of an API application with read:tickets, edit:tickets and read:customers.',
    },
    clientSecret: { label: 'Client secret', type: 'secret' },
  },
  options: {
    client: { label: 'Client', type: 'choice' },
    ticketType: { label: 'Ticket type', type: 'choice' },
  },
  company: { option: 'client', isNeeded: true },

  async connect({ fetch }, login) {
    const url = new URL(login.url).origin;
    await logIn(fetch, { ...login, url });
    return { site: url, found: { url } };
  },

  client({ fetch }, login) {
    let loggedIn: Promise<JsonApi> | undefined;
    const api = (): Promise<JsonApi> => (loggedIn ??= logIn(fetch, login));
    const call: JsonApi = async (...args) => (await api())(...args);
    const refOf = (id: number): TicketRef => ({ id: String(id), key: `#${id}`, url: `${login.url}/ticket?id=${id}` });
    const ticketsWhere = async (query: Record<string, string>): Promise<z.output<typeof ticket>[]> =>
      (await call(z.object({ tickets: z.array(ticket) }), '/Tickets', { query })).data.tickets;

    return {
      choices: {
        client: () =>
          allPages(async (page) => {
            const list = z.object({ record_count: z.int(), clients: z.array(named) });
            const { data } = await call(list, '/Client', { query: { ...paged(page), order: 'id' } });
            return { items: data.clients.map(asChoice), isLast: page * PAGE_SIZE >= data.record_count };
          }),
        ticketType: async () =>
          (await call(z.array(named), '/TicketType', { query: { can_create_only: 'true' } })).data.map(asChoice),
      },

      async create({ reference, summary, passages }, { options, fieldDefaults }, beforeSending) {
        // With an `id`, the same call would change that ticket.
        const fields = {
          ...extraFields(fieldDefaults),
          id: undefined,
          client_id: Number(options.client),
          tickettype_id: Number(options.ticketType),
          summary: truncate(summary, MAX_SUMMARY),
          details_html: documentOf(passages),
          third_party_id_string: reference,
        };
        await api();
        beforeSending();
        return refOf((await call(ticket, '/Tickets', { body: [fields] })).data.id);
      },

      async find({ reference }, { options }) {
        const newest = { client_id: options.client, order: 'id', orderdesc: 'true' };
        for (let page = 1; page <= PAGES_SEARCHED; page++) {
          const tickets = await ticketsWhere({ ...paged(page), ...newest });
          const found = tickets.find(
            (one) => one.third_party_id_string === reference || one.details?.includes(reference),
          );
          if (found) return refOf(found.id);
          if (tickets.length < PAGE_SIZE) break;
        }
        return undefined;
      },

      // Each site has statuses of its own, so Halo is asked which tickets it counts as closed.
      async statuses(tickets) {
        const statuses = new Map<string, boolean>();
        for (const filter of ['open_only', 'closed_only']) {
          const ids = tickets.map(({ id }) => id).filter((id) => !statuses.has(id));
          for (const some of chunks(ids, PAGE_SIZE)) {
            for (const { id } of await ticketsWhere({ ...paged(1), ticketids: some.join(), [filter]: 'true' }))
              statuses.set(String(id), filter === 'closed_only');
          }
        }
        return statuses;
      },

      async comment(id, passages) {
        const note = { outcome: 'Private Note', note_html: documentOf(passages), hiddenfromuser: true };
        await call(z.unknown(), '/Actions', { body: [{ ticket_id: Number(id), ...note }] });
      },
    };
  },
});
