import { client } from '../support/client.ts';
import { expect, test } from '../support/fixtures.ts';
import { logIn, statusOf } from './support.ts';

const NEW_ROOT = { type: 'domain', value: 'acme-shop.example' };

test('a key has no more rights than it was given, and cannot make a wider one', async ({ product, tenant }) => {
  const session = await logIn(product, tenant.account.email);
  const other = await product.signUp('owner@globex.example');
  await product.db.membership.create({ data: { tenantId: other.id, userId: tenant.account.id, role: 'viewer' } });
  const named = async (options, headers = {}) => {
    const { id, key } = await session.post('/api-keys', { name: 'A script', ...options });
    return { ...client(product.url, key, headers), id, key };
  };
  const full = await named({});
  const readOnly = await named({ isReadOnly: true });
  const expiring = await named({ expiresAt: new Date(Date.now() + 3_600_000).toISOString() });
  const bound = await named({ tenantId: tenant.id });

  const minting = [
    ['GET', '/account/api-key'],
    ['POST', '/account/api-key/rotate'],
    ['POST', '/api-keys', { name: 'Wider' }],
    ['POST', '/account/login-link'],
    ['POST', '/account/password', { password: 'a new password' }],
    ['POST', '/account/2fa/setup'],
  ];
  for (const key of [tenant, full, readOnly, expiring, bound]) {
    expect(await statusOf(key, 'GET', '/assets')).toBe(200);
    for (const call of minting) expect(await statusOf(key, ...call), call[1]).toBe(403);
  }
  for (const key of [readOnly, expiring, bound])
    expect(await statusOf(key, 'POST', '/v2/children', { email: 'me@acme.example' })).toBe(403);
  const [root] = await tenant.assets();
  expect(await statusOf(readOnly, 'POST', '/assets', NEW_ROOT)).toBe(403);
  expect(await statusOf(readOnly, 'GET', `/assets/${root.id}/verify?method=dns`)).toBe(403);
  expect(await statusOf(expiring, 'POST', '/assets', NEW_ROOT)).toBe(200);

  const inOther = ({ key }) => client(product.url, key, { 'X-Tenant': other.id });
  expect([
    await statusOf(inOther(full), 'GET', '/assets'),
    await statusOf(inOther(full), 'POST', '/assets', NEW_ROOT),
  ]).toEqual([200, 403]);
  expect(await statusOf(inOther(bound), 'GET', '/assets')).toBe(403);
  expect(await bound.get('/auth/me')).toMatchObject({ isOperator: false, tenants: [{ id: tenant.id }] });

  const listed = await session.get('/api-keys');
  expect(listed.find(({ id }) => id === full.id)).toMatchObject({
    hint: full.key.slice(-4),
    lastUsedAt: expect.any(String),
  });
  expect(JSON.stringify([listed, await product.db.apiKey.findMany()])).not.toContain('fsk_');
  expect(await statusOf(session, 'POST', '/api-keys', { name: 'Late', expiresAt: '2020-01-01T00:00:00Z' })).toBe(422);
  expect(await statusOf(await logIn(product, other.account.email), 'DELETE', `/api-keys/${full.id}`)).toBe(404);

  await product.db.apiKey.update({ where: { id: expiring.id }, data: { expiresAt: new Date() } });
  await session.call('DELETE', `/api-keys/${full.id}`);
  const { api_key: rotated } = await session.post('/account/api-key/rotate');
  for (const key of [expiring, full, tenant]) expect(await statusOf(key, 'GET', '/assets')).toBe(401);
  for (const key of [client(product.url, rotated), readOnly]) expect(await statusOf(key, 'GET', '/assets')).toBe(200);
  expect((await logIn(product, tenant.account.email)).account.api_key).toBe(rotated);
});
