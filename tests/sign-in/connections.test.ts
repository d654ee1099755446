import { abilityFor } from '@foreshore/shared/abilities';
import { onTestFinished } from 'vitest';
import { runProvider } from '../accounts/identity-provider.ts';
import { addMember, logIn, statusOf, turnOnTwoFactor } from '../accounts/support.ts';
import { operations, sampleOf, send } from '../api/support.ts';
import { client, PASSWORD } from '../support/client.ts';
import { writtenMail } from '../support/mail.ts';
import { connect, expect, refusal, test } from './support.ts';

const ADA = 'ada@globex.example';
const roleOf = async (api) => (await api.get('/auth/me')).tenant.role;
const found = async (product, email) =>
  (await product.guest.get(`/auth/sso/connections?email=${email}`)).map(({ id }) => id);

test('a connection is tested, found by a proved domain, and gives roles by group at each login', async ({
  lab,
  product,
  customer,
}) => {
  const groupRoles = [
    { group: 'Security', role: 'admin' },
    { group: 'IT', role: 'editor' },
  ];
  const sso = await connect(lab, product, customer, { isEnabled: false, groupRoles });
  expect(await sso.test(ADA, { groups: ['it'] })).toEqual({
    email: ADA,
    groups: ['it'],
    role: 'editor',
    problem: null,
  });
  expect([await found(product, ADA), await customer.get('/v2/children')]).toMatchObject([[], [{ isMaster: true }]]);
  expect(await sso.logIn(ADA)).toEqual(refusal('not found'));

  expect(
    JSON.stringify([await sso.change({ isEnabled: true }), await product.db.ssoConnection.findMany()]),
  ).not.toContain('a secret');
  expect(
    await Promise.all([ADA, 'x@eu.globex.example', 'x@acme.example'].map((email) => found(product, email))),
  ).toEqual([[sso.id], [sso.id], []]);
  const first = await sso.logIn(ADA, { groups: ['IT', 'Security'] });
  expect([first.account.api_key, await roleOf(first)]).toEqual([null, 'admin']);
  const { key } = await first.post('/api-keys', { name: 'A script' });
  await sso.logIn(ADA, { groups: ['Sales'] });
  expect(await roleOf(first)).toBe('viewer');

  await sso.change({ defaultRole: null });
  expect(await sso.logIn(ADA, { groups: [] })).toEqual(refusal('None of your groups'));
  for (const api of [first, client(product.url, key)]) expect(await statusOf(api, 'GET', '/assets')).toBe(401);
  expect(await roleOf(await sso.logIn(customer.account.email)), 'a master').toBe('admin');
  expect(await sso.logIn(ADA, { sub: 'another', groups: ['IT'] })).toEqual(refusal("another person's address"));
  await sso.change({ createsMembers: false });
  expect(await sso.logIn('bob@globex.example', { groups: ['IT'] })).toEqual(refusal('not in this team'));

  const log = await customer.list('/audit-log');
  expect(log.map(({ action }) => action)).toEqual(
    expect.arrayContaining([
      'sso-connection-added',
      'sso-connection-changed',
      'sso-connection-tested',
      'sso-login-refused',
      'member-joined',
      'member-role-changed',
      'api-key-revoked',
    ]),
  );
  expect(log).toContainEqual(
    expect.objectContaining({ message: 'Logged in: through Our provider', user: { id: first.account.id, email: ADA } }),
  );
  expect(JSON.stringify(log)).not.toContain('a secret');

  await product.db.root.updateMany({ data: { verificationMethod: 'email' } });
  expect([await found(product, ADA), await sso.logIn(ADA, { groups: ['IT'] })]).toEqual([[], refusal('has proved')]);
});

test("a tenant's provider opens that tenant and nothing else, even for the operator, in every procedure", async ({
  lab,
  product,
  tenant,
  customer,
}) => {
  // The operator is staff of the customer, and a master of their own tenant, whose provider asserts their address.
  const { email } = tenant.account;
  await tenant.put('/operator/staff', { email, role: 'admin', hasAllCustomers: true });
  const own = await (await logIn(product, email)).post('/api-keys', { name: 'globex nightly' });
  const session = await (await connect(lab, product, tenant)).logIn(email);
  const { key } = await session.post('/api-keys', { name: 'A script' });
  const [root] = await customer.assets();
  const campaign = await tenant.post('/campaigns', { name: 'A zero-day', cves: ['CVE-2031-1000'] });
  await product.stopWorker();
  const state = async () => [
    await product.db.user.findMany({
      include: { apiKeys: { where: { connectionId: null } }, tokens: true, staff: true },
      where: { email },
    }),
    await product.db.tenant.findMany({
      where: { id: customer.id },
      include: { memberships: true, assets: true, events: true, ssoConnections: true, scimToken: true },
    }),
    await product.db.tenant.count(),
  ];
  const before = await state();
  const inTenant = abilityFor({ role: 'admin', isMaster: true, isOperator: false });
  const isOfTenant = ({ action, subject }) =>
    subject === 'ApiKey' || (subject !== 'Portfolio' && inTenant.can(action, subject));
  const faults = [];

  for (const token of [session.account.auth_token, key]) {
    const [here, there] = [client(product.url, token), client(product.url, token, { 'X-Tenant': customer.id })];
    expect(await here.get('/auth/me')).toMatchObject({
      isOperator: false,
      isStaffAdmin: false,
      tenants: [{ id: tenant.id }],
    });
    expect(JSON.stringify((await there.send('GET', `/campaigns/${campaign.id}/customers`)).body)).not.toContain(
      customer.id,
    );
    for (const operation of operations.filter(({ permission }) => permission)) {
      const isAllowed = isOfTenant(operation.permission);
      const { status: elsewhere } = await send(there, operation, sampleOf(operation.input, root.id));
      // A campaign takes its tenants from the login, whichever the request names.
      const ignoresTenant = ['Account', 'ApiKey', 'Campaign'].includes(operation.permission.subject);
      if (elsewhere !== 401 && elsewhere !== 403 && !ignoresTenant)
        faults.push(`${operation.name} in another tenant: ${elsewhere}`);
      if (isAllowed && operation.isMutation && !['ApiKey', 'SingleSignOn'].includes(operation.permission.subject))
        continue;
      const { status, body } = await send(
        here,
        operation,
        sampleOf(operation.input, operation.name === 'apiKeys.revoke' ? own.id : customer.id, 'tenantId'),
      );
      if (isAllowed ? status >= 500 || /globex|fsk_/.test(JSON.stringify(body)) : status !== 403)
        faults.push(`${operation.name}: ${status}`);
    }
  }

  expect(faults).toEqual([]);
  expect(await state()).toEqual(before);
  expect(await session.get('/account')).toMatchObject({ hasPassword: false });
});

test('whatever address it asserts, a provider takes over no account, and no account takes a place that it gave', async ({
  lab,
  product,
  tenant,
  customer,
}) => {
  await tenant.put('/operator/staff', { email: tenant.account.email, role: 'admin', tenantIds: [customer.id] });
  const sso = await connect(lab, product, customer);
  expect(await sso.logIn(tenant.account.email)).toEqual(refusal('has proved'));
  await customer.verify('acme.example');
  expect(await sso.logIn(tenant.account.email)).toEqual(refusal('staff use their own'));

  const outsider = await addMember(product, tenant, 'bob@globex.example', 'admin');
  expect(await sso.logIn('bob@globex.example')).toEqual(refusal('has an account here'));
  await customer.post('/v2/children', { email: 'bob@globex.example' });
  const bob = await sso.logIn('bob@globex.example');
  expect([(await bob.get('/auth/me')).tenants, (await outsider.get('/auth/me')).tenants]).toMatchObject([
    [{ id: customer.id }],
    [{ id: tenant.id }],
  ]);

  // With no mail server, anyone can sign up with the address of someone whom the provider has added.
  await sso.logIn(ADA);
  const stranger = await product.signUp(ADA);
  expect((await stranger.get('/auth/me')).tenants.map(({ id }) => id)).not.toContain(customer.id);
  await turnOnTwoFactor(await logIn(product, ADA));
  expect((await (await sso.logIn(ADA)).get('/auth/me')).tenants).toMatchObject([{ id: customer.id }]);
  expect(await customer.get('/audit-log?action=two-factor-enabled')).toEqual([]);

  await turnOnTwoFactor(await logIn(product, customer.account.email));
  expect((await sso.logIn(customer.account.email)).account).toMatchObject({ tfa_id: 1, auth_token: null });
});

test('requiring a connection ends other ways into that tenant only, spares staff, and can be undone', async ({
  lab,
  product,
  tenant,
  customer,
}) => {
  const { email } = customer.account;
  await tenant.put('/operator/staff', { email: tenant.account.email, role: 'admin', tenantIds: [customer.id] });
  await product.db.membership.create({ data: { tenantId: tenant.id, userId: customer.account.id, role: 'viewer' } });
  const [sso, other] = [await connect(lab, product, customer), await connect(lab, product, customer)];
  await expect(sso.change({ isRequired: true })).rejects.toThrow('Test the connection first');
  const [session, throughOther] = [await sso.logIn(email), await other.logIn(email)];
  const opens = (token, tenantId = customer.id) =>
    statusOf(client(product.url, token, { 'X-Tenant': tenantId }), 'GET', '/assets');

  const { recoveryCode } = await sso.change({ isRequired: true });
  const { account } = await logIn(product, email, PASSWORD);
  expect(
    await Promise.all([opens(account.auth_token), opens(account.api_key), opens(throughOther.account.auth_token)]),
  ).toEqual([403, 403, 401]);
  expect(
    await Promise.all([
      opens(account.auth_token, tenant.id),
      opens(tenant.account.api_key),
      opens(session.account.auth_token),
    ]),
  ).toEqual([200, 200, 200]);
  expect((await customer.get('/auth/me')).closedTenants).toMatchObject([{ id: customer.id, connectionId: sso.id }]);
  expect([await found(product, email), await other.logIn(email)]).toEqual([[sso.id], refusal('signs in only with')]);
  expect(await statusOf(session, 'DELETE', `/sso-connections/${sso.id}`)).toBe(409);

  const recover = (code) => statusOf(product.guest, 'POST', '/auth/sso/recover', { code });
  expect([await recover('wrong'), await recover(recoveryCode), await recover(recoveryCode)]).toEqual([422, 200, 422]);
  expect(await opens(account.auth_token)).toBe(200);

  const { recoveryCode: earlier } = await sso.change({ isRequired: true });
  await sso.change({ isRequired: false }, session);
  const { recoveryCode: ofOther } = await customer.post(`/sso-connections/${other.id}/recovery-code`);
  await sso.change({ isRequired: true });
  expect([await recover(earlier), await recover(ofOther)]).toEqual([422, 422]);
  await tenant.call('DELETE', `/operator/staff/${tenant.account.id}`);
  await sso.change({ isRequired: false, tenantId: customer.id }, tenant);
  await session.post('/api-keys', { name: 'Nightly' });
  await customer.call('DELETE', `/sso-connections/${sso.id}`);
  expect(await opens(session.account.auth_token)).toBe(401);
  expect((await writtenMail(product)).map(({ subject }) => subject)).toEqual(
    expect.arrayContaining(['Single sign-on is no longer required', 'API keys of yours were revoked']),
  );
});

test("a provider's URLs pass the guard, and need TLS unless the operator has opened internal networks", async ({
  lab,
  product,
  customer,
}) => {
  const inside = lab.host('idp.internal.example', '10.0.0.5').https();
  const add = async (body) =>
    (await customer.send('POST', '/sso-connections', { name: 'Ours', ...body })).body.error?.fields;
  const url = 'https://idp.internal.example/';
  expect(await add({ protocol: 'oidc', clientId: 'x', discoveryUrl: url })).toEqual({
    discoveryUrl: expect.stringContaining('10.0.0.5'),
  });
  expect(await add({ protocol: 'saml', metadataUrl: url })).toEqual({
    metadataUrl: expect.stringContaining('10.0.0.5'),
  });
  expect(inside.connections).toBe(0);
  product.runtime.settings.INTEGRATION_NETWORKS = undefined;
  expect(await add({ protocol: 'saml', metadataUrl: 'http://idp.example/' })).toEqual({
    metadataUrl: expect.stringContaining('https://'),
  });
  expect(await add({ protocol: 'saml', domains: ['acme.example'] })).toEqual({
    domains: expect.stringContaining('not proved'),
  });
  expect(await customer.get('/sso-connections')).toEqual([]);
});

test('a member who loses their last group keeps neither their role nor a login that was under way', async ({
  lab,
  product,
  customer,
}) => {
  const sso = await connect(lab, product, customer, {
    groupRoles: [{ group: 'IT', role: 'admin' }],
    defaultRole: null,
  });
  const member = await addMember(product, customer, ADA, 'admin');
  const token = await sso.tokenFor(ADA, { groups: ['IT'] });

  expect(await sso.logIn(ADA, { groups: [] })).toEqual(refusal('None of your groups'));

  expect(await statusOf(product.guest, 'POST', '/auth/auto-login', { token })).toBe(422);
  expect(await roleOf(member)).toBe('viewer');
});

test('a discovery document is believed only for its own issuer', async ({ lab, customer }) => {
  const document = JSON.stringify({ issuer: 'http://elsewhere.example' });
  lab.host('idp.globex.example', '127.0.0.2').https({ pages: { '*': document } });
  const discoveryUrl = 'https://idp.globex.example/.well-known/another';

  const { body } = await customer.send('POST', '/sso-connections', {
    name: 'Ours',
    protocol: 'oidc',
    clientId: 'x',
    discoveryUrl,
  });

  expect(body.error.fields).toEqual({ discoveryUrl: expect.stringContaining('issuer') });
});

test('what was got through a provider ends when its connection is given another', async ({
  lab,
  product,
  customer,
}) => {
  const sso = await connect(lab, product, customer);
  const session = await sso.logIn(customer.account.email);
  const key = client(product.url, (await session.post('/api-keys', { name: 'A script' })).key);
  const token = await sso.tokenFor(ADA);
  const next = await runProvider(lab, product.url);
  onTestFinished(next.close);
  const details = { discoveryUrl: next.issuer, clientSecret: 'a secret' };
  const opened = () => Promise.all([session, key].map((api) => statusOf(api, 'GET', '/assets')));

  await sso.change({ name: 'Renamed', clientSecret: 'a secret' });
  expect(await statusOf(session, 'PATCH', `/sso-connections/${sso.id}`, details), 'not from inside').toBe(409);
  expect(await opened()).toEqual([200, 200]);

  await sso.change(details);
  expect(await opened()).toEqual([401, 401]);
  expect(await statusOf(product.guest, 'POST', '/auth/auto-login', { token })).toBe(422);
});
