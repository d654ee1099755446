import { ago, days } from '@foreshore/shared/time';
import { client } from '../support/client.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { hire, plantIssues } from './support.ts';

const test = base.extend({
  async customers({ product, tenant }, provide) {
    const north = await tenant.post('/portfolio/customers', { name: 'North', roots: ['north.example'] });
    const south = await tenant.post('/portfolio/customers', {
      name: 'South',
      roots: ['south.example', '192.0.2.0/28'],
    });
    await plantIssues(product, north.id, [
      { score: 9.8, isKev: true },
      { score: 5, dueAt: ago(days(1)) },
    ]);
    await plantIssues(product, south.id, [{ score: 7.5 }, { score: 9.1, status: 'fixed' }]);
    await provide({ north, south });
  },
});

const namesSeenBy = async (api) => (await api.list('/portfolio/customers?orderBy=name')).map(({ name }) => name);

test('staff get all or chosen customers at once, and lose them in one step', async ({
  product,
  tenant,
  customers: { north, south },
}) => {
  const chosen = await hire(product, tenant, {
    email: 'chosen@provider.example',
    role: 'viewer',
    tenantIds: [north.id],
  });
  const all = await hire(product, tenant, { email: 'all@provider.example', role: 'admin', hasAllCustomers: true });
  await tenant.post('/portfolio/customers', { name: 'West' });
  const east = await all.post('/portfolio/customers', { name: 'East' });

  expect(await namesSeenBy(chosen)).toEqual(['North']);
  expect(await namesSeenBy(all)).toEqual(['acme.example', 'East', 'North', 'South', 'West']);
  expect((await chosen.in(south.id).send('GET', '/assets')).status).toBe(403);
  expect((await chosen.send('POST', '/portfolio/customers', { name: 'Mine' })).status).toBe(403);
  expect((await all.in(east.id).get('/auth/me')).tenant).toMatchObject({ role: 'admin', isMaster: true });
  expect(await namesSeenBy(tenant), 'an operator reads only the tenants that they are in').not.toContain('East');

  await tenant.call('DELETE', `/operator/staff/${all.id}`);

  expect(await namesSeenBy(all)).toEqual([]);
  const events = await product.db.event.findMany({
    where: { tenantId: south.id, action: { startsWith: 'staff' } },
    orderBy: { id: 'asc' },
  });
  expect(events.slice(-2).map(({ action, data }) => [action, data.email])).toEqual([
    ['staff-added', 'all@provider.example'],
    ['staff-removed', 'all@provider.example'],
  ]);
});

test('staff who must use two-factor see no customer until they do', async ({
  product,
  tenant,
  customers: { north },
}) => {
  const member = await hire(product, tenant, {
    email: 'new@provider.example',
    role: 'admin',
    hasAllCustomers: true,
    mustUseTwoFactor: true,
  });
  expect((await member.in(north.id).send('GET', '/assets')).status).toBe(403);
  expect((await member.send('GET', '/portfolio/customers')).status).toBe(403);
});

test('the overview counts what the lists hold', async ({ product, tenant, customers: { north } }) => {
  const day = { tenantId: north.id, status: 'open', rating: 'low', band: 1, isKev: false, scoreSum: 1 };
  await product.db.dailyIssueCount.create({ data: { ...day, day: ago(days(2)), count: 7 } });

  expect((await tenant.list('/portfolio/customers')).filter(({ id }) => id !== tenant.id)).toMatchObject([
    {
      name: 'North',
      open: 2,
      critical: 1,
      high: 0,
      kev: 1,
      overdue: 1,
      trend: [7, 2],
      coverage: 0,
      roots: 1,
      rootsNotScanned: 1,
    },
    { name: 'South', open: 1, critical: 0, high: 1, kev: 0, overdue: 0, trend: [1], roots: 2 },
  ]);
});

test('one queue spans customers, and a bulk change keeps to those where the caller may edit', async ({
  product,
  tenant,
  customers: { north, south },
}) => {
  const queue = async (query) =>
    (await tenant.list(`/portfolio/issues?${query}`)).map((issue) => [issue.tenant.name, issue.severity.score]);
  expect(await queue('status=open')).toEqual([
    ['North', 9.8],
    ['South', 7.5],
    ['North', 5],
  ]);
  expect(await queue(`tenantID=${south.id}&orderBy=severity`)).toEqual([
    ['South', 7.5],
    ['South', 9.1],
  ]);

  await product.db.membership.updateMany({ where: { tenantId: south.id }, data: { role: 'viewer' } });
  const ids = (await tenant.list('/portfolio/issues?rating=critical,high')).map(({ id }) => id);

  const result = (count) => ({ changed: 1, skipped: { count, reasons: ['You may not change the issues of South.'] } });
  expect(await tenant.post('/portfolio/issues/update-status', { ids, status: 'fp' })).toEqual(result(2));
  expect(
    await tenant.post('/portfolio/issues/update-status', { filter: { status: ['open'] }, status: 'accepted' }),
  ).toEqual(result(1));
  expect(await queue(`status=open&tenantID=${north.id},${south.id}`)).toEqual([['South', 7.5]]);
});

test('a spreadsheet of customers is previewed, imported, and changes nothing the second time', async ({
  product,
  tenant,
}) => {
  const file =
    '\uFEFFOur customers\r\n\r\nContact;Client name;Domains\r\nAnn;Café Nord;"nord.example, NORD.example, 192.0.2.9"\r\nBo;café nord;shop.example\r\nCy;Süd;co.uk\r\nDi;;lost.example\r\n';
  const upload = async (body, query = '') => {
    const headers = { Authorization: `Bearer ${tenant.account.api_key}`, 'Content-Type': 'text/csv' };
    return (
      await fetch(`${product.url}/api/portfolio/customers/import${query}`, { method: 'POST', headers, body })
    ).json();
  };

  const { data: preview } = await upload(file, '?dryRun=true');
  expect(preview).toMatchObject({ customersAdded: 1, rootsAdded: 3 });
  expect(preview.rows.filter(({ problem }) => problem).map(({ line }) => line)).toEqual([6, 7]);
  expect(await namesSeenBy(tenant)).toEqual(['acme.example']);

  expect((await upload(file)).data).toMatchObject({ customersAdded: 1, rootsAdded: 3 });
  expect((await upload(file)).data).toMatchObject({ customersAdded: 0, rootsAdded: 0 });
  expect((await upload('Café Nord\tmore.example\nSüd\tsued.example')).data).toMatchObject({
    customersAdded: 1,
    rootsAdded: 2,
  });
  expect((await upload('one.example\ntwo.example')).error.message).toMatch(/column headed "Customer"/);
});

test("a tenant's data is exported whole, and deleted whole", async ({
  product,
  tenant,
  customers: { north, south },
}) => {
  await plantIssues(
    product,
    south.id,
    Array.from({ length: 2100 }, (_, index) => ({ score: 1, location: `many ${index}` })),
  );
  const api = client(product.url, tenant.account.api_key, { 'X-Tenant': south.id });

  const response = await fetch(`${product.url}/api/tenant/export`, {
    headers: { Authorization: `Bearer ${tenant.account.api_key}`, 'X-Tenant': south.id },
  });
  const text = await response.text();
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(new Set(lines.filter(({ table }) => table === 'issues').map(({ row }) => row.id)).size).toBe(2102);
  expect(lines.at(-1)).toEqual({ rows: lines.length - 2 });
  expect(text).not.toMatch(/north|scrypt/);

  expect((await api.send('DELETE', '/tenant?name=North')).status).toBe(422);
  await api.call('DELETE', '/tenant?name=South');

  const tables = await product.db.$queryRaw`
    SELECT table_name::text AS name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'tenant_id'`;
  for (const { name } of tables.filter((table) => !['scan_authorities', 'visits'].includes(table.name))) {
    expect([
      name,
      await product.db.$queryRawUnsafe(`SELECT 1 FROM "${name}" WHERE tenant_id = $1::uuid`, south.id),
    ]).toEqual([name, []]);
  }
  expect(await product.db.issue.count({ where: { tenantId: north.id } })).toBe(2);
});

base.extend({ options: { settings: { API_RATE_LIMIT: '10' } } })(
  'API calls beyond the limit get a 429 with Retry-After',
  async ({ product, tenant }) => {
    const replies = [];
    for (let call = 0; call < 12; call++) replies.push(await tenant.send('GET', '/scans'));

    expect([replies[0].status, replies.at(-1).status]).toEqual([200, 429]);
    expect(Number(replies.at(-1).headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await product.guest.send('GET', '/health')).status).toBe(200);
  },
);
