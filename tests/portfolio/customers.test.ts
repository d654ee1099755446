import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { purgeDueCustomers, reviewContracts } from '@foreshore/core/providers/customers';
import { ago, dayOf, days, fromNow } from '@foreshore/shared/time';
import PostalMime from 'postal-mime';
import { faults, test } from '../notifications/support.ts';
import { client, PASSWORD } from '../support/client.ts';
import { expect } from '../support/fixtures.ts';
import { linkIn } from '../support/mail.ts';
import { hire, inTenant, joinCustomer } from './support.ts';

async function upload(product, { account }, body, query = '') {
  const headers = { Authorization: `Bearer ${account.api_key}`, 'Content-Type': 'text/csv' };
  const url = `${product.url}/api/portfolio/customers/import?${query}`;
  return (await (await fetch(url, { method: 'POST', headers, body })).json()).data;
}

async function mailsAbout({ runtime }, subject) {
  const folder = join(runtime.settings.DATA_DIR, 'mail');
  const mails = await Promise.all(
    readdirSync(folder).map((name) => PostalMime.parse(readFileSync(join(folder, name)))),
  );
  return mails.filter((mail) => subject.test(mail.subject));
}
const recipientsOf = (mails) => mails.map(({ to }) => to[0].address).toSorted();

test('60 customers come from one sheet, with their tiers, contacts, schedules and authority', async ({
  product,
  tenant,
}) => {
  await product.stopWorker();
  await tenant.post('/portfolio/tiers', { name: 'Gold', reports: [{ every: 'month', toContacts: true }] });
  const rows = Array.from(
    { length: 60 },
    (_, n) =>
      `Client ${n},c${n}.example,${n < 3 ? 'gold' : ''},Ann <ann@c${n}.example>,CRM-${n},Ann ${n},K-${n},31/12/2099,,,x`,
  );
  const sheet = [
    'Customer,Domains,Service tier,Contacts,CRM ID,Authorised by,Contract ref,End date,Report schedule,Scan schedule,Notes',
    ...rows,
    'Client 0,second.example,,bo@c0.example,,Bo,K-0b,,Quarterly,weekly,',
    'Client 1,third.example,Silver',
    'Stray,stray.example,,,CRM-2',
  ].join('\n');

  const counts = { customersAdded: 60, rootsAdded: 61, rootsApproved: 61, unusedColumns: ['Notes'] };
  const preview = await upload(product, tenant, sheet, 'approve=true&dryRun=true');
  expect(preview).toMatchObject(counts);
  expect(preview.rows.flatMap(({ problem }) => problem ?? [])).toEqual([
    'There is no tier named Silver. The tiers are Gold.',
    'Another customer has the id CRM-2.',
  ]);
  expect(await upload(product, tenant, sheet, 'approve=true')).toMatchObject(counts);

  const [{ id }] = await tenant.list('/portfolio/customers?externalId=CRM-0');
  expect(await tenant.get(`/portfolio/customers/${id}`)).toMatchObject({
    tier: { name: 'Gold' },
    contacts: [{ name: 'Ann', email: 'ann@c0.example' }, { email: 'bo@c0.example' }],
    endDate: '2099-12-31',
  });
  const first = inTenant(product, tenant, id);
  expect(await first.list('/reports')).toMatchObject([{ schedule: { every: 'quarter', toContacts: true } }]);
  expect((await first.get('/policy')).effective.rescanDays).toBe(7);
  const roots = await tenant.list(`/operator/roots?tenantID=${id}&orderBy=value`);
  expect(roots.map(({ approval }) => `${approval.authorisedBy} ${approval.contractReference}`)).toEqual([
    'Ann 0 K-0',
    'Bo K-0b',
  ]);

  await tenant.post('/operator/roots/revoke', { ids: [roots[0].id] });
  const head = sheet.split('\n').toSpliced(4, 57).join('\n');
  expect(await upload(product, tenant, head, 'approve=true'), 'a withdrawn approval stays withdrawn').toMatchObject({
    customersAdded: 0,
    customersUpdated: 0,
    rootsAdded: 0,
    rootsApproved: 0,
  });
});

test("approval in bulk records each root's own authoriser, and names a root that has none", async ({
  product,
  tenant,
}) => {
  await product.stopWorker();
  const sheet = 'Customer,Root,Authorized by\nA,a.example,Ann\nA,a2.example,Al\nB,b.example,Bo\nC,c.example,';
  expect(await upload(product, tenant, sheet)).toMatchObject({ rootsAdded: 4, rootsApproved: 0 });
  const ids = (await tenant.list('/operator/roots?orderBy=value'))
    .filter((root) => root.tenant.id !== tenant.id)
    .map(({ id }) => id);

  expect((await tenant.send('POST', '/operator/roots/approve', { ids })).body.error.message).toMatch(
    /c\.example \(C\)/,
  );
  expect(await tenant.post('/operator/roots/approve', { ids: ids.slice(0, 3) })).toEqual({ changed: 3 });
  const authorities = await tenant.list('/operator/authorities');
  expect(Object.fromEntries(authorities.map(({ rootValue, authorisedBy }) => [rootValue, authorisedBy]))).toEqual({
    'a.example': 'Ann',
    'a2.example': 'Al',
    'b.example': 'Bo',
  });
});

const served = test.extend({
  /** A customer whose first scan has found one issue. */
  async north({ lab, product, tenant }, provide) {
    lab.host('north.example');
    faults.high = 1;
    const { id } = await tenant.post('/portfolio/customers', {
      name: 'North',
      roots: ['north.example'],
      authorisedBy: 'Nia, CISO',
      contacts: [{ email: 'nia@north.example' }],
    });
    await tenant.call('PATCH', `/operator/tenants/${id}`, { mayScanAllowedNetworks: true });
    await tenant.post('/operator/roots/approve', { filter: { tenantID: id } });
    const scanned = (count) =>
      expect.poll(() => product.db.scan.count({ where: { tenantId: id, state: 'completed' } })).toBe(count);
    await scanned(1);
    const accesses = async () =>
      (await product.db.asset.findMany({ where: { tenantId: id } })).map(({ access }) => access);
    await provide({ id, scanned, isStopped: async () => (await accesses()).every((access) => access === 'none') });
  },
});

served(
  'a contract warns before its end, stops scanning after it, and resumes when extended',
  async ({ product, tenant, north }) => {
    const api = inTenant(product, tenant, north.id);
    const setEnd = (date) => tenant.call('PATCH', `/portfolio/customers/${north.id}`, { endDate: dayOf(date) });
    const reviewTwice = () => reviewContracts(product.runtime).then(() => reviewContracts(product.runtime));

    await setEnd(new Date());
    await reviewTwice();
    expect(recipientsOf(await mailsAbout(product, /contract ends/))).toEqual([tenant.account.email]);
    expect(await north.isStopped(), 'its last day still counts').toBe(false);

    await product.db.customerRecord.update({ where: { tenantId: north.id }, data: { endDate: ago(days(1)) } });
    await reviewTwice();
    expect(await north.isStopped()).toBe(true);
    expect(recipientsOf(await mailsAbout(product, /scanning has stopped/))).toEqual([
      'nia@north.example',
      tenant.account.email,
    ]);
    const [root] = await api.list('/assets?isRoot=true');
    expect((await api.send('POST', '/scans', { rootAssetId: root.id })).body.error.message).toMatch(
      /contract has ended/,
    );
    expect(JSON.stringify(await api.get('/coverage/gaps'))).toMatch(/contractEnded/);

    await setEnd(fromNow(days(365)));
    await north.scanned(2);
    expect(await tenant.list(`/operator/authorities?tenantID=${north.id}`)).toMatchObject([
      { endedAt: null, scanCount: 1 },
      { endReason: 'The contract ended.', scanCount: 1 },
    ]);
  },
);

served(
  'archiving stops everything, hands over the export and can be undone; the authority outlives the purge',
  async ({ product, tenant, north }) => {
    const { id } = north;
    const admin = await joinCustomer(product, id, 'admin@north.example');
    const stranger = await hire(product, tenant, { email: 'other@provider.example', role: 'admin' });
    const statusesOf = async () => [
      (await admin.send('GET', '/assets')).status,
      (await client(product.url, admin.account.api_key).send('GET', '/assets')).status,
      (await product.guest.send('POST', '/auth/login', { email: admin.account.email, password: PASSWORD })).status,
      (await inTenant(product, tenant, id).send('GET', '/assets')).status,
    ];
    expect((await admin.send('POST', `/portfolio/customers/${id}/archive`, {})).status).toBe(403);
    expect((await stranger.send('POST', `/portfolio/customers/${id}/archive`, {})).status).toBe(404);

    const { exportUrl } = await tenant.post(`/portfolio/customers/${id}/archive`, {});
    await dispatchEvents(product.runtime, id);
    await purgeDueCustomers(product.runtime);
    expect(await statusesOf()).toEqual([401, 401, 403, 403]);
    expect([await north.isStopped(), await product.db.delivery.count({ where: { tenantId: id } })]).toEqual([true, 0]);
    expect((await stranger.send('GET', `/portfolio/archived/${id}/export`)).status).toBe(404);

    const mails = await mailsAbout(product, /ready to download/);
    expect([recipientsOf(mails), linkIn(mails[0]).href]).toEqual([['nia@north.example'], exportUrl]);
    const exported = await (await fetch(exportUrl)).text();
    expect(exported).toMatch(/"table":"issues"/);
    expect(exported).not.toMatch(/export_secret/);
    expect(await tenant.list('/portfolio/archived')).toMatchObject([{ name: 'North', exportedAt: expect.any(String) }]);

    await tenant.post(`/portfolio/archived/${id}/restore`);
    expect([await statusesOf(), (await fetch(exportUrl)).status]).toEqual([[200, 200, 200, 200], 404]);
    await north.scanned(2);

    await tenant.post(`/portfolio/customers/${id}/archive`, { purgeAfterDays: 1, recipients: [] });
    await product.db.tenant.update({ where: { id }, data: { purgeAt: new Date() } });
    await purgeDueCustomers(product.runtime);
    expect(await product.db.tenant.count({ where: { id } })).toBe(0);
    const kept = {
      tenant: { name: 'North', isDeleted: true },
      rootValue: 'north.example',
      authorisedBy: 'Nia, CISO',
      scanCount: 1,
    };
    expect(await tenant.list('/operator/authorities?valueIncludes=north')).toMatchObject([kept, kept]);
  },
);
