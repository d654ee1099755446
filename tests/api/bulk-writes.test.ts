import { flatten, itemsOf } from '../../apps/api/src/http/operations.ts';
import { expect, sceneFixtures, setScene } from '../issues/support.ts';
import { client } from '../support/client.ts';
import { test as base } from '../support/fixtures.ts';
import { jira } from '../tickets/stand-ins/jira.ts';
import { operations, sampleOf, send, tenantRows } from './support.ts';

const options = { ...sceneFixtures.options, settings: { INTEGRATION_NETWORKS: '203.0.113.0/24' } };
const test = base.extend({ ...sceneFixtures, options });

const bulkWrites = operations.filter(({ isMutation, input }) => isMutation && input.properties?.filter);

/** What a call needs beyond its required fields, or in place of their samples, to change something. */
const CHANGES = {
  'assetActions.update': { addTags: ['touched'] },
  'issues.updateStatus': { status: 'fp' },
  'portfolio.updateStatus': { status: 'fp' },
  'tickets.forAction': { actionID: 'no-header' },
};

const nested = (name, value) => name.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);

/** Filters that a script sends when a variable is unset, each with whether it must be refused. */
function emptyFiltersOf({ input }) {
  const refusesNone = Boolean(input.properties.all);
  return flatten(input.properties.filter).flatMap(([name, schema]) => {
    if (itemsOf(schema)) {
      const isExclusion = name.startsWith('exclude');
      const blank = [nested(name, ['']), true];
      return isExclusion && !refusesNone ? [blank] : [[nested(name, []), isExclusion], blank];
    }
    return (schema.type === 'string' ? ['', ' ', null] : [null]).map((value) => [nested(name, value), true]);
  });
}

test('no empty filter of any bulk write changes anything', async ({ lab, product, tenant, scene }) => {
  const api = client(product.url, tenant.account.auth_token);
  const site = jira(lab);
  await tenant.post('/jira-settings', site.login);
  await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC', issueType: 'Bug' });
  await product.stopWorker();
  const candidate = { tenantId: tenant.id, type: 'domain', value: 'acme-labs.example', standing: 'candidate' };
  await product.db.asset.create({ data: candidate });
  const verified = { verificationStatus: 'verified', verifiedAt: new Date() };
  await product.db.root.updateMany({ where: { assetId: scene.ids['other.example'] }, data: verified });
  const state = async () => ({ ...(await tenantRows(product, tenant.id)), events: undefined });
  const before = await state();
  const faults = [];

  for (const operation of bulkWrites) {
    const change = { ...sampleOf(operation.input, tenant.account.id), ...CHANGES[operation.name] };
    const unconditional = operation.input.properties.all ? [undefined, {}, { misspelt: ['x'] }] : [];
    for (const [filter, isRefused] of [...emptyFiltersOf(operation), ...unconditional.map((one) => [one, true])]) {
      const { status, body } = await send(api, operation, { ...change, filter });
      const isRight = isRefused ? status === 422 : body.data?.changed === 0 || status === 404;
      if (!isRight) faults.push(`${operation.name} ${JSON.stringify(filter)}: ${status} ${JSON.stringify(body)}`);
    }
  }

  expect(bulkWrites.length).toBeGreaterThanOrEqual(13);
  expect(faults).toEqual([]);
  expect([await state(), site.tickets]).toEqual([before, []]);
});

test('a filter is not widened by an idle flag, an empty URL parameter or a misspelt name', async ({
  product,
  tenant,
}) => {
  await setScene(product, tenant);
  const remove = async (query, body) =>
    (await tenant.send('POST', `/assets-bulk-actions/remove-roots${query}`, body)).status;
  for (const filter of [{ scannableOnly: false }, { isFalsePositive: false }, { metadata: { sslCertificate: {} } }])
    expect(await remove('', { filter }), JSON.stringify(filter)).toBe(422);
  expect(await remove('?filter.isRoot=true&filter.valueIncludes=', {})).toBe(422);
  expect(await remove('?filter.valueIncludes=other', { filter: { isRoot: true } })).toBe(422);
  const overTrpc = await fetch(`${product.url}/trpc/assetActions.removeRoots`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${tenant.account.api_key}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ filter: { isRoot: true, valueInclude: 'other' } }),
  });
  expect(overTrpc.status).toBe(422);

  expect(await tenant.post('/vuln-bulk-actions/update-status', { all: true, status: 'fp' })).toEqual({ changed: 9 });
  expect(await tenant.post('/assets-bulk-actions/remove-roots', { all: true })).toEqual({ changed: 2 });
});

test('a rule or a report with an empty condition is refused, and a saved report reads as it did', async ({
  product,
  tenant,
}) => {
  await setScene(product, tenant);
  const rule = { action: 'suppress', reason: 'Staging only', alertId: 'no-header', tag: ' ' };
  expect((await tenant.send('POST', '/issue-rules', rule)).body.error.fields).toHaveProperty('tag');
  const save = (filter) => tenant.send('PUT', '/reports', { name: 'Monthly', params: { filter } });
  for (const filter of [{ userGroupId: [] }, { nameIncludes: '' }]) expect((await save(filter)).status).toBe(422);

  const { id } = (await save({ rootAssetId: [] })).body.data;
  expect(await tenant.list(`/reports/${id}/issues`)).toHaveLength(9);
  const filter = { rootAssetId: [], assetId: [], rating: [], status: [], nameExact: '', exclude: { assetId: [] } };
  await product.db.report.update({ where: { id }, data: { params: { filter } } });
  expect(await tenant.list(`/reports/${id}/issues`)).toHaveLength(9);
});

test('a reply says what was skipped, and why', async ({ tenant, scene: { ids } }) => {
  const post = (action, body) => tenant.post(`/assets-bulk-actions/${action}`, body);
  expect(await post('update-scan-mode', { filter: { assetType: ['port'] }, scanMode: 'passive' })).toEqual({
    changed: 0,
    skipped: { count: 3, reasons: ['A port always takes the scan mode of its address.'] },
  });

  const skipped = { count: 1, reasons: ['acme.example is a root asset. Remove it instead.'] };
  const mark = (action, value) => post(action, { ids: [ids['acme.example'], ids[value]], falsePositive: true });
  expect(await mark('update-false-positive', 'www.acme.example')).toEqual({ changed: 1, skipped });
  expect(await mark('update', 'staging.acme.example')).toEqual({ changed: 1, skipped });
});
