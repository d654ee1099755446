import { lockInventory } from '@foreshore/db';
import { reassessAll } from '@foreshore/ledger/graph';
import { gone, inapplicable, link, metadata, missed } from '@foreshore/shared/scanning/facts';
import { days } from '@foreshore/shared/time';
import { checks } from '../../packages/scanner/src/checks/index.ts';
import { conclude } from '../../packages/scanner/src/conclude.ts';
import { daysAgo } from '../issues/support.ts';
import { ABSENT, expect, moment, present, test, unknown } from './support.ts';

const CLEAN = 'The check ran again and found nothing.';
const [ONE, TWO] = ['192.0.2.1:443', '192.0.2.2:443'];

test('a fault is one issue however often it is seen, closes when clean, and reopens', async ({ tenant, ledger }) => {
  const { one, check } = ledger;
  const issueChanges = async (query) => (await tenant.get(`/changes/summary?${query}`)).issue;
  const openAt = async (at) =>
    (await tenant.list(`/vulnerabilities-open-at?at=${at}`)).map(({ targets }) => targets[0]);
  for (let scans = 0; scans < 3; scans++) await check(one.files, present('/a', '/b'));
  await ledger.hand(one.files, { checks: {} });
  expect(await tenant.issues('status=open')).toHaveLength(2);

  const beforeRepair = await moment();
  await check(one.files, present('/b'));
  expect(await tenant.issues('status=fixed')).toMatchObject([{ targets: ['/a'] }]);
  expect(await issueChanges(`start=${beforeRepair}`)).toEqual({ appeared: 0, gone: 1, changed: 0 });
  expect(await issueChanges(`end=${beforeRepair}`)).toEqual({ appeared: 2, gone: 0, changed: 0 });

  const afterRepair = await moment();
  const [{ id }] = await tenant.issues('status=fixed');
  await check(one.files, present('/a', '/b'));
  const history = await tenant.list(`/vulnerabilities/${id}/history`);
  expect(history.map(({ text }) => text)).toEqual(['Found again', `Closed. ${CLEAN}`, 'Found']);
  expect((await openAt(beforeRepair)).toSorted()).toEqual(['/a', '/b']);
  expect(await openAt(afterRepair)).toEqual(['/b']);
  expect(await openAt(beforeRepair - 3600)).toEqual([]);
});

test('an issue at two addresses stays open until both are clean, and says which still has it', async ({ ledger }) => {
  const { one, two, check } = ledger;
  await ledger.handAll([one, two].map(({ files }) => [files, { checks: { leak: present() } }]));

  await check(two.files, ABSENT);
  expect(await ledger.places()).toEqual([
    [ONE, 'present', null],
    [TWO, 'absent', CLEAN],
  ]);
  await ledger.hand(two.files, { outcome: 'failed', problem: 'It timed out' });
  expect(await ledger.issue()).toMatchObject({ status: { id: 'open' }, isUnreachable: false });

  await check(one.files, ABSENT);
  expect(await ledger.issue()).toMatchObject({ status: { id: 'fixed' }, closedReason: CLEAN });
  expect(await ledger.history()).toEqual(['Found', `Closed. ${CLEAN}`]);
});

test.for([
  ['a check that cannot tell', 'files', { checks: { leak: unknown('Why') } }],
  ['a probe that fails', 'files', { outcome: 'failed', problem: 'Why' }],
  ['a probe that is not allowed', 'files', { outcome: 'refused', problem: 'Why' }],
  ['a failure of the probe that it follows', 'home', { outcome: 'failed', problem: 'Why' }],
  ['a firewall', 'files', { isBlocked: true, problem: 'Why', checks: { leak: ABSENT } }],
  ['a firewall on the home page', 'home', { isBlocked: true, problem: 'Why' }],
])('%s opens and closes nothing, and the issue says why', async ([, probe, report], { tenant, ledger }) => {
  const { one, check } = ledger;
  await check(one.files, present());

  await ledger.hand(one[probe], report);
  expect(await ledger.places()).toEqual([[ONE, 'unknown', 'Why']]);
  expect(await tenant.issues('status=open&isUnreachable=true')).toMatchObject([{ isUnreachable: true }]);
  expect(await tenant.issues('isUnreachable=false')).toEqual([]);

  await check(one.files, ABSENT);
  await ledger.hand(one[probe], report);
  expect(await ledger.history()).toEqual(['Found', `Closed. ${CLEAN}`]);
});

test('an issue that returns within 30 days keeps its due date, and later gets a new one', async ({
  product,
  tenant,
  ledger,
}) => {
  const { one, check } = ledger;
  await check(one.files, present());
  await product.db.issue.updateMany({ data: { openedAt: daysAgo(100) } });
  await tenant.call('PATCH', '/policy', { dueDaysHigh: 10 });
  const { dueAt } = await ledger.issue();
  async function returnAfter(dayCount) {
    await ledger.hand(one.home, { outcome: 'closed' });
    expect((await ledger.issue()).closedReason).toBe('The port no longer accepts connections.');
    await product.db.issue.updateMany({ data: { closedAt: daysAgo(dayCount) } });
    await check(one.files, present());
    return ledger.issue();
  }

  expect(await returnAfter(29)).toMatchObject({ dueAt, isOverdue: true, closedAt: null, closedReason: null });
  const later = await returnAfter(31);
  expect(Math.round((Date.parse(later.dueAt) - Date.now()) / days(1))).toBe(10);
});

test('what was on a port or an address that has gone closes, with the reason', async ({ ledger }) => {
  const { one, two, name, check } = ledger;
  await check(one.files, present());
  await check(two.files, present());

  await ledger.hand(one.sweep, { facts: [missed('listensOn', one.port)] });
  expect((await ledger.places())[0]).toEqual([ONE, 'present', null]);
  await ledger.hand(one.sweep, { facts: [gone('listensOn', one.port)] });
  await ledger.hand(await ledger.task(name, 'dns'), {
    facts: [gone('resolvesTo', { type: 'ipv4', value: '192.0.2.2' })],
  });

  expect(await ledger.places()).toEqual([
    [ONE, 'absent', 'It is no longer exposed.'],
    [TWO, 'absent', 'The name no longer points to that address.'],
  ]);
  expect((await ledger.issue()).closedReason).toBe('The name no longer points to that address.');
});

test('a port that stops speaking TLS loses its certificate, and the issues of that', async ({ product, ledger }) => {
  const { one } = ledger;
  const certificate = { type: 'ssl', value: 'ab'.repeat(32) };
  const reason = 'The port no longer speaks TLS.';
  await ledger.hand(one.service, { facts: [metadata('sslConnection', {})] });
  await ledger.hand(one.files, { checks: { leak: present() }, facts: [link('presents', certificate, 'ssl')] });
  const isExposed = async () => (await product.db.asset.findFirstOrThrow({ where: certificate })).isExposed;
  expect(await isExposed()).toBe(true);

  await ledger.hand(one.service, { facts: [inapplicable({ probes: ['files'], metadata: ['sslConnection'], reason })] });

  expect(await ledger.issue()).toMatchObject({ status: { id: 'fixed' }, closedReason: reason });
  expect(await isExposed()).toBe(false);
  expect(await product.db.assetMetadata.count({ where: { kind: 'sslConnection' } })).toBe(0);
});

test('a site that was checked by name alone is the same place once its address may be scanned', async ({ ledger }) => {
  const { one, name, check } = ledger;
  const byName = await ledger.task(name, 'files', { address: '192.0.2.1', target: '443', site: one.files.site });
  await check(byName, present());
  await check(one.files, present());
  expect(await ledger.places()).toEqual([[ONE, 'present', null]]);

  await check(one.files, ABSENT);
  expect(await ledger.status()).toBe('fixed');
});

test('an issue that a worse one stands for is withdrawn, and is no fix', async ({ ledger }) => {
  const exposed = checks.find(({ id }) => id === 'database-exposed');
  const repertoire = { probes: [], interpreters: [], checks: [exposed] };
  const look = async (isOpen) => {
    const seen = { ...exposed.samples.hit[0].seen, access: { isOpen, proof: 'It answered.' } };
    const report = await conclude(repertoire, { probe: { id: exposed.reads.id }, seen, subject: {}, scope: {} });
    await ledger.hand(ledger.one.service, { checks: report.checks });
    return ledger.status(exposed.id);
  };
  await ledger.define(exposed.id);
  expect([await look(false), await look(true), await look(false)]).toEqual(['open', 'withdrawn', 'open']);
});

test.for([
  ['name is a false positive', (tenant, name) => tenant.post(`/assets/${name.id}/set-false-positive`)],
  ['address is excluded', (tenant) => tenant.post('/exclusions', { kind: 'address', value: '192.0.2.1' })],
])(
  'a certificate whose only %s counts again when another name presents it',
  async ([, setAside], { product, tenant, ledger }) => {
    const presenting = { facts: [link('presents', { type: 'ssl', value: 'c0ffee' }, 'ssl')] };
    const counts = async () => {
      const { isFalsePositive, isExcluded } = await product.db.asset.findFirstOrThrow({
        where: { tenantId: tenant.id, value: 'c0ffee' },
      });
      return !isFalsePositive && !isExcluded;
    };
    const { tenantId, rootAssetId } = ledger.name;
    const other = await product.db.asset.create({
      data: { tenantId, rootAssetId, type: 'domain', value: 'shop.acme.example', confirmedAt: new Date() },
    });
    await product.db.link.create({
      data: { tenantId, fromId: rootAssetId, toId: other.id, relation: 'hasSubdomain', method: 'dns' },
    });
    await ledger.hand(ledger.one.home, presenting);
    await ledger.inTenant(async (db) => reassessAll(await lockInventory(db)));
    await setAside(tenant, ledger.name);
    await expect.poll(counts).toBe(false);

    await ledger.hand(await ledger.task(other, 'home', { address: '192.0.2.2' }), presenting);
    expect(await counts()).toBe(true);
  },
);
