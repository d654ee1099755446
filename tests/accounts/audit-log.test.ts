import { recordEvents } from '@foreshore/runtime/events';
import { operations, sampleOf, send } from '../api/support.ts';
import { client, PASSWORD } from '../support/client.ts';
import { expect, test } from '../support/fixtures.ts';
import { logIn, statusOf } from './support.ts';

test('the audit log pages by a cursor while it grows, and filters', async ({ product, tenant }) => {
  const other = await product.signUp('owner@globex.example');
  const [root] = await tenant.assets();
  const record = (events) => product.runtime.database.inTenant(tenant.id, (db) => recordEvents(db, events));
  await record(Array.from({ length: 230 }, () => ({ action: 'asset-discovered', assetId: root.id })));
  await record([
    { action: 'root-asset-verification-failed', level: 'error', assetId: root.id, data: { problem: 'No record.' } },
  ]);
  const shop = await tenant.post('/assets', { type: 'domain', value: 'a_shop.example' });
  const all = await tenant.list('/audit-log');

  const pages = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await tenant.send('GET', `/audit-log?searchAfter=${cursor}`);
    pages.push(body.data);
    cursor = body.searchAfter;
    await record([{ action: 'scan-started' }]);
  }
  expect(pages.map((page) => page.length)).toEqual([100, 100, all.length - 200]);
  expect(pages.flat()).toEqual(all);

  const [failure, ...more] = await tenant.get('/audit-log?level=error');
  expect([failure, ...more]).toMatchObject([
    {
      isSystem: true,
      user: null,
      message: 'Root asset verification failed: No record.',
      asset: { id: root.id, value: 'acme.example', type: 'domain' },
    },
  ]);
  expect(await tenant.get(`/audit-log/${failure.messageId}`)).toEqual(failure);
  expect(await statusOf(other, 'GET', `/audit-log/${failure.messageId}`)).toBe(404);

  await product.db.event.updateMany({ where: { level: 'error' }, data: { createdAt: new Date(5_000_000) } });
  for (const [query, actions] of Object.entries({
    'isSystem=false': ['root-asset-added', 'logged-in', 'root-asset-added'],
    [`userID=${other.account.id}`]: [],
    [`assetId=${shop.id}`]: ['root-asset-added'],
    'assetValueIncludes=A_': ['root-asset-added'],
    'action=logged-in': ['logged-in'],
    'timestampGte=5000&timestampLt=5001': ['root-asset-verification-failed'],
    'timestampLt=5000': [],
  })) {
    expect(
      (await tenant.get(`/audit-log?${query}`)).map(({ action }) => action),
      query,
    ).toEqual(actions);
  }

  await product.db.asset.delete({ where: { id: shop.id } });
  expect(await tenant.get(`/audit-log?assetId=${shop.id}`)).toMatchObject([
    { asset: { value: 'a_shop.example', type: null }, user: { email: tenant.account.email } },
  ]);
  expect(await tenant.get('/dictionaries/audit-actions?size=1000')).toContainEqual({
    id: 'logged-in',
    name: 'Logged in',
  });
  const csv = await client(product.url, tenant.account.api_key, { Accept: 'text/csv' }).send('GET', '/audit-log');
  expect(csv.body.trim().split('\r\n')).toHaveLength(1 + all.length + pages.length);
});

test("the operator's log shows new operators, and staff's keys, which their customers see too", async ({
  product,
  tenant,
}) => {
  const customer = await product.signUp('owner@globex.example');
  const email = 'analyst@acme.example';
  const staff = await tenant.put('/operator/staff', { email, role: 'editor', tenantIds: [customer.id] });
  const token = new URL(staff.invitationUrl).searchParams.get('token');
  await product.guest.post('/auth/join', { token, password: PASSWORD });
  const session = await logIn(product, email);
  const { id, key, hint } = await session.post('/api-keys', { name: 'Nightly' });
  await client(product.url, key).post('/assets', { type: 'domain', value: 'globex-shop.example' });
  await session.call('DELETE', `/api-keys/${id}`);
  await tenant.call('PATCH', `/operator/accounts/${staff.id}`, { isOperator: true });
  await tenant.call('PATCH', `/operator/tenants/${customer.id}`, { isPaused: false });

  expect(await customer.get(`/audit-log?apiKeyID=${id}`)).toMatchObject([
    { action: 'root-asset-added', user: { email }, apiKey: { id, name: 'Nightly', hint } },
  ]);
  const told = ['operator-added', 'api-key-revoked', 'api-key-created'];
  const query = told.map((action) => `action=${action}`).join('&');
  for (const entries of [await customer.get(`/audit-log?${query}`), await tenant.get(`/operator/audit-log?${query}`)])
    expect(entries).toMatchObject([
      { message: `Made an operator: ${email}`, user: { email: tenant.account.email }, apiKey: { name: null } },
      { action: told[1], user: { email }, apiKey: null },
      { action: told[2], data: { endingIn: hint } },
    ]);

  await customer.call('DELETE', '/tenant?name=globex.example');
  expect((await tenant.get('/operator/audit-log')).map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      'Tenant deleted: globex.example',
      expect.stringMatching(/^Approve, pause .*: tenant globex.example, not paused$/),
    ]),
  );
  expect(await statusOf(await product.signUp('owner@rival.example'), 'GET', '/operator/audit-log')).toBe(403);
});

/** They need no login, and either log in or out, which is logged, or change nothing that anyone owns. */
const OPEN_TO_ALL = /^(auth|singleSignOn|consoleErrors)\./;

test('every change that succeeds is in a log, with its key and none of its secrets', async ({ product, tenant }) => {
  await product.stopWorker();
  const other = await product.signUp('owner@globex.example');
  const session = await logIn(product, tenant.account.email);
  const { id: keyId, key } = await session.post('/api-keys', { name: 'Everything' });
  const ids = new Set([(await tenant.assets())[0].id, other.id]);
  const entries = (knownCalls = []) => product.db.$queryRaw`
    SELECT origin, data FROM (SELECT origin, data FROM events UNION ALL SELECT origin, data FROM operator_events) e
    WHERE coalesce(origin ->> 'callId', '') <> ALL(${knownCalls}::text[])`;
  const calls = [];
  async function newEntries() {
    const fresh = (await entries(calls)).filter(({ origin }) => origin);
    calls.push(...fresh.map(({ origin }) => origin.callId ?? ''));
    return fresh;
  }
  const order = ['add', 'update', 'delete'];
  const mutations = operations.filter(({ isMutation }) => isMutation);
  const [logged, unlogged] = [[], []];

  for (const operation of mutations
    .filter(({ permission }) => permission)
    .toSorted((one, two) => order.indexOf(one.permission.action) - order.indexOf(two.permission.action))) {
    await newEntries();
    let isByKey = true;
    for (const id of ids) {
      const input = sampleOf(operation.input, id);
      let { status, body } = await send(
        client(product.url, isByKey ? key : session.account.auth_token),
        operation,
        input,
      );
      if (status === 403 && isByKey) {
        isByKey = false;
        ({ status, body } = await send(session, operation, input));
      }
      if (status !== 200) continue;
      if (operation.permission.action === 'add' && body.data?.id?.length === 36) ids.add(body.data.id);
      const fresh = await newEntries();
      const isLogged =
        fresh.length > 0 && fresh.every(({ origin }) => origin.apiKey?.id === (isByKey ? keyId : undefined));
      (isLogged ? logged : unlogged).push(operation.name);
      break;
    }
  }

  expect(unlogged).toEqual([]);
  expect(logged.length).toBeGreaterThan(30);
  expect(mutations.filter(({ name, permission }) => !permission && !OPEN_TO_ALL.test(name))).toEqual([]);
  expect(JSON.stringify((await entries()).map(({ data }) => data))).not.toMatch(/long enough password|fsk_/);
});
