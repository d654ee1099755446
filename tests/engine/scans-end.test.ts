import { CouldNotCheck } from '../../packages/scanner/src/probe.ts';
import { link } from '../../packages/shared/src/scanning/facts.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { startProduct } from '../support/product.ts';
import { hasRedis, startRedis } from '../support/redis.ts';
import { catalogueWith, checkOn, gate, probe } from './support.ts';

const NAMES = ['a.acme.example', 'b.acme.example'];

const test = base.extend({
  async start({ lab }, provide) {
    const products = [];
    lab.host(['acme.example', ...NAMES]);
    await provide(async (options) => {
      const product = await startProduct(lab, { ...options, settings: { LOG_LEVEL: 'silent', ...options.settings } });
      products.push(product);
      return { product, tenant: await product.signUp('owner@acme.example') };
    });
    for (const product of products) await product.stop();
  },
});

test('a probe that waits for another starts when that one has ended on the same subject', async ({ start }) => {
  const steps = [];
  const other = gate();
  const onAddress = (id, parts) =>
    probe(id, { accepts: ['ipv4'], mode: 'active', targets: ['slow', 'quick'], concurrency: 2, ...parts });
  const first = onAddress('first', {
    async observe({ target }) {
      if (target === 'slow') await other.opened;
      steps.push(`first ${target}`);
    },
  });
  const second = onAddress('second', {
    waitsFor: first,
    observe: async ({ target }) => steps.push(`second ${target}`),
  });
  const { tenant } = await start({ catalogue: catalogueWith([], [second, first]) });

  const scanned = tenant.scan();
  await expect.poll(() => steps, { timeout: 30_000 }).toContain('second quick');
  other.open();
  await scanned;

  expect(steps).toEqual(['first quick', 'second quick', 'first slow', 'second slow']);
});

test('a scan ends whatever its probes do, and says what it could not check', async ({ start }) => {
  const calls = { throws: 0, hangs: 0, quota: 0, flaky: 0 };
  const onRoot = (id, observe, parts = {}) =>
    probe(id, { when: ({ asset }) => asset.isRoot, observe: () => observe(++calls[id]), ...parts });
  const probes = [
    onRoot('throws', () => Promise.reject(new Error('broken\0'))),
    onRoot('hangs', () => new Promise(() => {}), { timeout: 20 }),
    onRoot('quota', () => Promise.reject(new CouldNotCheck('over quota'))),
    onRoot('flaky', (call) => (call < 3 ? Promise.reject(new Error('later')) : Promise.resolve('a\0b'))),
    probe('unstorable', {
      when: ({ asset }) => asset.isRoot,
      observe: () => Promise.resolve(null),
      interpret: () => [link('listensOn', { type: 'email', value: 'no@acme.example' }, 'dns')],
    }),
    probe('loops', {
      observe: () => Promise.resolve(['acme.example', ...NAMES]),
      interpret: (names) => names.map((value) => link('linksTo', { type: 'domain', value }, 'web_crawling')),
    }),
  ];
  const { product, tenant } = await start({ catalogue: catalogueWith(NAMES, probes) });

  const { progress } = await tenant.scan();

  expect(calls).toEqual({ throws: 3, hangs: 3, quota: 1, flaky: 3 });
  expect(progress).toMatchObject({ total: 12, settled: 12, unchecked: 4 });
  const failed = await product.db.task.findMany({ where: { outcome: 'failed' } });
  expect(Object.fromEntries(failed.map((task) => [task.probe, task.problem]))).toEqual({
    throws: 'broken\\x00',
    hangs: 'It did not finish in 0.02 s',
    quota: 'over quota',
    unstorable: 'The result could not be stored',
  });
});

test('only an observation begun after a scan started settles it', async ({ start }) => {
  const { open, opened } = gate();
  let calls = 0;
  const slow = probe('slow', { when: ({ asset }) => asset.isRoot, observe: () => (calls++, opened) });
  const { tenant } = await start({ catalogue: catalogueWith([], [slow]) });

  const first = await tenant.startScan();
  await expect.poll(() => calls).toBe(1);
  const second = await tenant.startScan();
  await expect.poll(async () => (await tenant.get(`/scans/${second.id}`)).state).toBe('running');
  open();

  await tenant.untilScanned(first.id);
  await tenant.untilScanned(second.id);
  expect(calls).toBe(2);
});

test('a slow probe delays only its own results', async ({ start }) => {
  const { open, opened } = gate();
  const quick = probe('quick', { observe: () => Promise.resolve(true) });
  const { tenant } = await start({
    catalogue: catalogueWith(NAMES, [probe('slow', { observe: () => opened }), quick], [checkOn(quick)]),
  });

  const scan = await tenant.startScan();

  await expect.poll(async () => (await tenant.issues()).length).toBe(3);
  expect((await tenant.get(`/scans/${scan.id}`)).state).toBe('running');
  open();
  await tenant.untilScanned(scan.id);
});

test('a worker that stops hands its work to the next, at no cost in attempts', async ({ start }) => {
  const { open, opened } = gate();
  let calls = 0;
  const slow = probe('slow', { when: ({ asset }) => asset.isRoot, observe: () => (calls++, opened.then(() => true)) });
  const { product, tenant } = await start({ catalogue: catalogueWith([], [slow], [checkOn(slow)]) });
  const scan = await tenant.startScan();

  for (let restart = 1; restart <= 3; restart++) {
    await expect.poll(() => calls).toBe(restart);
    await product.stopWorker();
    await product.startWorker();
  }
  open();

  expect((await tenant.untilScanned(scan.id)).progress.unchecked).toBe(0);
  expect(await tenant.issues()).toHaveLength(1);
});

test('turning a root off cancels its scan', async ({ start }) => {
  const { tenant } = await start({ catalogue: catalogueWith([], [probe('slow', { observe: () => gate().opened })]) });
  const scan = await tenant.startScan();
  await tenant.put(`/assets/${scan.rootAssetId}`, { scanMode: 'disabled' });
  expect((await tenant.get(`/scans/${scan.id}`)).state).toBe('cancelled');
});

test('tenants take turns on an address that they share', async ({ start }) => {
  let inside = 0;
  const crowds = [];
  const visit = probe('visit', {
    accepts: ['ipv4'],
    mode: 'active',
    async observe() {
      crowds.push(++inside);
      await new Promise((resolve) => setTimeout(resolve, 700));
      inside--;
    },
  });
  const { product, tenant } = await start({ catalogue: catalogueWith([], [visit]) });
  const other = await product.signUp('owner@a.acme.example');
  await product.db.tenant.updateMany({ data: { approvedAt: new Date(), mayScanAllowedNetworks: true } });
  await Promise.all([tenant.verify('acme.example'), other.verify('a.acme.example')]);

  await Promise.all([tenant.scan(), other.scan()]);

  expect(crowds).toEqual([1, 1]);
});

test('a large scan leaves room for a small one', async ({ lab, start }) => {
  const { open, opened } = gate();
  const names = Array.from({ length: 30 }, (_, index) => `host-${index}.acme.example`);
  let held = 0;
  const visit = probe('visit', {
    accepts: ['ipv4'],
    mode: 'active',
    observe: (_, { root }) => (root.value === 'acme.example' ? (held++, opened) : Promise.resolve()),
  });
  const { product, tenant } = await start({
    settings: { SCAN_CONCURRENCY: '16' },
    catalogue: catalogueWith(names, [visit]),
  });
  for (const name of [...names, 'small.example']) lab.host(name);
  const other = await product.signUp('owner@small.example');
  await product.db.tenant.updateMany({ data: { approvedAt: new Date(), mayScanAllowedNetworks: true } });
  await other.verify('small.example');

  const large = await tenant.startScan();
  await expect.poll(() => held).toBeGreaterThanOrEqual(12);
  expect(await other.scan()).toMatchObject({ state: 'completed' });
  expect(held).toBe(12);

  open();
  await tenant.untilScanned(large.id);
  expect(held).toBe(31);
});

test('a large scan that never pauses makes way for another', async ({ lab, start }) => {
  const [first, second] = [
    [30, 'acme'],
    [12, 'other'],
  ].map(([length, label]) => Array.from({ length }, (_, index) => `host-${index}.${label}.example`));
  const endless = probe('endless', {
    accepts: ['ipv4'],
    mode: 'active',
    observe: () => new Promise((resolve) => setTimeout(resolve, 1500)),
    targets: Array.from({ length: 60 }, (_, index) => String(index)),
    concurrency: 1,
  });
  const { product, tenant } = await start({
    settings: { SCAN_CONCURRENCY: '40' },
    timing: { slice: 200 },
    catalogue: catalogueWith([...first, ...second], [endless]),
  });
  const hosts = second.map((name) => lab.host(name).address);
  for (const name of first) lab.host(name);
  const other = await product.signUp('owner@other.example');
  await product.db.tenant.updateMany({ data: { approvedAt: new Date(), mayScanAllowedNetworks: true } });
  await other.verify('other.example');

  await tenant.startScan();
  await expect
    .poll(() => product.db.lane.count({ where: { holder: { not: null }, id: { not: { contains: '@' } } } }))
    .toBe(30);
  await other.startScan();

  await expect.poll(() => product.db.visit.count({ where: { address: { in: hosts } } })).toBeGreaterThanOrEqual(12);
});

// CI installs Redis, so there it always runs.
test.runIf(hasRedis || process.env.CI)(
  'on Redis, a scan survives its restarting empty',
  async ({ start, onTestFinished }) => {
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const { open, opened } = gate();
    const first = probe('first', { observe: () => opened });
    const second = probe('second', { after: { probe: first }, observe: () => Promise.resolve(true) });
    const { product, tenant } = await start({
      settings: { REDIS_URL: redis.url },
      catalogue: catalogueWith(NAMES, [first, second], [checkOn(second)]),
    });

    const scan = await tenant.startScan();
    await expect.poll(() => tenant.values('domain')).toHaveLength(3);
    await redis.restart();
    open();

    await tenant.untilScanned(scan.id);
    expect(await tenant.issues()).toHaveLength(3);
    expect(await product.db.$queryRaw`SELECT FROM bullmq.event LIMIT 1`).toEqual([]);
  },
);

test('a probe whose read breaks the transaction fails alone', async ({ start }) => {
  const divide = probe('divide', {
    recall: (db, { asset }) => db.$queryRaw`SELECT 1 / ${asset.value === NAMES[0] ? 0 : 1}::int AS quotient`,
    observe: (_, { known }) => Promise.resolve(known[0].quotient === 1),
  });
  const { tenant } = await start({ catalogue: catalogueWith(NAMES, [divide], [checkOn(divide)]) });

  expect(await tenant.scan()).toMatchObject({ state: 'completed' });
  expect((await tenant.issues()).map(({ asset }) => asset.value).toSorted()).toEqual(['acme.example', NAMES[1]]);
});
