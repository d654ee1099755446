import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { BroadcastChannel, setEnvironmentData } from 'node:worker_threads';
import { build } from 'esbuild';
import { expect, onTestFinished, vi } from 'vitest';
import { assetOf, checksIn, factsIn, scannerOn, siteOn, TERMS, test } from './support.ts';

const program = new URL('../../node_modules/.cache/lab-thread.mjs', import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('lab-thread.ts', import.meta.url))],
  outfile: fileURLToPath(program),
  bundle: true,
  platform: 'node',
  format: 'esm',
  plugins: [
    {
      name: 'only-workspaces',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
          path.startsWith('@foreshore/') ? null : { external: true },
        ),
    },
  ],
});

/** Dialling these ports breaks the thread that does it. */
const MISHAPS = { 1: 'crash', 2: 'hang' };

function onThreads(lab, { patience, ...parts } = {}) {
  const { nameServers, authorities } = lab.transport;
  const channel = new BroadcastChannel(randomUUID());
  const [dials, crashes] = [[], []];
  setEnvironmentData('lab', { channelName: channel.name, nameServers, authorities });
  async function route({ thread, id, protocol, to }) {
    dials.push(thread);
    channel.postMessage({ thread, id, destination: MISHAPS[to.port] ?? (await lab.route(protocol, to)) });
  }
  channel.onmessage = ({ data }) => void route(data);
  const threads = { count: 2, program, patience, onCrash: ({ message }) => crashes.push(message) };
  const scan = scannerOn(lab, { ...parts, threads });
  onTestFinished(() => scan.close().then(() => channel.close()));
  return { scan, dials, crashes };
}

async function secondsFor(jobs) {
  const began = performance.now();
  for (const report of await Promise.all(jobs())) expect(report.outcome).toBe('observed');
  return (performance.now() - began) / 1000;
}

test('threads scan, and keep to one pace, one cap and one block list, and stop when told', async ({ lab }) => {
  const pages = { '/': '<title>Gizmo</title>', '/.env': 'APP_ENV=production\nDB_PASSWORD=a\n' };
  const host = lab.host('acme.example').http({ pages });
  const naming = (value) => ({
    html_title: [{ pattern: '^Gizmo$', flags: '', param: [{ pos: 0, name: 'service.product', value }] }],
  });
  let recog = naming('Gizmo');
  const { scan, dials, crashes } = onThreads(lab, { reference: { recog: async () => recog } });
  const productIn = (report) => factsIn(report, 'technologies')[0].found.map(({ name }) => name);

  const name = await scan('dns-records', { asset: assetOf('domain', 'acme.example') });
  expect(factsIn(name, 'link')).toContainEqual(expect.objectContaining({ to: { type: 'ipv4', value: host.address } }));
  const home = await scan('home-page', siteOn(host), { lane: 'site' });
  const paths = await scan('site-paths', { ...siteOn(host), earlier: home.seen, known: [] }, { lane: 'site' });
  expect([productIn(home), checksIn(paths, 'present'), host.connections]).toEqual([
    ['Gizmo'],
    ['exposed-env-file', 'no-https-redirect'],
    1,
  ]);
  expect(productIn(await scan('home-page', siteOn(host)))).toEqual(['Gizmo']);
  recog = naming('Gadget');
  expect(productIn(await scan('home-page', siteOn(host)))).toEqual(['Gadget']);

  // Six lanes are three on each thread. Each thread alone would need 0.4 s for its three at five a second.
  const homePages = (pace) => () =>
    [1, 2, 3, 4, 5, 6].map(() => scan('home-page', { ...siteOn(host), terms: { ...TERMS, pace } }));
  await secondsFor(homePages('fast'));
  dials.length = 0;
  expect(await secondsFor(homePages('gentle'))).toBeGreaterThan(0.9);
  expect(new Set(dials).size).toBe(2);
  scan.network.capRate(5);
  expect(await secondsFor(homePages('fast'))).toBeGreaterThan(0.9);

  const visitors = [];
  host.tcp(8080, (socket) => visitors.push(socket.resume()));
  const stop = new AbortController();
  const stopped = scan('home-page', siteOn(host, 8080), { stoppedBy: [stop.signal] });
  await vi.waitUntil(() => visitors[0]?.bytesRead, 10_000);
  stop.abort();
  const [report] = await Promise.all([stopped, once(visitors[0], 'close')]);
  expect(report).toMatchObject({ outcome: 'failed', problem: 'The run has ended' });

  dials.length = 0;
  scan.network.block([`${host.address}/32`]);
  const refused = await Promise.all(homePages('fast')());
  expect([new Set(refused.map(({ outcome }) => outcome)), dials, crashes]).toEqual([new Set(['refused']), [], []]);
});

test('a thread that crashes or hangs fails its jobs for another try, and is replaced', async ({ lab }) => {
  const host = lab.host('acme.example').http();
  const { scan, crashes } = onThreads(lab, { patience: 1500 });
  const inLane = (port) => scan('home-page', siteOn(host, port), { lane: 'site' });

  expect(await inLane(1)).toMatchObject({
    outcome: 'failed',
    mayRetry: true,
    problem: expect.stringContaining('Out of order'),
  });
  expect(await inLane(2)).toMatchObject({ outcome: 'failed', mayRetry: true });
  expect(await inLane(80)).toMatchObject({ outcome: 'observed' });
  expect(crashes).toEqual(['Out of order', 'It stopped answering']);
});
