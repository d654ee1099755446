// The requests have the forms that Microsoft and Okta document for their SCIM clients.
import fc from 'fast-check';
import { addMember, logIn, statusOf } from '../accounts/support.ts';
import { client } from '../support/client.ts';
import { connect, expect, refusal, test } from './support.ts';

const ADA = 'ada@globex.example';
const ENTERPRISE = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';

async function directoryOf(product, owner) {
  await owner.verify(owner.account.email_domain);
  const { token } = await owner.post('/scim-token');
  async function send(method, path, body?) {
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/scim+json; charset=utf-8' };
    const reply = await fetch(`${product.url}/scim/v2${path}`, { method, headers, body: JSON.stringify(body) });
    return {
      ...(reply.status !== 204 && (await reply.json())),
      code: reply.status,
      type: reply.headers.get('content-type'),
    };
  }
  return {
    token,
    send,
    patch: (path, ...Operations) =>
      send('PATCH', path, { schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'], Operations }),
    find: async (kind, filter) =>
      (await send('GET', `/${kind}?${new URLSearchParams({ filter })}`)).Resources.map(({ id }) => id),
  };
}

test("users are made, found and changed in Entra ID's and Okta's forms", async ({ product, customer }) => {
  const { send, patch, find } = await directoryOf(product, customer);
  expect(await send('GET', '/Users?filter=userName+eq+%22nobody%22')).toMatchObject({
    code: 200,
    totalResults: 0,
    Resources: [],
  });
  const body = {
    schemas: ['urn:ietf:params:scim:schemas:core:2.0:User', ENTERPRISE],
    externalId: 'e-1',
    userName: 'Ada_L@globex.onmicrosoft.example',
    active: true,
    password: 'a placeholder',
    emails: [{ primary: true, type: 'work', value: ADA }],
    name: { formatted: 'Ada L', familyName: 'L', givenName: 'Ada' },
    roles: [],
  };
  const { id, ...created } = await send('POST', '/Users', body);
  const path = `/Users/${id}`;
  expect(created).toMatchObject({
    code: 201,
    type: expect.stringContaining('application/scim+json'),
    userName: body.userName,
    meta: { location: `${product.url}/scim/v2${path}` },
  });
  expect(await send('POST', '/Users', body)).toMatchObject({ code: 409, status: '409', scimType: 'uniqueness' });
  expect(await send('POST', '/Users', { userName: 'eve@acme.example' })).toMatchObject({
    code: 400,
    detail: expect.stringContaining('proved'),
  });

  for (const filter of [
    'userName eq "ada_l@GLOBEX.onmicrosoft.example"',
    'externalId eq "e-1"',
    'externalId eq e-1',
    `emails[type eq "work"].value eq "${ADA}"`,
    `emails[value sw "ada"] and active eq true`,
    `id eq "${id}" or not (userName pr)`,
  ])
    expect(await find('Users', filter), filter).toEqual([id]);
  for (const filter of ['userName eq "%"', 'userName eq "a eq b"', `id eq "${id}" and manager eq "${id}"`])
    expect(await find('Users', filter), filter).toEqual([]);
  expect(await send('GET', '/Users?startIndex=2&count=1')).toMatchObject({
    totalResults: 2,
    startIndex: 2,
    itemsPerPage: 1,
    Resources: [{ id }],
  });

  expect(
    await patch(
      path,
      { op: 'Replace', path: 'emails[type eq "work"].value', value: 'Lovelace@globex.example' },
      { op: 'Add', path: 'nickName', value: 'A' },
      { op: 'Replace', path: `${ENTERPRISE}:employeeNumber`, value: '7' },
      { op: 'Remove', path: 'externalId' },
      { op: 'replace', value: { displayName: 'Countess', 'name.familyName': 'Lovelace' } },
    ),
  ).toMatchObject({
    displayName: 'Countess',
    name: { givenName: 'Ada', familyName: 'Lovelace' },
    emails: [{ value: 'Lovelace@globex.example' }],
  });
  expect((await customer.get('/v2/children')).at(-1)).toMatchObject({
    id,
    email: 'lovelace@globex.example',
    needsConnection: true,
    accessLevel: 'viewer',
  });
  expect(await find('Users', 'externalId pr')).toEqual([]);
  expect(await send('PUT', path, { ...body, id, active: false })).toMatchObject({
    code: 200,
    active: false,
    externalId: 'e-1',
  });

  expect([
    (await send('DELETE', path)).code,
    (await send('GET', path)).code,
    (await send('GET', '/Users/x')).code,
  ]).toEqual([204, 404, 404]);
  expect(await send('GET', '/ServiceProviderConfig')).toMatchObject({ patch: { supported: true } });
  expect((await customer.list('/audit-log')).map(({ action }) => action)).toEqual(
    expect.arrayContaining([
      'scim-token-created',
      'member-joined',
      'scim-user-changed',
      'member-suspended',
      'member-removed',
    ]),
  );
});

test("deactivating ends a person's logins and keys in that tenant at once, and in no other", async ({
  lab,
  product,
  tenant,
  customer,
}) => {
  const sso = await connect(lab, product, customer);
  const { send, patch, find } = await directoryOf(product, customer);
  const member = await addMember(product, customer, ADA, 'editor');
  await product.db.membership.create({ data: { tenantId: tenant.id, userId: member.account.id, role: 'viewer' } });
  const own = await logIn(product, ADA);
  const path = `/Users/${(await find('Users', `userName eq "${ADA}"`))[0]}`;
  const opens = (token, tenantId = customer.id) =>
    statusOf(client(product.url, token, { 'X-Tenant': tenantId }), 'GET', '/assets');

  for (const operations of [
    [{ op: 'Replace', path: 'active', value: 'False' }],
    [{ op: 'replace', value: { active: false } }],
    [
      { op: 'replace', path: 'active', value: false },
      { op: 'replace', path: 'userName', value: customer.account.email },
    ],
  ]) {
    const session = await sso.logIn(ADA);
    const ended = [
      session.account.auth_token,
      (await session.post('/api-keys', { name: 'Through the provider' })).key,
      (await own.post('/api-keys', { name: 'Tied', tenantId: customer.id })).key,
    ];

    expect(await patch(path, ...operations)).toMatchObject({ active: false });
    expect(
      await Promise.all([
        opens(own.account.auth_token),
        opens(member.account.api_key),
        opens(member.account.api_key, tenant.id),
      ]),
    ).toEqual([403, 403, 200]);
    expect(await sso.logIn(ADA)).toEqual(refusal('suspended'));
    await patch(path, { op: 'Replace', path: 'active', value: 'True' });
    expect(await Promise.all(ended.map((token) => opens(token)))).toEqual([401, 401, 401]);
  }
  expect(await customer.get('/audit-log?action=api-key-revoked')).toHaveLength(6);

  // The team keeps a master.
  const master = `/Users/${customer.account.id}`;
  const leave = { op: 'replace', path: 'active', value: false };
  expect([await patch(master, leave), await send('DELETE', master)]).toMatchObject(
    Array(2).fill({ code: 400, scimType: 'mutability', detail: expect.stringContaining('only master') }),
  );
  await customer.call('PATCH', `/v2/children/${member.account.id}`, { isMaster: true });
  expect(await patch(master, leave)).toMatchObject({ active: false });
  expect(await patch(path, leave)).toMatchObject({ code: 400 });
});

test('groups give roles as soon as they change, in each form of PATCH', async ({ lab, product, customer }) => {
  const sso = await connect(lab, product, customer, { groupRoles: [{ group: 'Security', role: 'admin' }] });
  const { send, patch, find } = await directoryOf(product, customer);
  const { id: ada } = await send('POST', '/Users', { userName: ADA });
  const { id } = await send('POST', '/Groups', { displayName: 'Security', externalId: 'g-1', members: [] });
  const path = `/Groups/${id}`;
  const session = await sso.logIn(ADA);
  const role = async () => (await session.get('/auth/me')).tenant.role;

  for (const removal of [
    { op: 'Remove', path: 'members', value: [{ $ref: null, value: ada }] },
    { op: 'remove', path: `members[value eq "${ada}"]` },
    { op: 'replace', path: 'members', value: [{ value: customer.account.id, display: 'Owner' }] },
  ]) {
    await patch(path, {
      op: 'Add',
      path: 'members',
      value: [{ $ref: null, value: ada }, { value: customer.account.id }],
    });
    expect([await role(), await find('Groups', `id eq "${id}" and members[value eq "${ada}"]`)]).toEqual([
      'admin',
      [id],
    ]);
    expect((await patch(path, removal)).members).toEqual([{ value: customer.account.id }]);
    expect(await role()).toBe('viewer');
  }

  await send('PUT', path, { displayName: 'Security', members: [{ value: ada }] });
  await sso.logIn(ADA);
  expect([await role(), (await customer.get('/auth/me')).tenant.role]).toEqual(['admin', 'admin']);
  await patch(path, { op: 'replace', value: { id, displayName: 'Sales' } });
  expect(await role()).toBe('viewer');
  const { Resources } = await send('GET', '/Groups?excludedAttributes=members&filter=displayName+eq+%22Sales%22');
  expect(Resources.map((group) => [group.id, group.members])).toEqual([[id, undefined]]);
  expect([(await send('POST', '/Groups', { displayName: 'sales' })).code, (await send('DELETE', path)).code]).toEqual([
    409, 204,
  ]);
});

test('the audit log names every member of a large group', async ({ product, customer }) => {
  const { send } = await directoryOf(product, customer);
  const people = await product.db.user.createManyAndReturn({
    data: Array.from({ length: 60 }, (_, index) => ({ email: `person${index}@globex.example` })),
  });
  await product.db.membership.createMany({
    data: people.map(({ id }) => ({ tenantId: customer.id, userId: id, role: 'viewer' })),
  });

  await send('POST', '/Groups', { displayName: 'All', members: people.map(({ id }) => ({ value: id })) });

  const log = JSON.stringify(await customer.get('/audit-log?action=scim-group-changed'));
  expect(people.filter(({ email }) => !log.includes(email))).toEqual([]);
});

test("a token reaches its own tenant's team only, and bad requests get a SCIM error", async ({
  product,
  tenant,
  customer,
}) => {
  await tenant.put('/operator/staff', { email: tenant.account.email, role: 'admin', tenantIds: [customer.id] });
  const [ours, theirs] = [await directoryOf(product, customer), await directoryOf(product, tenant)];
  const { id: group } = await theirs.send('POST', '/Groups', { displayName: 'Theirs' });
  for (const path of [`/Users/${tenant.account.id}`, `/Groups/${group}`]) {
    for (const method of ['GET', 'PUT', 'PATCH', 'DELETE'])
      expect((await ours.send(method, path, method === 'GET' ? undefined : {})).code, method + path).toBe(404);
  }
  expect(
    (await ours.send('POST', '/Groups', { displayName: 'Ours', members: [{ value: tenant.account.id }] })).members,
  ).toEqual([]);
  expect(await statusOf(client(product.url, ours.token), 'GET', '/assets')).toBe(401);

  const word = fc.constantFrom(
    'userName',
    'emails',
    'name',
    'active',
    '__proto__',
    '[',
    ']',
    '(',
    ')',
    ' eq ',
    ' gt ',
    ' pr',
    ' and ',
    '"x"',
    '"',
    '.',
    '\0',
    'true',
  );
  const phrase = fc.array(word, { maxLength: 6 }).map((words) => words.join(''));
  await fc.assert(
    fc.asyncProperty(phrase, fc.jsonValue(), async (text, value) => {
      const listed = await ours.send('GET', `/Users?${new URLSearchParams({ filter: text })}`);
      const patched = await ours.patch(
        `/Users/${customer.account.id}`,
        { op: 'add', path: text, value },
        { op: 'add', path: 'active', value: true },
      );
      expect([listed.code, patched.code].filter((code) => code !== 200 && code !== 400)).toEqual([]);
    }),
    { numRuns: 40 },
  );

  await customer.call('DELETE', '/scim-token');
  expect(await ours.send('GET', '/Users')).toMatchObject({
    code: 401,
    schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
  });
});
