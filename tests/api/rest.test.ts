import { Validator } from '@seriousme/openapi-schema-validator';
import { parse } from 'csv-parse/sync';
import { OpenAPIClientAxios } from 'openapi-client-axios';
import { client } from '../support/client.ts';
import { expect, test } from '../support/fixtures.ts';

test('bad input gets a 422 that names the field, and other faults their own status', async ({ product, tenant }) => {
  const { id } = await tenant.asset('acme.example');
  const cases = [
    ['GET', '/assets?colour=red', undefined, 'colour'],
    ['GET', '/assets?isRoot=perhaps', undefined, 'isRoot'],
    ['GET', '/assets?size=0', undefined, 'size'],
    ['GET', '/assets?page=1&page=2', undefined, 'page'],
    ['GET', '/assets?valueIncludes=%00', undefined, 'valueIncludes'],
    ['GET', '/assets/seven', undefined, 'id'],
    ['POST', '/scans', { rootAssetId: id, ports: 'some' }, 'ports'],
    ['POST', '/scans', { rootAssetId: id, extra: 1 }, 'extra'],
    ['POST', '/scans', [], 'body'],
    ['POST', '/assets', { type: 'domain', value: 'co.uk' }, 'value'],
  ];
  for (const [method, route, body, field] of cases) {
    const reply = await tenant.send(method, route, body);
    expect([route, reply.status, Object.keys(reply.body.error.fields)]).toEqual([route, 422, [field]]);
  }

  const broken = await fetch(`${product.url}/api/auth/login`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: '{',
  });
  expect([broken.status, (await broken.json()).error.code]).toEqual([400, 'BAD_REQUEST']);
  expect((await tenant.send('GET', '/nothing')).body).toEqual({
    error: { code: 'NOT_FOUND', message: 'Route not found' },
  });
});

test('parameters are typed by the schema, and ID may be spelled Id', async ({ tenant }) => {
  const { id } = await tenant.asset('acme.example');
  await tenant.post('/assets', { type: 'domain', value: ' HTTPS://Other.Example./path ' });
  const values = async (query) => (await tenant.assets(query)).map(({ value }) => value);

  expect(await values('isRoot=false')).toEqual([]);
  expect(await values(`rootAssetId=${id}`)).toEqual(['acme.example']);
  expect(await values('assetType=ipv4,domain&orderBy=-value')).toEqual(['other.example', 'acme.example']);
  expect((await tenant.send('GET', '/assets?size=1&page=2')).body.pagination).toEqual({
    page: 2,
    size: 1,
    totalItems: 2,
  });
});

test('a list streams as CSV, whole, with formulas kept as text', async ({ product, tenant }) => {
  const awkward = ['=1+1', '@cmd', 'Café, "quoted"\nand broken'];
  const values = [...awkward, ...Array.from({ length: 2100 }, (_, index) => `org ${index}`)];
  await product.db.asset.createMany({
    data: values.map((value) => ({ tenantId: tenant.id, type: 'organization', value })),
  });

  const headers = { Authorization: `Bearer ${tenant.account.api_key}`, Accept: 'text/csv' };
  const response = await fetch(`${product.url}/api/assets?assetType=organization&size=10`, { headers });
  const bytes = Buffer.from(await response.arrayBuffer());
  const rows = parse(bytes, { bom: true, columns: true });

  expect(bytes.toString('hex', 0, 3)).toBe('efbbbf');
  expect(response.headers.get('content-disposition')).toMatch(/foreshore_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.csv/);
  expect(new Set(rows.map(({ value }) => value))).toEqual(new Set(["'=1+1", "'@cmd", ...values.slice(2)]));
  expect(rows[0]).toMatchObject({ isRoot: 'false', 'vulnerabilityStats.high': '0', 'rootAsset.value': '' });
  expect((await client(product.url, undefined, { Accept: 'text/csv' }).send('GET', '/assets')).status).toBe(401);
});

test('a validator accepts the OpenAPI document, and a client made from it does the main job', async ({
  lab,
  product,
  tenant,
}) => {
  const { body: definition } = await product.guest.send('GET', '/openapi.json');
  expect(await new Validator().validate(structuredClone(definition))).toEqual({ valid: true });

  const api = await new OpenAPIClientAxios({
    definition,
    axiosConfigDefaults: {
      baseURL: `${product.url}/api`,
      proxy: false,
      headers: { Authorization: `Bearer ${tenant.account.api_key}` },
    },
  }).init();
  const dataOf = async (call) => (await call).data.data;
  lab.host('shop.example').https({ certificate: { validFrom: -90, validTo: -1 } });

  const root = await dataOf(api.rootsAdd(null, { type: 'domain', value: 'shop.example' }));
  lab.zone('shop.example', { TXT: root.rootVerification.dnsRecord });
  await api.rootsVerify({ id: root.id, method: 'dns' });
  await expect.poll(async () => (await dataOf(api.scansList({ rootAssetID: root.id })))[0]?.state).toBe('completed');

  const issues = await dataOf(api.issuesList({ rootAssetID: root.id, size: 100 }));
  expect(issues.map(({ alertId }) => alertId)).toContain('missing-hsts');
});
