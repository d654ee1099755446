import { abilityFor } from '@foreshore/shared/abilities';
import { chunks, unique } from '@foreshore/shared/collections';
import { client, PASSWORD } from '../support/client.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { holdsIds, operations, sampleOf, send, sendAll, tenantRows } from './support.ts';

/** All that can be called with no login. A new procedure that lacks a permission fails here until it is listed. */
const PUBLIC =
  /^(health\.check|consoleErrors\.report|customers\.handover|auth\.(?!acceptInvitation)\w+|singleSignOn\.\w+)$/;

const guarded = operations.filter(({ permission }) => permission);
const isOperators = ({ permission }) => permission.subject === 'Instance';

const test = base.extend({
  /** A tenant with a finished scan and one of everything that its procedures can add, and no worker to change it. */
  async victim({ lab, product, tenant }, provide) {
    lab.host(['acme.example', 'www.acme.example']).https({ headers: { Server: 'nginx/1.20.1' } });
    const { rootAssetId } = await tenant.scan();
    await product.stopWorker();
    const owner = client(product.url, tenant.account.auth_token);
    for (const operation of guarded.filter(
      (candidate) => candidate.permission.action === 'add' && !isOperators(candidate),
    )) {
      await send(owner, operation, sampleOf(operation.input, rootAssetId));
    }
    const rows = await tenantRows(product, tenant.id);
    const keys = await product.db.apiKey.findMany({ where: { userId: tenant.account.id } });
    const idsOf = (some) => some.flatMap(({ id }) => id ?? []).map(String);
    await provide({
      id: tenant.id,
      rootAssetId,
      allIds: [...idsOf(Object.values(rows).flat()), ...idsOf(keys)].filter((id) => id.length === 36),
      someIds: unique([
        tenant.account.id,
        rootAssetId,
        ...idsOf(keys),
        ...Object.values(rows).flatMap((table) => idsOf(table).slice(0, 1)),
      ]),
      isUnchanged: async () => expect(await tenantRows(product, tenant.id)).toEqual(rows),
    });
    await product.startWorker();
  },
});

test('every procedure starts from a permission that fits what it does', () => {
  expect(
    operations.filter(({ name, permission }) => !permission && !PUBLIC.test(name)).map(({ name }) => name),
  ).toEqual([]);
  expect(
    guarded.filter(({ isMutation, permission }) => isMutation && permission.action === 'view').map(({ name }) => name),
  ).toEqual([]);
  expect(operations.filter(({ summary }) => !summary).map(({ name }) => name)).toEqual([]);
});

test('each role, and someone with none, is refused all that it may not do, and nothing changes', async ({
  product,
  victim,
}) => {
  const person = await product.signUp('someone@rival.example');
  const membership = { tenantId: victim.id, userId: person.account.id };
  const api = client(product.url, person.account.auth_token, { 'X-Tenant': victim.id });
  const faults = [];

  for (const operation of guarded) {
    const { status } = await send(product.guest, operation, sampleOf(operation.input, victim.rootAssetId));
    if (status !== 401) faults.push(`no login: ${operation.name} gave ${status}`);
  }

  for (const role of [null, 'viewer', 'editor', 'admin']) {
    if (role) await product.db.membership.create({ data: { ...membership, role } });
    const ability = abilityFor({ role, isMaster: false, isOperator: false, credential: 'login' });
    for (const operation of guarded) {
      const isAllowed = ability.can(operation.permission.action, operation.permission.subject);
      if (isAllowed && (operation.isMutation || !role)) continue;
      const { status } = await send(api, operation, sampleOf(operation.input, victim.rootAssetId));
      if (isAllowed ? status === 401 || status === 403 || status >= 500 : status !== 403)
        faults.push(`${role}: ${operation.name} gave ${status}`);
    }
    await product.db.membership.deleteMany({ where: membership });
  }

  expect(faults).toEqual([]);
  await victim.isUnchanged();
});

test('the demo account reads what its role may, and changes nothing, not even its own password or keys', async ({
  product,
  victim,
}) => {
  // It is given every right that there is, so that only being the demo account holds it back.
  const where = { memberships: { some: { tenantId: victim.id, isMaster: true, isStaff: false } } };
  const { id, email } = await product.db.user.findFirstOrThrow({ where });
  const login = await product.guest.post('/auth/login', { email, password: PASSWORD });
  await product.stopWorker();
  await product.db.user.update({ where: { id }, data: { isDemo: true } });
  const state = async () => [
    await tenantRows(product, victim.id),
    await product.db.user.findMany({ include: { apiKeys: true, tokens: true, recoveryCodes: true } }),
  ];
  const before = await state();
  const faults = [];

  for (const operation of guarded) {
    for (const token of operation.isMutation ? [login.auth_token, login.api_key] : [login.auth_token]) {
      const api = client(product.url, token, { 'X-Tenant': victim.id });
      const { status } = await send(api, operation, sampleOf(operation.input, victim.rootAssetId));
      const isRead = operation.permission.action === 'view';
      if (isRead ? status === 401 || status === 403 || status === 500 : status !== 403)
        faults.push(`${operation.name} gave ${status}`);
    }
  }
  await product.guest.post('/auth/forgot-password', { email });

  expect(faults).toEqual([]);
  expect(await state()).toEqual(before);
  expect(await product.guest.post('/auth/login', { email, password: PASSWORD })).toMatchObject({ is_demo: true });
});

test("another tenant's ids, in every id field and filter, show nothing and change nothing", async ({
  product,
  victim,
}) => {
  const rival = await product.signUp('owner@rival.example');
  const api = client(product.url, rival.account.auth_token);
  const faults = [];
  const statuses = [];

  async function attempt(operation, field, ids, known = []) {
    const inputs = ids.map((id) => sampleOf(operation.input, id, field));
    for (const [index, { status, body }] of (await sendAll(api, operation, inputs)).entries()) {
      const text = JSON.stringify(body);
      const shown = ['acme', '203.0.113.', ...victim.allIds].filter(
        (secret) => secret !== ids[index] && !known.includes(secret) && text.includes(secret),
      );
      if (status >= 500 || status === 400 || status === 401 || shown.length > 0)
        faults.push(`${operation.name} ${field ?? ''}: ${status} ${shown.join()}`);
      statuses.push(status);
    }
  }

  const tenants = guarded.filter((candidate) => !isOperators(candidate));
  const reads = tenants.filter(({ isMutation }) => !isMutation);
  for (const operation of [...reads, ...tenants.filter(({ isMutation }) => isMutation)]) {
    const fields = Object.entries(operation.input.properties ?? {}).filter(
      ([name, schema]) => name === 'id' || holdsIds(schema),
    );
    if (!operation.isMutation) await attempt(operation, undefined, [victim.rootAssetId]);
    for (const [field] of fields) {
      // A filter on a read only narrows it, so the root stands for every kind of id there.
      const isFilter = !operation.isMutation && !operation.input.required?.includes(field);
      for (const ids of chunks(isFilter ? [victim.rootAssetId, victim.id] : victim.someIds, 50))
        await attempt(operation, field, ids);
    }
  }
  // The rival has now stored ids, in a report's filter for one. They may come back, but nothing that they stand for.
  for (const operation of reads) await attempt(operation, undefined, [victim.rootAssetId], victim.someIds);

  // Most calls get past the checks of their input, to be told that there is no such thing.
  expect(statuses.filter((status) => status === 404).length).toBeGreaterThan(statuses.length / 3);
  expect([...new Set(faults)]).toEqual([]);
  await victim.isUnchanged();
});
