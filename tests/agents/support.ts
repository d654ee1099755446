import { runAgent } from '@foreshore/agent';
import { startLab, withGatewayTo } from '@foreshore/lab';
import { readSettings, VERSION } from '@foreshore/runtime';
import { expect, test as base } from '../support/fixtures.ts';

export { expect };

const QUIET = { info() {}, warn() {}, error: console.error };

export const test = base.extend({
  /** Starts another practice network, with a DNS of its own, which the server cannot reach. */
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  async newSite({}, provide) {
    const sites = [];
    await provide(async () => sites[sites.push(await startLab()) - 1]);
    for (const site of sites) site.close();
  },

  /** Starts a real agent that sees one practice network, and the product's own port. */
  async startAgent({ product }, provide) {
    const agents = [];
    const port = Number(new URL(product.url).port);
    await provide((site, token, { version = VERSION, ...environment } = {}) => {
      const access = withGatewayTo({ address: '127.0.0.1', port }, site.transport);
      const settings = readSettings({ DNS_RATE: '1000000', ...environment });
      const stopping = new AbortController();
      const ended = runAgent({ ...access, settings, log: QUIET, token, version }, stopping.signal).then(
        () => 'stopped',
        (error) => error.message,
      );
      const agent = { ended, stop: () => (stopping.abort(), ended) };
      agents.push(agent);
      return agent;
    });
    await Promise.all(agents.map((agent) => agent.stop()));
  },
});

export const latestScan = async (tenant, root) => (await tenant.list(`/scans?rootAssetID=${root.id}`))[0];
export const locationOf = async (tenant, { id }) => (await tenant.get('/locations')).find((one) => one.id === id);
