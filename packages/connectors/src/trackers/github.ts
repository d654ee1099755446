import type { Fetch } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { ServiceError } from '../http/index.ts';
import { allPages, extraFields, jsonApi, type JsonApi } from './api.ts';
import { fitted, markdownOf, type Passage } from './passages.ts';
import { defineTracker, type TicketRef } from './tracker.ts';

const MAX_TITLE = 256;
const MAX_BODY = 60_000;

const STATES = 'query($ids: [ID!]!) { nodes(ids: $ids) { ... on Issue { id state } } }';
const COMMENT =
  'mutation($id: ID!, $body: String!) { addComment(input: {subjectId: $id, body: $body}) { subject { id } } }';

const repository = z.object({ full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/), private: z.boolean() });
const issue = z.object({
  node_id: z.string().max(200),
  number: z.int(),
  html_url: z.url({ protocol: /^https?$/ }).max(2048),
  body: z.string().nullish(),
});
const fault = z.object({ message: z.string(), errors: z.array(z.unknown()).optional() });
const graphFaults = z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]);

type Login = Record<'url' | 'token', string>;

/** GitHub's cloud has its API on a host of its own, and Enterprise Server under a path. */
function apisAt(fetch: Fetch, { url, token }: Login): Record<'rest' | 'graph', JsonApi> {
  const { host } = new URL(url);
  const cloud = /^github\.com$|\.ghe\.com$/.test(host) ? `https://api.${host}` : undefined;
  const at = (baseUrl: string): JsonApi =>
    jsonApi(fetch, {
      name: 'GitHub',
      baseUrl,
      headers: { Authorization: `Bearer ${token}`, Accept: 'application/vnd.github+json' },
      complaintOf(body) {
        const said = fault.safeParse(body).data;
        return said?.errors ? `${said.message} ${JSON.stringify(said.errors)}` : said?.message;
      },
      isRateLimit: ({ status, text }) => status === 403 && /rate limit/i.test(text),
    });
  return { rest: at(cloud ?? `${url}/api/v3`), graph: at(cloud ?? `${url}/api`) };
}

const refOf = ({ node_id: id, number, html_url: url }: z.output<typeof issue>): TicketRef => ({
  id,
  key: `#${number}`,
  url,
});

const bodyOf = (passages: Passage[]): string => fitted(passages, MAX_BODY, markdownOf);

export const gitHub = defineTracker({
  id: 'github',
  name: 'GitHub',
  login: {
    url: { label: 'URL', type: 'url', placeholder: 'https://github.com' },
    token: { label: 'Token', type: 'secret', hint: 'A fine-grained token that may read and write issues.' },
  },
  options: {
    repository: { label: 'Repository', type: 'choice', hint: 'Only private ones, since a ticket shows a weakness.' },
    labels: { label: 'Labels', type: 'text', isOptional: true, hint: 'Separated by commas.' },
  },
  company: { option: 'repository', isNeeded: false },

  async connect({ fetch }, login) {
    const url = new URL(login.url).origin.replace(/\/\/(api|www)\.(?=github\.com$)/, '//');
    await apisAt(fetch, { ...login, url }).rest(z.object({ login: z.string() }), '/user');
    return { site: url, found: { url } };
  },

  client({ fetch }, login) {
    const { rest, graph } = apisAt(fetch, login);

    const list = <Item>(item: z.ZodType<Item>, path: string, query: Record<string, string>): Promise<Item[]> =>
      allPages(async (page) => {
        const paging = { per_page: '100', page: String(page) };
        const { data, headers } = await rest(z.array(item), path, { query: { ...query, ...paging } });
        return { items: data, isLast: !headers.get('link')?.includes('rel="next"') };
      });

    /** GraphQL reads 100 issues in one call, and by ids that outlast a repository's name. It refuses with status 200. */
    async function ask<Data>(schema: z.ZodType<Data>, query: string, variables: object): Promise<Data> {
      const reply = z.object({ data: z.unknown().optional(), errors: graphFaults });
      const { data, errors } = (await graph(reply, '/graphql', { body: { query, variables } })).data;
      const read = schema.safeParse(data);
      const failure = errors.find(({ type }) => type !== 'NOT_FOUND');
      if (read.success && !failure) return read.data;
      const { type, message = 'no data' } = failure ?? errors[0] ?? {};
      throw new ServiceError(`GitHub answered: ${message}`, { isFinal: type === 'NOT_FOUND' || type === 'FORBIDDEN' });
    }

    return {
      choices: {
        async repository() {
          const found = await list(repository, '/user/repos', { visibility: 'private' });
          return found.map(({ full_name: name }) => ({ id: name, name }));
        },
      },

      async create({ summary, passages }, { options, fieldDefaults }, beforeSending) {
        const path = `/repos/${options.repository}`;
        if (!(await rest(repository, path)).data.private)
          throw new ServiceError(`${options.repository} is public, so anyone could read the ticket`, { isFinal: true });
        const body = {
          ...extraFields(fieldDefaults),
          labels: options.labels.split(',').flatMap((label) => label.trim() || []),
          title: truncate(summary, MAX_TITLE),
          body: bodyOf(passages),
        };
        beforeSending();
        return refOf((await rest(issue, `${path}/issues`, { body })).data);
      },

      // Unlike the search, the list has a new issue at once. The oldest comes first, since a later one may quote it.
      async find({ reference, since }, { options }) {
        const query = { state: 'all', since: since.toISOString(), direction: 'asc' };
        const recent = await list(issue, `/repos/${options.repository}/issues`, query);
        const found = recent.find(({ body }) => body?.includes(reference));
        return found && refOf(found);
      },

      async statuses(tickets) {
        const states = z.object({ nodes: z.array(z.object({ id: z.string(), state: z.string() }).nullable()) });
        const statuses = new Map<string, boolean>();
        for (const ids of chunks(
          tickets.map(({ id }) => id),
          100,
        )) {
          const { nodes } = await ask(states, STATES, { ids });
          // By place, since GitHub may answer an id with another spelling of it.
          for (const [index, id] of ids.entries()) if (nodes[index]) statuses.set(id, nodes[index].state === 'CLOSED');
        }
        return statuses;
      },

      async comment(id, passages) {
        await ask(z.object({ addComment: z.object({}) }), COMMENT, { id, body: bodyOf(passages) });
      },
    };
  },
});
