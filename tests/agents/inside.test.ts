import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { raiseAbsences } from '@foreshore/core/locations';
import { expect, latestScan, locationOf, test } from './support.ts';

const HSTS = 'alertId=missing-hsts';
const WITH_HSTS = { headers: { 'Strict-Transport-Security': 'max-age=63072000; includeSubDomains' } };

test('one private address at two sites is two assets, and each agent goes only where it may', async ({
  lab,
  product,
  tenant,
  newSite,
  startAgent,
}) => {
  const [leeds, york] = [await newSite(), await newSite()];
  leeds.host([], '10.0.0.5').banner(22, 'SSH-2.0-OpenSSH_9.9\r\n');
  york.host([], '10.0.0.5').banner(21, '220 Files\r\n');
  const spared = york.host([], '10.0.0.6').banner(21, '220 Files\r\n');

  const first = await tenant.post('/locations', { name: 'Leeds' });
  const second = await tenant.post('/locations', { name: 'York' });
  const added = await tenant.post('/assets', { type: 'ipv4', value: '10.0.0.5' });
  const one = await tenant.put(`/assets/${added.id}`, { locationId: first.id });
  const two = await tenant.post('/assets', { type: 'ipv4', value: '10.0.0.5', locationId: second.id });
  const three = await tenant.post('/assets', { type: 'ipv4', value: '10.0.0.6', locationId: second.id });
  const strangers = await tenant.post('/assets', { type: 'ipv4', value: '203.0.113.77', locationId: second.id });
  expect(one).toMatchObject({ id: added.id, location: { name: 'Leeds', isInside: true } });
  expect([one, two, strangers].map((root) => root.rootVerificationStatus)).toEqual(['verified', 'verified', 'pending']);

  // With no agent the work waits, says so, and is told once.
  await expect.poll(() => latestScan(tenant, one)).toMatchObject({ state: 'running', waitsFor: 'Leeds' });
  expect((await tenant.get(`/coverage/summary?rootAssetID=${one.id}`)).hosts.gaps).toMatchObject([{ cause: 'away' }]);
  await product.db.location.update({ where: { id: first.id }, data: { attendedUntil: new Date(0) } });
  await raiseAbsences(product.runtime);
  await raiseAbsences(product.runtime);
  expect(await product.db.event.count({ where: { action: 'location-away' } })).toBe(1);
  await dispatchEvents(product.runtime, tenant.id);
  expect(JSON.stringify(await product.db.delivery.findMany())).toContain('Leeds');

  startAgent(leeds, first.token);
  startAgent(york, second.token, { AGENT_NETWORKS: '10.0.0.4/31', SCAN_SOURCE_ADDRESSES: '10.0.0.2' });
  const scans = [];
  for (const root of [one, two, three]) scans.push(await tenant.untilScanned((await latestScan(tenant, root)).id));

  const ports = await tenant.assets('assetType=port');
  expect(ports.map(({ value, location }) => `${value} ${location.name}`).toSorted()).toEqual([
    '10.0.0.5:21 York',
    '10.0.0.5:22 Leeds',
  ]);
  expect(scans[1]).toMatchObject({ waitsFor: null, sources: [{ location: 'York', addresses: ['10.0.0.2'] }] });
  expect((await tenant.assets('query=location:leeds')).map(({ value }) => value).toSorted()).toEqual([
    '10.0.0.5',
    '10.0.0.5:22',
  ]);
  expect(spared.connections).toBe(0);
  expect((await tenant.list(`/coverage/gaps?assetID=${three.id}`))[0].reason).toMatch(
    /outside the networks that this agent/,
  );
  expect(lab.dialled.filter(({ address }) => address.startsWith('10.'))).toEqual([]);
  expect(await locationOf(tenant, second)).toMatchObject({ state: 'online', rootsCount: 3, addresses: ['10.0.0.2'] });

  expect((await tenant.send('DELETE', `/locations/${first.id}`)).status).toBe(409);
  expect(await tenant.put(`/assets/${three.id}`, { locationId: null })).toMatchObject({
    access: 'none',
    location: null,
  });
});

test('what is seen from inside neither opens nor closes what is seen from outside', async ({
  lab,
  tenant,
  newSite,
  startAgent,
}) => {
  const office = await newSite();
  lab.host('acme.example').https();
  office.host('acme.example', '10.1.0.5').https(WITH_HSTS);
  office.host('intranet.acme.example', '10.1.0.5');
  const { rootAssetId: id } = await tenant.scan();
  const [outside] = await tenant.issues(HSTS);

  const { id: locationId, token } = await tenant.post('/locations', { name: 'Office' });
  startAgent(office, token);
  await tenant.put(`/assets/${id}`, { locationId });
  await tenant.untilScanned((await latestScan(tenant, { id })).id);

  const names = await tenant.assets('assetType=domain');
  expect(names.map(({ value, location }) => `${value} ${location?.name ?? 'outside'}`).toSorted()).toEqual([
    'acme.example Office',
    'acme.example outside',
    'intranet.acme.example Office',
  ]);
  expect(await tenant.issues(HSTS)).toMatchObject([{ id: outside.id, status: { id: 'open' } }]);
  expect(await tenant.issues(`${HSTS}&rootAssetID=${id}`)).toEqual([]);
  expect(await tenant.issues('alertId=dns-private-address')).toEqual([]);
  expect(names.find(({ location }) => !location)).toMatchObject({ isRoot: true, scanMode: 'disabled' });

  const back = await tenant.put(`/assets/${id}`, { locationId: null });
  expect(back).toMatchObject({ id, location: null, access: 'full' });
  expect(await tenant.issues(`${HSTS}&rootAssetID=${id}`)).toMatchObject([{ id: outside.id, asset: { id } }]);
  expect(await tenant.assets('isRoot=true')).toHaveLength(2);
  expect((await tenant.asset('intranet.acme.example')).location.name).toBe('Office');
});
