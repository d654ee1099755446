import { publishFeeds } from '@foreshore/lab';
import { expect } from 'vitest';

const VULNERABILITY_FEEDS = ['nvd', 'kev', 'epss', 'euvd', 'osv-debian', 'osv-ubuntu', 'endoflife'];

/** Made-up CVEs. A host has both when it sends the header `Server: Apache/2.4.10`. */
export const PRACTICE_CVES = [
  {
    id: 'CVE-2024-900001',
    description: 'A crafted path lets anyone run commands.',
    score: 9.8,
    product: 'apache:http_server',
    from: '2.4.0',
    below: '2.4.20',
    isKev: true,
    epss: 0.94,
    euvd: 'EUVD-2024-901',
  },
  {
    id: 'CVE-2024-900002',
    description: 'A long header makes a worker crash.',
    score: 5.3,
    product: 'apache:http_server',
    below: '2.4.30',
    epss: 0.02,
  },
];

/** Syncs feeds as the operator, waits until none is syncing, and returns them by name. */
export async function syncFeeds(operator, ...names) {
  for (const name of names) await operator.post('/feeds/sync', { name });
  await expect.poll(async () => (await operator.list('/feeds')).filter(({ state }) => state === 'syncing')).toEqual([]);
  return Object.fromEntries((await operator.list('/feeds')).map((feed) => [feed.name, feed]));
}

/** Puts the vulnerability feeds on the practice network and loads them. `update` does so again with other content. */
export async function loadFeeds(lab, operator, content: object = { cves: PRACTICE_CVES }) {
  const publishers = publishFeeds(lab, content);
  async function load() {
    const feeds = await syncFeeds(operator, ...VULNERABILITY_FEEDS);
    expect(VULNERABILITY_FEEDS.flatMap((name) => feeds[name].problem ?? [])).toEqual([]);
  }
  await load();
  return {
    ...publishers,
    async update(next) {
      publishers.publish(next);
      await load();
    },
  };
}
