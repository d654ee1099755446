import { CLOUDS, type ServiceOf } from '@foreshore/shared/clouds';
import type { CloudflareCredentials } from '@foreshore/shared/schemas/clouds';
import { seconds } from '@foreshore/shared/time';
import { z } from 'zod';
import { isSuccess, parsedJson, refusal } from '../http/index.ts';
import { type Client, Denied, readAs, refused } from './client.ts';
import type { Connection, Survey } from './survey.ts';

const API = 'https://api.cloudflare.com/client/v4';
const ZONES_A_PAGE = 50;
const RECORDS_A_PAGE = 1000;

/** A user who makes 1,200 calls in five minutes is locked out of the dashboard too. This pace makes 1,000 at most. */
const UNPACED_CALLS = 400;
const PAUSE = seconds(0.5);

/** Cloudflare's code for a token that is not even well formed. */
const BAD_HEADERS = 6003;

type Service = ServiceOf<'cloudflare'>;

const failure = z.object({ errors: z.array(z.object({ code: z.number(), message: z.string() })) });
const zone = z.object({
  id: z.string().regex(/^\w{1,32}$/),
  name: z.string(),
  status: z.string().default('unknown'),
  paused: z.boolean().default(false),
  account: z.object({ id: z.string(), name: z.string().optional() }),
});
type Zone = z.output<typeof zone>;

const record = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  content: z.string().default(''),
  proxied: z.boolean().default(false),
});

interface Page<Item> {
  items: Item[];
  isLast: boolean;
}

type ReadPage = <Item>(service: Service, path: string, item: z.ZodType<Item>) => Promise<Page<Item>>;

function pageReader(client: Client, token: string): ReadPage {
  let calls = 0;
  return async (service, path, item) => {
    if (++calls > UNPACED_CALLS) await client.pause(PAUSE);
    const reply = await client.send(API + path, { headers: { Authorization: `Bearer ${token}` } });
    if (isSuccess(reply)) {
      const schema = z.object({
        success: z.literal(true),
        result: z.array(item),
        result_info: z.object({ page: z.int(), total_pages: z.int() }),
      });
      const { result, result_info: info } = readAs(schema, parsedJson(reply), 'Cloudflare');
      return { items: result, isLast: info.page >= info.total_pages };
    }
    const [cause] = failure.safeParse(parsedJson(reply)).data?.errors ?? [];
    const error = refusal('Cloudflare', reply, cause?.message ?? '');
    // A 403 with no error in it is a firewall's, and says nothing of the token.
    const isDenied = cause && (reply.status === 401 || reply.status === 403 || cause.code === BAD_HEADERS);
    throw isDenied ? new Denied(error.message, CLOUDS.cloudflare.services[service].needs[0]) : error;
  };
}

function readRecords(client: Client, readPage: ReadPage, survey: Survey, from: Zone): Promise<void> {
  const zoneStatus = from.status === 'active' && from.paused ? 'paused' : from.status;
  return survey.attempt({ service: 'records', region: from.name }, async (found) => {
    const pages = client.pages(
      async (offset: number | undefined = 0, fit) => {
        const size = fit(RECORDS_A_PAGE);
        const path = `/zones/${from.id}/dns_records?per_page=${size}&page=${offset / size + 1}`;
        return { ...(await readPage('records', path, record)), next: offset + size };
      },
      ({ isLast, next }) => (isLast ? null : next),
    );
    for await (const { items } of pages) {
      for (const { proxied, ...item } of items)
        found.proxiable('Cloudflare record', { ...item, zone: from.name, zoneStatus, isProxied: proxied });
    }
  });
}

export async function connectToCloudflare(
  client: Client,
  { accountID, apiToken }: CloudflareCredentials,
): Promise<Connection> {
  const readPage = pageReader(client, apiToken);
  const readZones = (page: number): Promise<Page<Zone>> =>
    readPage('zones', `/zones?account.id=${accountID}&order=name&per_page=${ZONES_A_PAGE}&page=${page}`, zone);

  const first = await readZones(1).catch((error: unknown) => {
    if (!(error instanceof Denied)) throw error;
    throw refused(`${error.message}. Use an API token with Zone Read that has not expired, not the Global API Key`);
  });
  // A zone that the token may see is all that ties it to the account.
  const account = first.items.find((one) => one.account.id === accountID)?.account;
  if (!account) throw refused(`The token can see no zone of the account ${accountID}`);

  return {
    accountId: accountID,
    name: account.name,
    principal: 'API token',
    async read(survey) {
      const zones: Zone[] = [];
      await survey.attempt({ service: 'zones' }, async (found) => {
        const pages = client.pages(
          async (page: number | undefined = 1) => ({ ...(page === 1 ? first : await readZones(page)), page }),
          ({ isLast, page }) => (isLast ? null : page + 1),
        );
        for await (const { items } of pages) {
          for (const one of items) found.listed(`Cloudflare zone ${one.name} (${one.status})`, one.name);
          zones.push(...items);
        }
      });
      for (const one of client.some(zones)) await readRecords(client, readPage, survey, one);
    },
  };
}
