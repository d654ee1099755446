import { type Lab, serveServices } from '@foreshore/lab';
import { DROPLETS, STATIC_ORIGIN } from '../world/halcyon-cloud.ts';

const REPLIES: Record<string, object> = {
  '/v2/account': {
    account: { uuid: 'alex', email: 'alex@halcyon.example', team: { uuid: 'halcyon-apac', name: 'Halcyon APAC' } },
  },
  '/v2/droplets': {
    droplets: Object.entries(DROPLETS).map(([name, address]) => ({
      name,
      networks: { v4: [{ ip_address: address, type: 'public' }] },
    })),
  },
};

export const CLOUDFLARE_ACCOUNT = { id: '4a1c70f5e2b94d6c8a3e5f7091b2c4d6', name: 'Halcyon Web' };

const ZONES = [
  { id: 'halcyon', name: 'halcyon.example', status: 'active', type: 'partial', account: CLOUDFLARE_ACCOUNT },
];
const RECORDS = [
  { id: 'static', name: 'static.halcyon.example', type: 'A', content: STATIC_ORIGIN, proxied: true },
  { id: 'status', name: 'status.halcyon.example', type: 'A', content: DROPLETS.status, proxied: false },
];

/** A DigitalOcean team that has only droplets, and a Cloudflare account with one zone. Both take any token. */
export function serveCloud(lab: Lab): void {
  serveServices(lab, {
    'api.digitalocean.com': ({ path, query }) => ({ json: (!query.type && REPLIES[path]) || { meta: { total: 0 } } }),
    'api.cloudflare.com': ({ path }) => ({
      json: {
        success: true,
        result: path.endsWith('/zones') ? ZONES : RECORDS,
        result_info: { page: 1, total_pages: 1 },
      },
    }),
  });
}
