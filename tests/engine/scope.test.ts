import { expect, test } from '../support/fixtures.ts';

const portsOf = (host) => [...new Set(host.contacts)].toSorted((one, other) => one - other);

test('nothing is asked or contacted before a root is verified', async ({ lab, tenant }) => {
  lab.host('acme.example').http();
  const root = await tenant.asset('acme.example');

  await tenant.put(`/assets/${root.id}`, { scanMode: 'active' });
  const refused = await tenant.send('POST', '/scans', { rootAssetId: root.id });

  expect([refused.status, refused.body.error.message]).toEqual([
    409,
    'Verify that you own acme.example before scanning it.',
  ]);
  expect(await tenant.list('/scans')).toEqual([]);
  expect([lab.dialled, lab.questions.filter((question) => question.includes('acme'))]).toEqual([[], []]);
});

test('strangers, private addresses and shared hosting get only what the rules allow', async ({ lab, tenant }) => {
  const provider = lab.host('in.mailhost.example').banner(25, '220 ESMTP\r\n');
  const partner = lab.host('partner.example').http();
  const shared = lab.host('acme.shops.example').http().https().banner(22, 'SSH-2.0-x\r\n');
  const inside = lab.host('inside.acme.example', '10.0.0.5').http();
  lab.zone('www.acme.example', { CNAME: 'acme.shops.example' });
  lab.zone('acme.example', { MX: 'in.mailhost.example' });
  lab
    .host('acme.example')
    .http({ pages: { '/': { status: 302, headers: { Location: 'http://partner.example/' } } } })
    .https({ certificate: { names: ['acme.example', 'inside.acme.example'] } });

  await tenant.scan();

  expect(await tenant.values('domain')).toEqual(['acme.example', 'inside.acme.example', 'www.acme.example']);
  expect([provider, partner, inside].map(portsOf)).toEqual([[], [], []]);
  expect(portsOf(shared)).toEqual([80, 443]);
  expect(new Set(shared.requests.map(({ headers }) => headers.host))).toEqual(new Set(['www.acme.example']));
  expect((await tenant.asset(shared.address)).isScannable).toBe(false);
  expect((await tenant.asset(inside.address)).isScannable).toBe(false);
});

test('passive mode sends no packet to the asset', async ({ lab, tenant }) => {
  const host = lab.host('acme.example').http();
  const root = await tenant.verify('acme.example');

  await tenant.put(`/assets/${root.id}`, { scanMode: 'passive' });
  await tenant.untilScanned((await tenant.list('/scans'))[0].id);

  expect(await tenant.values('ipv4')).toEqual([host.address]);
  expect(host.connections).toBe(0);
});

test('a tenant that signed itself up gets web checks by name only', async ({ lab, product, tenant }) => {
  const host = lab.host('new.example').https().banner(22, 'SSH-2.0-x\r\n');
  const newcomer = await product.signUp('owner@new.example');
  await product.db.tenant.updateMany({ where: { id: { not: tenant.id } }, data: { mayScanAllowedNetworks: true } });

  await newcomer.scan();

  expect(portsOf(host)).toEqual([80, 443]);
  expect((await newcomer.issues()).map(({ alertId }) => alertId)).toContain('missing-hsts');
});

test('when a name moves, its old address is left alone', async ({ lab, tenant }) => {
  const before = lab.host('acme.example').https();
  await tenant.scan();
  const after = lab.host('acme.example').https();
  const contacts = before.connections;

  await tenant.scan();

  expect(before.connections).toBe(contacts);
  expect(await tenant.values('port')).toContain(`${after.address}:443`);
});
