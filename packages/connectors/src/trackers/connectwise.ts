import type { Fetch } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import type { Choice } from '@foreshore/shared/schemas/tickets';
import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { allPages, basicAuth, extraFields, jsonApi, type JsonApi } from './api.ts';
import { fitted, markdownOf, type Passage } from './passages.ts';
import { defineTracker, type TicketRef } from './tracker.ts';

const MAX_SUMMARY = 100;
const MAX_TEXT = 30_000;
const PAGE_SIZE = 1000;
const RELEASE = 'v4_6_release';
const SEVERITY = { critical: 'High', high: 'High', medium: 'Medium', low: 'Low', info: 'Low' };

const withId = z.object({ id: z.int() });
const withMessage = z.object({ message: z.string() });
const fault = withMessage.extend({ errors: z.array(withMessage).nullish() });

type Login = Record<'url' | 'companyId' | 'publicKey' | 'privateKey' | 'clientId', string>;

/** In ConnectWise's cloud, the API has a host of its own beside the one that people use. */
const apiAt = (fetch: Fetch, { url, companyId, publicKey, privateKey, clientId }: Login): JsonApi =>
  jsonApi(fetch, {
    name: 'ConnectWise',
    baseUrl: `${url.replace(/\/\/(?=\w+\.myconnectwise\.net$)/, '//api-')}/${RELEASE}/apis/3.0`,
    headers: { Authorization: basicAuth(`${companyId}+${publicKey}`, privateKey), clientId },
    complaintOf(body) {
      const said = fault.safeParse(body).data;
      return said && [said, ...(said.errors ?? [])].map(({ message }) => message).join('. ');
    },
  });

const textOf = (passages: Passage[]): string => fitted(passages, MAX_TEXT, markdownOf);

export const connectWise = defineTracker({
  id: 'connectwise',
  name: 'ConnectWise PSA',
  login: {
    url: { label: 'URL', type: 'url', placeholder: 'https://na.myconnectwise.net' },
    companyId: { label: 'Company ID', type: 'text', hint: 'As you type it when you log in.' },
    publicKey: { label: 'Public key', type: 'text', hint: 'Of an API member.' },
    privateKey: { label: 'Private key', type: 'secret' },
    clientId: { label: 'Client ID', type: 'secret', hint: 'From developer.connectwise.com.' },
  },
  options: {
    company: { label: 'Company', type: 'choice' },
    board: { label: 'Service board', type: 'choice' },
  },
  company: { option: 'company', isNeeded: true },

  async connect({ fetch }, login) {
    const url = new URL(login.url).origin.replace(/\/\/api-(?=\w+\.myconnectwise\.net$)/, '//');
    await apiAt(fetch, { ...login, url })(z.array(withId), '/service/boards', { query: { pageSize: '1' } });
    return { site: `${url} ${login.companyId.toLowerCase()}`, found: { url } };
  },

  client({ fetch }, login) {
    const call = apiAt(fetch, login);
    const ticketPage = `${login.url}/${RELEASE}/services/system_io/Service/fv_sr100_request.rails`;
    const refOf = ({ id }: { id: number }): TicketRef => ({
      id: String(id),
      key: `#${id}`,
      url: `${ticketPage}?service_recid=${id}&companyName=${encodeURIComponent(login.companyId)}`,
    });

    const rows = <Row extends z.ZodObject>(row: Row, path: string, conditions: string): Promise<z.output<Row>[]> =>
      allPages(async (page) => {
        const paging = { orderBy: 'id asc', page: String(page), pageSize: String(PAGE_SIZE) };
        const query = { conditions, fields: Object.keys(row.shape).join(), ...paging };
        const { data } = await call(z.array(row), path, { query });
        return { items: data, isLast: data.length < PAGE_SIZE };
      });

    async function choicesIn(path: string, conditions: string): Promise<Choice[]> {
      const found = await rows(withId.extend({ name: z.string() }), path, conditions);
      return found.map(({ id, name }) => ({ id: String(id), name }));
    }

    return {
      choices: {
        company: () => choicesIn('/company/companies', 'deletedFlag=false'),
        board: () => choicesIn('/service/boards', 'inactiveFlag=false and projectFlag=false'),
      },

      async create({ reference, summary, rating, passages }, { options, fieldDefaults }, beforeSending) {
        const body = {
          severity: SEVERITY[rating],
          ...extraFields(fieldDefaults),
          company: { id: Number(options.company) },
          board: { id: Number(options.board) },
          summary: truncate(summary, MAX_SUMMARY),
          initialDescription: textOf(passages),
          externalXRef: reference,
        };
        beforeSending();
        return refOf((await call(withId, '/service/tickets', { body })).data);
      },

      async find({ reference }) {
        const [found] = await rows(withId, '/service/tickets', `externalXRef="${reference}"`);
        return found && refOf(found);
      },

      async statuses(tickets) {
        const row = withId.extend({ closedFlag: z.boolean().nullish() });
        const statuses = new Map<string, boolean>();
        for (const some of chunks(tickets, 100)) {
          const found = await rows(row, '/service/tickets', `id in (${some.map(({ id }) => id).join()})`);
          for (const { id, closedFlag } of found) statuses.set(String(id), closedFlag === true);
        }
        return statuses;
      },

      async comment(id, passages) {
        const body = { text: textOf(passages), internalAnalysisFlag: true };
        await call(z.unknown(), `/service/tickets/${id}/notes`, { body });
      },
    };
  },
});
