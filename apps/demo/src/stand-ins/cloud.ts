import { type Lab, serveServices } from '@foreshore/lab';
import { DROPLETS } from '../world/halcyon-cloud.ts';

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

/** A DigitalOcean team that takes any token, and has droplets and nothing else. */
export function serveCloud(lab: Lab): void {
  serveServices(lab, {
    'api.digitalocean.com': ({ path, query }) => ({ json: (!query.type && REPLIES[path]) || { meta: { total: 0 } } }),
  });
}
