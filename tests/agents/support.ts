import { runAgent } from '@foreshore/agent';
import { startLab, withGatewayTo } from '@foreshore/lab';
import { unpack } from '@foreshore/network';
import { readSettings, VERSION } from '@foreshore/runtime';
import { client } from '../support/client.ts';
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

/** An agent that says only what the test tells it to. */
export async function openSession(product, token) {
  const api = client(product.url, token);
  const hello = { host: 'test', version: VERSION, slots: 10, ownAddresses: [], isProxied: false };
  const { agentId } = await api.post('/agent/hello', hello);
  const call = (route, body) => api.send('POST', `/agent/${route}`, { agentId, ...body });

  /** Waits until it has been given jobs of this many probes, and returns them by probe. */
  async function jobs(count) {
    const given = new Map();
    await expect
      .poll(async () => {
        const { messages } = (await call('lease', { received: [], termsDigest: '' })).body.data;
        for (const { senderId, body } of messages)
          for (const { id, job } of (await unpack(body)).jobs) given.set(job.probe, { id, workerId: senderId });
        return given.size;
      })
      .toBe(count);
    return given;
  }
  return { api, token, agentId, call, jobs };
}

export const latestScan = async (tenant, root) => (await tenant.list(`/scans?rootAssetID=${root.id}`))[0];
export const locationOf = async (tenant, { id }) => (await tenant.get('/locations')).find((one) => one.id === id);
