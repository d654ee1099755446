import { addExclusion } from '@foreshore/core/inventory/exclusions';
import { sql } from '@foreshore/db';
import { advanceScans } from '../../packages/ledger/src/schedule/scans/advance.ts';
import { catalogueWith, probe } from '../engine/support.ts';
import { approve, draw } from '../inventory/scene.ts';
import { test as base, expect } from '../support/fixtures.ts';

const namesOf = (label, length) => Array.from({ length }, (_, index) => `${label}-${index}.acme.example`);

let isBroken = false;
const breakable = probe('breakable', {
  when() {
    if (isBroken) throw new Error('A fault in planning');
    return false;
  },
});
const catalogue = catalogueWith(['live.acme.example', 'old.acme.example', ...namesOf('dead', 30)], [breakable]);
const test = base.extend({ options: { catalogue } });

/** A root with this many names, and no worker to scan them. */
async function plant(product, tenant, count) {
  await product.stopWorker();
  const root = await tenant.asset('acme.example');
  await approve(tenant, [root.id]);
  await tenant.put(`/assets/${root.id}`, { scanMode: 'active' });
  await draw(
    product,
    tenant,
    namesOf('host', count).map((name) => `acme.example hasSubdomain ${name}`),
  );
  return root;
}

/** A handle on which `method` is replaced. */
const withOwn = (db, method, own) => new Proxy(db, { get: (_, key) => (key === method ? own : db[key]) });

/** How many rows the nodes of a plan gave or threw away. */
const rowsHandled = (node) =>
  node['Actual Loops'] *
    (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0) + (node['Rows Removed by Join Filter'] ?? 0)) +
  (node.Plans ?? []).reduce((sum, child) => sum + rowsHandled(child), 0);

test('starting a scan handles a few rows for each name, the second time too', async ({ product, tenant }) => {
  const NAMES = 2000;
  const root = await plant(product, tenant, NAMES);
  const { database } = product.runtime;

  for (const round of ['first', 'second']) {
    let handled = 0;
    const explaining = (db) =>
      withOwn(db, '$executeRaw', async (...query) => {
        if (!sql(...query).text.includes('INSERT INTO tasks')) return db.$executeRaw(...query);
        const [row] = await db.$queryRaw`EXPLAIN (ANALYZE, TIMING false, FORMAT JSON) ${sql(...query)}`;
        handled += rowsHandled(row['QUERY PLAN'][0].Plan);
      });
    const scan = await tenant.post('/scans', { rootAssetId: root.id });
    await advanceScans(
      { inTenant: (id, work) => database.inTenant(id, (db) => work(explaining(db))) },
      tenant.id,
      catalogue.probes,
    );

    expect((await tenant.get(`/scans/${scan.id}`)).progress.total, round).toBe(NAMES + 2);
    expect(handled, round).toBeGreaterThan(NAMES);
    expect(handled, round).toBeLessThan(15 * NAMES);
    await tenant.post(`/scans/${scan.id}/cancel`);
    await product.db.$executeRaw`ANALYZE`;
  }
});

test('a scan finds its items by their task, though the table was empty when it was analysed', async ({
  product,
  tenant,
}) => {
  await plant(product, tenant, 1);
  await product.db.$transaction([
    product.db.$executeRaw`SET LOCAL session_replication_role = replica`,
    product.db.$executeRaw`
      INSERT INTO scan_items (tenant_id, scan_id, task_id)
      SELECT ${tenant.id}::uuid, ${tenant.id}::uuid, gen_random_uuid() FROM generate_series(1, 100000)`,
    product.db.$executeRaw`DELETE FROM scan_items`,
  ]);
  await product.db.$executeRaw`ANALYZE scan_items`;

  let plan = '';
  const explaining = (db) =>
    withOwn(db, '$executeRaw', async (...query) => {
      if (sql(...query).text.includes('INSERT INTO scan_items'))
        plan = JSON.stringify(await db.$queryRaw`EXPLAIN ${sql(...query)}`);
      return db.$executeRaw(...query);
    });
  const inTenant = (id, work) => product.runtime.database.inTenant(id, (db) => work(explaining(db)));
  await advanceScans({ inTenant }, tenant.id, catalogue.probes);

  expect(plan).toMatch(/Index Cond: [^"]*task_id = t\.id/);
});

test('adding an exclusion reads only the assets that it bears on', async ({ product, tenant }) => {
  await plant(product, tenant, 300);
  let rows = 0;
  const counting = (db) =>
    withOwn(db, '$queryRaw', async (...query) => {
      const found = await db.$queryRaw(...query);
      rows += found.length;
      return found;
    });
  await product.runtime.database.inTenant(tenant.id, (db) =>
    addExclusion(counting(db), { kind: 'subtree', value: 'host-7.acme.example' }),
  );

  expect(await product.db.asset.findMany({ where: { isExcluded: true } })).toMatchObject([
    { value: 'host-7.acme.example' },
  ]);
  expect(rows).toBeLessThan(20);
});

test('a name that never resolved is not kept, unless a record points at it', async ({ lab, product, tenant }) => {
  lab.host('live.acme.example');
  lab.zone('old.acme.example', { CNAME: 'missing.acme.example' });
  const stored = async () =>
    (await product.db.asset.findMany({ where: { type: 'domain' }, orderBy: { value: 'asc' } })).map(
      ({ value }) => value,
    );

  const [first, second] = [await tenant.scan(), await tenant.scan()];

  expect(await stored()).toEqual(['acme.example', 'live.acme.example', 'missing.acme.example', 'old.acme.example']);
  expect(first.progress.total).toBeGreaterThan(30);
  expect(second.progress).toEqual(first.progress);
  expect(await product.db.event.count({ where: { action: 'asset-changed' } })).toBe(0);
});

test('a scan that cannot start fails with a reason, and the next one runs', async ({ tenant, onTestFinished }) => {
  onTestFinished(() => void (isBroken = false));
  isBroken = true;
  const { id, rootAssetId } = await tenant.startScan();
  const note = async () => (await tenant.get('/progress')).find(({ assetId }) => assetId === rootAssetId).note;

  await expect
    .poll(() => tenant.get(`/scans/${id}`))
    .toMatchObject({ state: 'failed', problem: expect.stringContaining('could not start') });
  expect(await note()).toContain('The latest scan did not run');

  isBroken = false;
  expect(await tenant.scan()).toMatchObject({ state: 'completed', problem: null });
  expect(await note()).not.toContain('did not run');
});
