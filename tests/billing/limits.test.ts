import { startWorker } from '@foreshore/worker';
import { expect, test as base } from '../support/fixtures.ts';
import { namesOf, optionsFor, withBilling } from './support.ts';

const names = namesOf(40);
const options = optionsFor(names);
const test = base.extend({ ...withBilling, options });

test('a trial scans 60 assets once while workers race, paying scans the rest, and no limit deletes anything', async ({
  lab,
  product,
  tenant,
  buyer,
  stripe,
}) => {
  for (const name of ['buyer.example', ...names]) lab.host(name);
  const rival = await startWorker(product.runtime, { catalogue: options.catalogue });
  const { rootAssetId } = await buyer.scan().finally(() => rival.stop());

  const inTrial = await buyer.scanned();
  expect(inTrial.size).toBe(60);
  expect([...inTrial].filter((value) => /^\d/.test(value))).toHaveLength(30);
  expect(await buyer.status()).toMatchObject({
    isTrial: true,
    isLimitReached: true,
    trialAssetsLimit: 60,
    billableAssets: 82,
    assetsBeyondLimit: 22,
    hiddenCandidates: 1,
  });
  expect((await buyer.assets('isBeyondLimit=true')).filter(({ value }) => inTrial.has(value))).toEqual([]);
  expect(await tenant.get('/v2/subscription/status')).toMatchObject({ isAddedByAdmin: true, trialAssetsLimit: -1 });

  const [issue] = await buyer.issues();
  const once = { status: 403, body: { error: { message: expect.stringContaining('A trial scans once') } } };
  expect(await buyer.send('POST', '/scans', { rootAssetId })).toMatchObject(once);
  expect(await buyer.send('POST', `/vulnerabilities/${issue.id}/retest`)).toMatchObject(once);
  for (const scanMode of ['disabled', 'active']) await buyer.put(`/assets/${rootAssetId}`, { scanMode });
  expect(await buyer.list('/scans')).toHaveLength(1);
  expect((await buyer.get(`/progress/${rootAssetId}`)).nextScanAt).toBeNull();
  expect(await buyer.assets('isRootCandidate=true')).toEqual([]);

  const { url } = await buyer.post('/charge_stripe', { key: 100 });
  await stripe.notify('checkout.session.completed', stripe.pay(url));
  await buyer.untilIdle();
  expect((await buyer.scanned()).size).toBe(82);
  expect(await buyer.status()).toMatchObject({ isPaid: true, isLimitReached: false, assetsBeyondLimit: 0 });
  expect(await buyer.assets('isRootCandidate=true')).toMatchObject([{ value: 'sister-9z.example' }]);
  expect((await buyer.get(`/progress/${rootAssetId}`)).nextScanAt).not.toBeNull();
  expect((await buyer.get('/stats/by-asset-type?isBillable=true')).at(-1).total).toBe(82);

  const since = new Date();
  await tenant.put(`/operator/plans/${buyer.id}`, { kind: 'admin_added', key: 10, days: 5 });
  await buyer.untilIdle();
  expect(await product.db.issue.count({ where: { lastSeenAt: { gt: since } } })).toBe(10);
  await expect.poll(() => stripe.at(url).subscription.cancel_at_period_end).toBe(true);

  await buyer.wait(6);
  expect(await buyer.status()).toMatchObject({ isAddedByAdmin: true, isSubscriptionExpired: true });
  expect((await buyer.send('POST', '/scans', { rootAssetId })).status).toBe(403);
  const assets = await buyer.assets();
  expect(assets.map(({ access }) => access)).toEqual(Array(82).fill('none'));
  expect(assets.map(({ value }) => value)).toEqual(expect.arrayContaining(names));
  expect(await buyer.issues('status=open')).toHaveLength(82);
});

base('until a provider is set up, everyone is admin-added with no limit', async ({ product, tenant }) => {
  const other = await product.signUp('owner@buyer.example');

  expect(other.account).toMatchObject({ stripe_key: null, proposal: null });
  expect(await other.get('/v2/subscription?page=1&per_page=100&product_id=79')).toMatchObject([
    { price: 0, price_desc: 'Custom', key: null, trial: 0, archived: false, state: { name: 'Active' } },
  ]);
  expect(await other.send('POST', '/charge_stripe', { key: 100 })).toMatchObject({
    status: 409,
    body: { error: { message: 'The operator has not set up payment by card.' } },
  });
  expect((await tenant.get('/operator/plans')).map(({ kind }) => kind)).toEqual(['admin_added', 'admin_added']);
});
