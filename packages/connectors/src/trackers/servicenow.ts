import type { Fetch } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import type { Choice } from '@foreshore/shared/schemas/tickets';
import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { allPages, basicAuth, extraFields, jsonApi, type JsonApi } from './api.ts';
import { fitted, type Passage, plainTextOf } from './passages.ts';
import { defineTracker, type TicketRef } from './tracker.ts';

const MAX_SUMMARY = 160;
const MAX_TEXT = 4000;
const PAGE_SIZE = 1000;
const URGENCY = { critical: '1', high: '1', medium: '2', low: '3', info: '3' };

/** A resolved incident stays active until it is closed, some days later. */
const RESOLVED = '6';

const sysId = z.string().regex(/^\w{1,32}$/);
const incident = z.object({ sys_id: sysId, number: z.string().min(1).max(100) });
const fault = z.object({ error: z.object({ message: z.string(), detail: z.string().nullish() }) });

const tablesAt = (fetch: Fetch, login: Record<'url' | 'username' | 'password', string>): JsonApi =>
  jsonApi(fetch, {
    name: 'ServiceNow',
    baseUrl: `${login.url}/api/now/table/`,
    headers: { Authorization: basicAuth(login.username, login.password) },
    complaintOf(body) {
      const { message, detail } = fault.safeParse(body).data?.error ?? {};
      return [message, detail].filter(Boolean).join('. ');
    },
  });

/** A journal shows what is within `[code]` as HTML, and a value that starts with `javascript:` is run. */
const inert = (text: string): string => text.replaceAll(/\[(?=\/?code)|javascript(?=:)/gi, '$& ');
const textOf = (passages: Passage[]): string => fitted(passages, MAX_TEXT, (kept) => inert(plainTextOf(kept)));

export const serviceNow = defineTracker({
  id: 'servicenow',
  name: 'ServiceNow',
  login: {
    url: { label: 'URL', type: 'url', placeholder: 'https://example.service-now.com' },
    username: { label: 'Username', type: 'text', hint: 'A user with the role itil.' },
    password: { label: 'Password', type: 'secret' },
  },
  options: {
    company: { label: 'Company', type: 'choice', isOptional: true },
    group: { label: 'Assignment group', type: 'choice', isOptional: true },
  },
  company: { option: 'company', isNeeded: true },

  async connect({ fetch }, login) {
    const url = new URL(login.url).origin;
    const query = { sysparm_limit: '1', sysparm_fields: 'sys_id' };
    await tablesAt(fetch, { ...login, url })(z.object({ result: z.array(z.unknown()) }), 'incident', { query });
    return { site: url, found: { url } };
  },

  client({ fetch }, login) {
    const call = tablesAt(fetch, login);
    const refOf = ({ sys_id: id, number }: z.output<typeof incident>): TicketRef => ({
      id,
      key: number,
      url: `${login.url}/nav_to.do?uri=incident.do%3Fsys_id%3D${id}`,
    });

    /** Rows that the user may not read are taken out after paging, so a short page need not be the last. */
    async function rows<Row extends z.ZodObject>(
      row: Row,
      table: string,
      query: string,
      page = 1,
    ): Promise<{ items: z.output<Row>[]; isLast: boolean }> {
      const { data, headers } = await call(z.object({ result: z.array(row) }), table, {
        query: {
          sysparm_query: query,
          sysparm_fields: Object.keys(row.shape).join(),
          sysparm_limit: String(PAGE_SIZE),
          sysparm_offset: String((page - 1) * PAGE_SIZE),
        },
      });
      return { items: data.result, isLast: page * PAGE_SIZE >= Number(headers.get('x-total-count')) };
    }

    async function choicesIn(table: string, query: string): Promise<Choice[]> {
      const row = z.object({ sys_id: sysId, name: z.string() });
      const found = await allPages((page) => rows(row, table, query, page));
      return found.map(({ sys_id: id, name }) => ({ id, name }));
    }

    return {
      choices: {
        company: () => choicesIn('core_company', 'ORDERBYsys_id'),
        group: () => choicesIn('sys_user_group', 'active=true^ORDERBYsys_id'),
      },

      async create({ reference, summary, rating, passages }, { options, fieldDefaults }, beforeSending) {
        const body = {
          urgency: URGENCY[rating],
          ...extraFields(fieldDefaults),
          ...(options.company && { company: options.company }),
          ...(options.group && { assignment_group: options.group }),
          short_description: truncate(inert(summary), MAX_SUMMARY),
          description: textOf(passages),
          correlation_id: reference,
        };
        beforeSending();
        return refOf((await call(z.object({ result: incident }), 'incident', { body })).data.result);
      },

      // ServiceNow ignores a condition that it cannot apply, so the rows are checked too.
      async find({ reference }) {
        const row = incident.extend({ correlation_id: z.string().optional() });
        const { items } = await rows(row, 'incident', `correlation_id=${reference}`);
        const found = items.find(({ correlation_id: held }) => held === reference);
        return found && refOf(found);
      },

      async statuses(tickets) {
        const row = z.object({ sys_id: sysId, state: z.string(), active: z.string() });
        const statuses = new Map<string, boolean>();
        for (const some of chunks(tickets, 50)) {
          const { items } = await rows(row, 'incident', `sys_idIN${some.map(({ id }) => id).join()}`);
          for (const { sys_id: id, state, active } of items) statuses.set(id, state === RESOLVED || active === 'false');
        }
        return statuses;
      },

      async comment(id, passages) {
        await call(z.unknown(), `incident/${id}`, { method: 'PATCH', body: { work_notes: textOf(passages) } });
      },
    };
  },
});
