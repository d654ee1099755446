import { text as readText } from 'node:stream/consumers';
import { expect } from 'vitest';

export const AWS_OPERATOR = { AWS_ACCESS_KEY_ID: 'AKIAOPERATOR', AWS_SECRET_ACCESS_KEY: 'not-a-real-secret' };

/** Serves `handle({ method, host, path, query, headers, text })`, which returns `[status, body, headers]`. */
export function serve(lab, names, handle) {
  async function page(request, response) {
    const { method, headers, url } = request;
    const { pathname: path, searchParams: query } = new URL(url, 'https://host');
    const asked = { method, url, host: headers.host, path, query, headers, text: await readText(request) };
    const [status, body = '', more = {}] = await handle(asked);
    response.writeHead(status, more).end(typeof body === 'string' ? body : JSON.stringify(body));
  }
  return lab.host(names).https({ pages: { '*': page } });
}

/** One item to a page, so that every list of two is paged. The token has what a URL must escape. */
export function pageOf(items, token) {
  const index = Number(token?.replace('a+b/c=', '') ?? 0);
  return [items.slice(index, index + 1), index + 1 < items.length ? `a+b/c=${index + 1}` : undefined];
}

/** Waits for the account's scans to end, and returns the account. */
export async function synced(tenant, { id }, timeout = 110_000) {
  const isRunning = async () => (await tenant.list(`/scans?rootAssetID=${id}`)).some(({ endedAt }) => !endedAt);
  await expect.poll(isRunning, { timeout, interval: 150 }).toBe(false);
  return tenant.get(`/cloud-accounts/${id}`);
}

export async function syncAgain(tenant, account) {
  await tenant.post('/scans', { rootAssetId: account.id });
  return synced(tenant, account);
}

export const gapsOf = ({ services }) =>
  services.flatMap(({ id, gaps }) =>
    gaps.map(({ region, missing, problem }) => [id, region, missing ?? problem].filter(Boolean).join(' ')),
  );
