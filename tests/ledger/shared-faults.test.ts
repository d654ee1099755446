import { ABSENT, test as base, expect, present } from './support.ts';

const serving = (location) => ({
  state: 'present',
  findings: [{ ...present(location).findings[0], sharedKey: 'sha' }],
});

/** Two names, each with a task that can report the same certificate. */
const test = base.extend({
  names: async ({ product: { db }, ledger }, provide) => {
    const { tenantId, rootAssetId } = ledger.name;
    const shop = await db.asset.create({
      data: { tenantId, rootAssetId, type: 'domain', value: 'shop.acme.example', confirmedAt: new Date() },
    });
    await db.link.create({
      data: { tenantId, fromId: rootAssetId, toId: shop.id, relation: 'hasSubdomain', method: 'dns' },
    });
    await db.asset.updateMany({ data: { access: 'full' } });
    const [onWww, onShop] = [ledger.one.home, await ledger.task(shop, 'home', { address: '192.0.2.2' })];
    await provide({
      onWww,
      onShop,
      bothServe: () =>
        ledger.handAll([
          [onWww, { checks: { leak: serving('www') } }],
          [onShop, { checks: { leak: serving('shop') } }],
        ]),
      statuses: async () =>
        (await db.issue.findMany()).map(({ location, status }) => `${location} ${status}`).toSorted(),
    });
  },
});

test('names that serve one certificate share its issue, which stays open until all are clean', async ({
  ledger,
  names: { onWww, onShop, bothServe, statuses },
}) => {
  await ledger.check(onWww, present('www'));
  await ledger.check(onShop, present('shop'));
  await bothServe();
  expect(await statuses()).toEqual(['shop withdrawn', 'www open']);

  await ledger.check(onWww, ABSENT);
  await ledger.check(onShop, serving('shop'));
  expect(await statuses()).toEqual(['shop withdrawn', 'www open']);
  await ledger.check(onShop, ABSENT);
  expect(await statuses()).toEqual(['shop withdrawn', 'www fixed']);
});

test.for([
  { kind: 'name', value: 'shop.acme.example' },
  { kind: 'address', value: '192.0.2.2' },
])('an excluded $kind does not keep the issue open', async (exclusion, { tenant, ledger, names }) => {
  await names.bothServe();
  await tenant.post('/exclusions', exclusion);
  expect(await names.statuses()).toEqual(['www open']);
  await ledger.check(names.onWww, ABSENT);
  expect(await names.statuses()).toEqual(['www fixed']);
});

test('an issue that was wrongly called fixed is opened again by any of its names', async ({ ledger, names }) => {
  await names.bothServe();
  await ledger.change({ status: 'fixed' });
  await ledger.check(names.onShop, serving('shop'));
  expect(await names.statuses()).toEqual(['www open']);
});

test.for(['accepted', 'fp'])('an issue that is %s takes over none that is open', async (status, { ledger, names }) => {
  await ledger.check(names.onWww, present('www'));
  await ledger.change({ status });
  await ledger.check(names.onShop, present('shop'));
  for (const _ of ['before they have the key', 'after']) {
    await names.bothServe();
    expect(await names.statuses()).toEqual(['shop open', `www ${status}`]);
  }
});
