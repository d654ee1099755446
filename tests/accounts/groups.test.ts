import { expect, test } from '../issues/support.ts';
import { addMember, statusOf } from './support.ts';

test('a group filters assets and issues, with children as they are now', async ({
  product,
  tenant,
  scene: { ids },
}) => {
  const groupOf = async (value, includeChildren) =>
    (
      await tenant.post('/groups', {
        name: `${value} ${includeChildren}`,
        assets: [{ id: ids[value], includeChildren }],
      })
    ).id;
  const assetsIn = async (...groups) =>
    (await tenant.assets(`userGroupID=${groups.join()}`)).map(({ value }) => value).toSorted();
  const issuesIn = async (group) => (await tenant.issues(`userGroupId=${group}`)).length;
  const [alone, www, staging, root] = [
    await groupOf('www.acme.example', false),
    await groupOf('www.acme.example', true),
    await groupOf('staging.acme.example', true),
    await groupOf('acme.example', true),
  ];

  expect(await assetsIn(alone)).toEqual(['www.acme.example']);
  expect(await assetsIn(www)).toEqual(['192.0.2.1', '192.0.2.1:443', 'www.acme.example']);
  expect(await assetsIn(staging)).toEqual([
    '192.0.2.1',
    '192.0.2.1:443',
    '192.0.2.2',
    '192.0.2.2:22',
    '192.0.2.2:443',
    'app.staging.acme.example',
    'staging.acme.example',
  ]);
  expect(await assetsIn(alone, staging)).toHaveLength(8);
  expect(await Promise.all([alone, www, staging, root].map(issuesIn))).toEqual([3, 5, 5, 8]);

  await product.db.link.updateMany({ where: { fromId: ids['www.acme.example'] }, data: { goneAt: new Date() } });
  expect(await assetsIn(www)).toEqual(['www.acme.example']);
  await tenant.call('DELETE', `/groups/${www}`);
  expect(await assetsIn(www)).toEqual([]);
});

test("a group keeps its creator, has a name of its own, and holds only what is the tenant's", async ({
  product,
  tenant,
}) => {
  const viewer = await addMember(product, tenant, 'viewer@acme.example');
  const other = await product.signUp('owner@globex.example');
  const [[own], [foreign]] = [await tenant.assets(), await other.assets()];
  const form = { name: 'Payments', assets: [{ id: own.id }], members: [{ id: viewer.account.id }] };
  const { id, members } = await tenant.post('/groups', form);
  expect(members.map(({ email }) => email)).toEqual(['owner@acme.example', 'viewer@acme.example']);

  for (const [change, field] of [
    [{ name: ' payments ' }, 'name'],
    [{ name: 'x'.repeat(101) }, 'name'],
    [{ assets: [] }, 'assets'],
    [{ assets: [{ id: foreign.id }] }, 'assets'],
    [{ members: [{ id: other.account.id }] }, 'members'],
  ]) {
    const { body } = await tenant.send('POST', '/groups', { ...form, name: 'Second', ...change });
    expect(Object.keys(body.error.fields)).toEqual([field]);
  }
  expect(await viewer.get('/groups')).toMatchObject([
    { id, assets: [{ value: 'acme.example', includeChildren: false }] },
  ]);
  expect(await statusOf(viewer, 'PATCH', `/groups/${id}`, { name: 'Mine' })).toBe(403);
  expect([await other.get('/groups'), await other.assets(`userGroupID=${id}`)]).toEqual([[], []]);

  const changed = await tenant.call('PATCH', `/groups/${id}`, { name: 'PAYMENTS', members: [] });
  expect(changed).toMatchObject({
    name: 'PAYMENTS',
    assets: [{ id: own.id }],
    members: [{ email: 'owner@acme.example' }],
  });
  await tenant.call('PATCH', `/groups/${id}`, { members: form.members });
  await tenant.call('DELETE', `/v2/children/${viewer.account.id}`);
  expect((await tenant.get(`/groups/${id}`)).members).toHaveLength(1);
});
