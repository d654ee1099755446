import { pruneRecords, pruneScanHistory } from '@foreshore/core/operator/retention';
import { recordUsage } from '@foreshore/core/providers/usage';
import { monthOf, monthStart } from '@foreshore/shared/periods';
import { days } from '@foreshore/shared/time';
import { expect, test } from '../issues/world.ts';
import { fetchAs, generated, regenerated } from './support.ts';

test('an attestation tells of every scan and gap for 13 months, though the root is removed', async ({
  product,
  tenant,
  world,
}) => {
  const { db } = product;
  const { address } = world.host;
  await db.customerRecord.create({
    data: { tenantId: tenant.id, authorisedBy: 'Anna Example', contractReference: 'C-7' },
  });
  const { rootAssetId } = await tenant.scan();
  await tenant.scan();
  await db.$executeRaw`UPDATE scan_records SET ended_at = ended_at - interval '200 days'`;
  await db.$executeRaw`UPDATE host_records SET since = since - interval '200 days'`;
  expect(await db.hostRecord.count()).toBe(3);
  world.unplug();
  await tenant.scan();
  await product.stopWorker();
  const unfinished = await tenant.post('/scans', { rootAssetId, ports: 'all' });
  await db.scan.update({ where: { id: unfinished.id }, data: { state: 'running', startedAt: new Date() } });
  await db.scanSource.create({
    data: { tenantId: tenant.id, scanId: unfinished.id, location: 'Frankfurt', address: '198.51.100.7' },
  });
  await tenant.call('DELETE', `/assets/${rootAssetId}`);
  await product.startWorker();
  await expect.poll(() => db.asset.count()).toBe(0);
  await pruneScanHistory(db);
  await pruneRecords(db);

  const { id, text } = await generated(
    { product, tenant },
    'attestation',
    { filter: { rootAssetId: [rootAssetId] } },
    'attestation',
  );
  expect(text).toMatch(
    /3 scans of 1 root asset completed.*2 long pauses.*1 scan that failed or was cancelled; 3 hosts not/,
  );
  expect(text).toMatch(/Authorised by Anna Example Contract C-7.*2 of 3 Could not check.*The host did not answer/);
  expect(text).toContain('All 65,535 198.51.100.7 Cancelled');
  expect(await tenant.list(`/reports/${id}/scans`)).toMatchObject([
    { state: 'cancelled', portCount: 65_535, locations: ['Frankfurt'], sourceAddresses: ['198.51.100.7'] },
    { state: 'completed', root: 'acme.example', hosts: 3, hostsChecked: 0, locations: [] },
    { hostsChecked: 3, authorisation: { authorisedBy: 'Anna Example' } },
    { hostsChecked: 3 },
  ]);
  const csv = await (await fetchAs({ product, tenant }, `/reports/${id}/hosts`, 'text/csv')).text();
  expect(csv).toContain(`${address},acme.example; www.acme.example,acme.example,80,,,2,`);
  expect(csv).toMatch(new RegExp(`${address},.*,failed,.*did not answer,1,`));

  const narrowed = await tenant.send('PATCH', `/reports/${id}`, { params: { filter: { isKev: true } } });
  expect(narrowed.status).toBe(422);
  await tenant.call('PATCH', `/reports/${id}`, { params: { period: '2020-Q1' } });
  expect((await regenerated({ product, tenant }, id)).text).toMatch(/no longer kept.*No completed scan is on record/);

  await db.$executeRaw`UPDATE scan_records SET ended_at = ended_at - interval '300 days'`;
  await pruneRecords(db);
  expect(await db.scanRecord.count()).toBe(2);
});

test('usage leaves out names that do not resolve, and a month that has ended never changes', async ({
  product,
  tenant,
  world,
}) => {
  const { db } = product;
  const other = await product.signUp('owner@rival.example');
  const { rootAssetId } = await tenant.scan();
  const mailOnly = { tenantId: tenant.id, rootAssetId, type: 'domain', value: 'mail-only.acme.example' };
  await db.asset.create({ data: { ...mailOnly, access: 'full', ceiling: 'full' } });
  const usageOf = (caller, query = '') => caller.list(`/portfolio/usage?${query}`);
  expect(await usageOf(tenant, 'orderBy=-peak')).toMatchObject([
    { peak: 3, names: 2, addresses: 1, isFinal: false },
    { peak: 0 },
  ]);

  const first = monthStart(new Date(), -1);
  await recordUsage(db, first);
  await db.asset.updateMany({ where: { value: world.host.address }, data: { isExcluded: true } });
  await recordUsage(db, first);
  await recordUsage(db, new Date(first.getTime() + days(1)));
  const lastMonth = `month=${monthOf(first)}&orderBy=-peak`;
  const frozen = await usageOf(tenant, lastMonth);
  expect(frozen).toMatchObject([
    { peak: 3, peakDay: `${monthOf(first)}-01`, average: 2.5, days: 2, isFinal: true },
    { id: other.id },
  ]);
  expect(await usageOf(other, lastMonth)).toEqual([frozen[1]]);

  await db.tenant.update({ where: { id: tenant.id }, data: { name: 'Renamed' } });
  await db.tenant.delete({ where: { id: other.id } });
  await recordUsage(db);
  expect(await usageOf(tenant, lastMonth)).toEqual(frozen);
  expect(await usageOf(tenant)).toMatchObject([{ name: 'Renamed', peak: 2 }]);
  const csv = await (await fetchAs({ product, tenant }, `/portfolio/usage?${lastMonth}`, 'text/csv')).text();
  expect(csv).toContain(`${monthOf(first)},${frozen[0].name},,,3,2.5,2,`);
  expect((await tenant.send('GET', '/portfolio/usage?month=2099-01')).status).toBe(422);
});
