import { setTimeout as sleep } from 'node:timers/promises';
import { createNetwork, requireSafeServer, systemTransport } from '@foreshore/network';
import { messageOf, SetupError } from '@foreshore/shared/errors';
import { MAX_PAGE_SIZE, type Page } from '@foreshore/shared/schemas/common';
import { minutes, seconds } from '@foreshore/shared/time';
import { getProxyForUrl } from 'proxy-from-env';
import manifest from '../../package.json' with { type: 'json' };
import { printable } from './terminal.ts';

const TIMEOUT = minutes(1);
/** A restart of the server must not fail a pipeline, so a read is tried again after each of these pauses. */
const PAUSES = [1, 2, 4, 8, 15, 30].map(seconds);

/** The form of a type in a reply, where dates are text. */
export type Sent<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Sent<Value[Key]> }
    : Value;

type Query = Record<string, string>;

export interface Api {
  /** Where the console is. */
  url: string;
  get<Data>(route: string, query?: Query): Promise<Sent<Data>>;
  post<Data>(route: string, body: object): Promise<Sent<Data>>;
  /** The rows of all pages, or the first `limit`. */
  list<Row>(route: string, query: Query, limit?: number): Promise<Sent<Row>[]>;
}

/** The server did not answer, or asked for patience. */
class Unavailable extends SetupError {}

function readAccess({ FORESHORE_URL: url, FORESHORE_API_KEY: key }: NodeJS.ProcessEnv): { url: string; key: string } {
  if (!url || !key?.trim())
    throw new SetupError('Set FORESHORE_URL and FORESHORE_API_KEY. The console makes keys under Account > API Keys.');
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new SetupError('FORESHORE_URL must be a web address, such as https://foreshore.example.com.');
  if (!/^[\w.-]+$/.test(key.trim()))
    throw new SetupError('FORESHORE_API_KEY has characters that no key has. Copy it again.');
  return { url: url.replace(/(\/api)?\/*$/, ''), key: key.trim() };
}

/** The REST API at FORESHORE_URL. `tenant` chooses among those that the key opens. */
export async function openApi(tenant = process.env.FORESHORE_TENANT): Promise<Api> {
  const { url, key } = readAccess(process.env);
  const [transport, proxy] = [systemTransport(), getProxyForUrl(url) || undefined];
  await requireSafeServer(transport, url, proxy);
  const userAgent = `Foreshore/${manifest.version} (client)`;
  const network = createNetwork(transport, {
    allowedNetworks: [],
    integrationNetworks: [],
    userAgent,
    dataProxy: proxy,
  });
  const headers = { authorization: `Bearer ${key}`, ...(tenant && { 'x-tenant': tenant }) };

  async function call<Reply>(path: string, body?: object): Promise<Reply> {
    const request = body
      ? { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body: JSON.stringify(body) }
      : { headers };
    const { response, text } = await network
      .fetchData(`${url}/api${path}`, { ...request, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT) })
      .then(async (answer) => ({ response: answer, text: await answer.text() }))
      .catch((error: unknown) => {
        throw new Unavailable(`${url} cannot be reached: ${messageOf(error)}`);
      });
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const reply = (isJson ? JSON.parse(text) : {}) as Reply & { error?: { message?: string } };
    if (response.ok && isJson) return reply;
    const problem =
      reply.error?.message ?? `${url} answered with status ${response.status}, and not as Foreshore does.`;
    throw new ([429, 502, 503, 504].includes(response.status) ? Unavailable : SetupError)(printable(problem));
  }

  async function read<Reply>(route: string, query: Query = {}, [pause, ...later] = PAUSES): Promise<Reply> {
    try {
      return await call<Reply>(`${route}?${new URLSearchParams(query).toString()}`);
    } catch (error) {
      if (!(error instanceof Unavailable) || pause === undefined) throw error;
      console.error(`${error.message} Trying again.`);
      await sleep(pause);
      return read(route, query, later);
    }
  }

  return {
    url,
    get: async <Data>(route: string, query?: Query) => (await read<{ data: Sent<Data> }>(route, query)).data,
    post: async <Data>(route: string, body: object) => (await call<{ data: Sent<Data> }>(route, body)).data,
    async list<Row>(route: string, query: Query, limit = Infinity) {
      const rows: Sent<Row>[] = [];
      const size = String(Math.min(limit, MAX_PAGE_SIZE));
      for (let page = 1; ; page++) {
        const { data, pagination } = await read<Page<Sent<Row>>>(route, { ...query, page: String(page), size });
        rows.push(...data);
        if (data.length === 0 || rows.length >= Math.min(limit, pagination.totalItems)) return rows.slice(0, limit);
      }
    },
  };
}
