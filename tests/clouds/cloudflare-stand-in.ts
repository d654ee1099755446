// The shapes are those of Cloudflare's SDK, which is generated from its OpenAPI document. The errors are from published replies.
import { createHash } from 'node:crypto';
import { serve } from './support.ts';

const idOf = (text) => createHash('md5').update(text).digest('hex');
export const CLOUDFLARE = { accountID: idOf('account'), apiToken: 'first-'.padEnd(40, 'x') };

const failed = (status, code, message, headers = {}) => [
  status,
  { success: false, errors: [{ code, message }], messages: [], result: null },
  headers,
];

function paged(items, query, { usual, most }) {
  const [page, size] = [Number(query.get('page') ?? 1), Math.min(Number(query.get('per_page') ?? usual), most)];
  const result = items.slice((page - 1) * size, page * size);
  const totals = { count: result.length, total_count: items.length, total_pages: Math.ceil(items.length / size) };
  return [200, { success: true, errors: [], messages: [], result, result_info: { page, per_page: size, ...totals } }];
}

/** `zones` are `{name, status?, paused?, records: [[name, type, content, proxied?]]}`. `throttled` calls get a 429. */
export function cloudflareStandIn(lab, zones) {
  const cloudflare = { zones, token: CLOUDFLARE.apiToken, deniedZones: [], throttled: 0 };
  serve(lab, 'api.cloudflare.com', ({ path, query, headers }) => {
    if (cloudflare.throttled-- > 0)
      return failed(429, 971, 'Please wait and consider throttling your request speed', { 'retry-after': '0' });
    if (!/^Bearer [\w-]{40,}$/.test(headers.authorization)) return failed(400, 6003, 'Invalid request headers');
    if (headers.authorization !== `Bearer ${cloudflare.token}`) return failed(403, 9109, 'Invalid access token');

    if (path === '/client/v4/zones') {
      const account = { id: CLOUDFLARE.accountID, name: 'Acme' };
      const visible = [null, account.id].includes(query.get('account.id')) ? cloudflare.zones : [];
      const listed = visible.map(({ name, status = 'active', paused = false }) => {
        return { id: idOf(name), name, status, paused, type: 'full', account };
      });
      return paged(listed, query, { usual: 20, most: 50 });
    }
    const zone = cloudflare.zones.find(({ name }) => path === `/client/v4/zones/${idOf(name)}/dns_records`);
    if (!zone || cloudflare.deniedZones.includes(zone.name)) return failed(403, 10_000, 'Authentication error');
    const records = (zone.records ?? []).map(([name, type, content, proxied = false]) => {
      return { id: idOf(name + content), name, type, content, proxied, ttl: 1, comment: null, tags: [] };
    });
    return paged(records, query, { usual: 100, most: 5000 });
  });
  return cloudflare;
}
