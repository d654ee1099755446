import { tendQueries } from '@foreshore/core/inventory/saved';
import { applyTier } from '@foreshore/core/providers/tiers';
import { days, fromNow, hours } from '@foreshore/shared/time';
import { inTenant, joinCustomer } from '../portfolio/support.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { CLOSED, MAIL, page, plantEstate, RDP } from './estate.ts';

const PATH = '/saved-queries';

const test = base.extend({
  options: { catalogue: { probes: [], interpreters: [], checks: [] } },

  async estate({ product, tenant }, provide) {
    const { db, runtime } = product;
    const { id, ledger } = await plantEstate(product, tenant);
    await db.scan.deleteMany();
    await ledger.news();
    await provide({
      id,
      ledger,
      set: (value, data) => db.asset.update({ where: { id: id[value] }, data }),
      /** The round that runs an hour after the last. */
      async check() {
        await db.savedQuery.updateMany({ data: { restsUntil: null, checkedAt: fromNow(-hours(2)) } });
        await tendQueries(runtime);
        expect(await db.savedQuery.count({ where: { problem: { not: null } } })).toBe(0);
      },
      raised: async () =>
        Object.fromEntries(
          (await tenant.list('/vulnerabilities?source=saved-query')).map((issue) => [issue.asset.value, issue]),
        ),
    });
  },
});

test('a new match is told once, tagged and raised, and what matched already is not told', async ({
  product,
  tenant,
  estate: { ledger, set, check, raised },
}) => {
  const query = 'service:rdp';
  expect(await tenant.get(`${PATH}/preview?query=${query}`)).toMatchObject({
    total: 1,
    sample: [{ value: RDP, service: 'rdp' }],
    channels: ['email'],
  });
  const issue = { name: 'Desktop is public', rating: 'high' };
  const { id } = await tenant.post(PATH, { name: 'Desktops', query, notify: ['email'], tag: 'Remote', issue });
  await tenant.post(PATH, { name: 'For Slack alone', query, notify: ['slack'] });
  await check();
  expect(await raised()).toMatchObject({ [RDP]: { name: 'Desktop is public', status: { id: 'open' } } });
  expect(await ledger.news()).toEqual([]);

  await set(CLOSED, { isExposed: true });
  const root = await tenant.asset('acme.example');
  await product.db.scan.create({
    data: { tenantId: tenant.id, rootAssetId: root.id, state: 'running', startedAt: new Date() },
  });
  await check();
  expect(await ledger.news()).toEqual([]);
  await product.db.scan.deleteMany();
  await check();
  expect(await ledger.news()).toEqual([
    `New matches of saved queries (1): Desktops rdp on mail.acme.example (${CLOSED})`,
  ]);
  expect((await tenant.list('/search?query=own_tag:remote')).map(({ value }) => value).toSorted()).toEqual([
    CLOSED,
    RDP,
  ]);

  await tenant.put(`${PATH}/${id}`, { issue: { ...issue, rating: 'critical' } });
  await check();
  expect(await ledger.news()).toEqual([]);
  expect(await tenant.list('/vulnerabilities?query=source:saved-query severity:critical')).toHaveLength(2);
  expect(await tenant.get(`${PATH}/${id}`)).toMatchObject({ sharing: 'shared', tag: 'Remote', matchesCount: 2 });

  await tenant.put(`/vulnerabilities/${(await raised())[RDP].id}`, { status: 'fixed' });
  await check();
  expect((await raised())[RDP].status.id).toBe('fixed');
  await set(RDP, { lastSeenAt: fromNow(1000) });
  await set(CLOSED, { isExposed: false });
  await check();
  expect(await raised()).toMatchObject({ [RDP]: { status: { id: 'open' } }, [CLOSED]: { status: { id: 'fixed' } } });

  await tenant.call('DELETE', `${PATH}/${id}`);
  expect(await raised()).toMatchObject({
    [RDP]: { status: { id: 'withdrawn' } },
    [CLOSED]: { status: { id: 'fixed' } },
  });
});

test('an issue is fixed only when a look shows it, and never keeps its own query matching', async ({
  product,
  tenant,
  estate: { ledger, set, check },
}) => {
  const raise = (name, query) => tenant.post(PATH, { name, query, issue: { name, rating: 'critical' } });
  const standing = async ({ id }) =>
    (await product.db.issue.findMany({ where: { sightings: { some: { placeId: id } } }, include: { sightings: true } }))
      .map(({ status, sightings }) => `${status} ${sightings[0].state}`)
      .join();
  const login = await raise('Login', 'type:domain login:true NOT cdn:*');
  const recent = await raise('Recent', 'service:rdp first_seen:<7d');
  const severe = await raise('Severe', 'port:25 severity:critical');
  expect(
    (await tenant.send('POST', PATH, { name: 'Loop', query: 'has_issues:false', issue: login.issue })).status,
  ).toBe(422);

  const home = (data) => product.db.task.update({ where: { id: ledger.one.home.id }, data });
  await product.db.asset.updateMany({ data: { access: 'full', ceiling: 'full', wasContacted: true } });
  await product.db.task.updateMany({ data: { outcome: 'observed', observedAt: new Date(), triedAt: new Date() } });
  await product.db.probeDescription.createMany({ data: { id: 'home-page', title: 'Home page' }, skipDuplicates: true });
  await ledger.hand(ledger.one.home, { facts: [page('Just a moment')] });
  await home({ probe: 'home-page', isBlocked: true, problem: 'A bot challenge answered.' });
  await set(RDP, { createdAt: fromNow(-days(8)) });
  await product.db.queryMatch.updateMany({ where: { queryId: recent.id }, data: { matchedAt: fromNow(-days(7)) } });
  const [overflow] = await tenant.list(`/vulnerabilities?query=cve:* value:"${MAIL}"`);
  await tenant.put(`/vulnerabilities/${overflow.id}`, { status: 'fixed' });
  await check();
  expect([await standing(login), await standing(recent), await standing(severe)]).toEqual([
    'open unknown',
    'withdrawn withdrawn',
    'fixed absent',
  ]);

  await home({ isBlocked: false, problem: null });
  await check();
  expect(await standing(login)).toBe('fixed absent');
});

test('a query is checked again after a change, and not while nothing happens', async ({ product, tenant, estate }) => {
  const { id } = await tenant.post(PATH, { name: 'Tagged', query: 'own_tag:watch', notify: ['email'] });
  const { checkedAt } = await tenant.get(`${PATH}/${id}`);
  await tendQueries(product.runtime);
  expect(await tenant.get(`${PATH}/${id}`)).toMatchObject({ checkedAt, matchesCount: 0 });
  await tenant.put(`/assets/${estate.id[MAIL]}`, { tags: ['watch'] });
  await tendQueries(product.runtime);
  expect(await estate.ledger.news()).toEqual([expect.stringContaining(`Tagged smtp on mail.acme.example (${MAIL})`)]);
});

test('every query of the library can be saved, and an issuer is new only after the first scan', async ({
  product,
  tenant,
  estate,
}) => {
  const counts = {};
  for (const { description: _, ...terms } of await tenant.get(`${PATH}/library`))
    counts[terms.name] = (await tenant.post(PATH, terms)).matchesCount;
  expect(Object.keys(counts)).toHaveLength(12);
  expect(counts).toMatchObject({
    'New remote access': 1,
    'Logins outside the CDN': 1,
    'File transfer and sharing': 1,
    'Certificates from a new issuer': 0,
  });

  const tenantId = tenant.id;
  const rootAssetId = (await tenant.asset('acme.example')).id;
  await product.db.scan.create({ data: { tenantId, rootAssetId, state: 'completed', endedAt: new Date() } });
  for (const [value, issuer] of [
    ['renewed', "C=US, O=Let's Encrypt, CN=R12"],
    ['stranger', 'C=BM, O=Other Trust, CN=R11'],
  ]) {
    const data = { tenantId, rootAssetId, type: 'ssl', value, createdAt: fromNow(1000) };
    const { id: assetId } = await product.db.asset.create({ data });
    await product.db.certificate.create({
      data: { tenantId, assetId, issuer, subject: '', names: [], isRevoked: false, isSelfSigned: false },
    });
  }
  await estate.check();
  expect(await estate.ledger.news()).toEqual([expect.stringContaining('Certificates from a new issuer on stranger')]);
});

test("a viewer's queries and views are private, and cannot act", async ({ product, tenant }) => {
  const viewer = await joinCustomer(product, tenant.id, 'viewer@acme.example');
  await product.db.membership.updateMany({
    where: { user: { email: 'viewer@acme.example' } },
    data: { role: 'viewer' },
  });
  const terms = { name: 'Hunch', query: 'port:3389' };
  const own = await viewer.post(PATH, terms);
  const shared = await tenant.post(PATH, { ...terms, name: 'Ours', sharing: 'shared' });
  const view = { table: 'Issues', name: 'Hunch', filters: 'kev=1' };
  await viewer.post('/saved-views', view);
  const sharedView = await tenant.post('/saved-views', { ...view, name: 'Ours', isShared: true });

  const attempts = [
    ...[{ tag: 'x' }, { notify: ['email'] }, { issue: { name: 'x', rating: 'low' } }, { sharing: 'shared' }].flatMap(
      (more) => [
        ['POST', PATH, { ...terms, name: 'Other', sharing: 'private', ...more }],
        ['PUT', `${PATH}/${own.id}`, more],
      ],
    ),
    ['PUT', `${PATH}/${shared.id}`, { sharing: 'private' }],
    ['DELETE', `${PATH}/${shared.id}`],
    ['POST', '/saved-views', { ...view, isShared: true }],
    ['DELETE', `/saved-views/${sharedView.id}`],
  ];
  for (const attempt of attempts) expect((await viewer.send(...attempt)).status, JSON.stringify(attempt)).toBe(403);

  for (const path of [PATH, '/saved-views']) {
    expect((await viewer.get(path)).map(({ name }) => name)).toEqual(['Hunch', 'Ours']);
    expect((await tenant.get(path)).map(({ name }) => name)).toEqual(['Ours']);
  }
  expect((await tenant.send('GET', `${PATH}/${own.id}`)).status).toBe(404);
  expect(JSON.stringify(await product.db.event.findMany({ select: { data: true } }))).not.toContain('Hunch');
  expect(await product.runtime.database.inTenant(tenant.id, (db) => db.savedQuery.count())).toBe(1);
  const { status, body } = await viewer.send('POST', PATH, { name: 'Slip', query: 'prot:22' });
  expect([status, body.error.message]).toEqual([422, expect.stringContaining('Did you mean "port"?')]);
});

test("customers inherit the provider's queries and their tier's, and cannot change them", async ({
  product,
  tenant,
}) => {
  await product.stopWorker();
  const queries = [{ name: 'Roots', query: 'is_root:true', issue: { name: 'Is a root', rating: 'low' } }];
  for (const query of ['prot:22', 'check:no-such-check']) {
    const unreadable = { name: 'Bad', queries: [{ name: 'Slip', query }] };
    expect((await tenant.send('POST', '/portfolio/tiers', unreadable)).status).toBe(422);
  }
  const tier = await tenant.post('/portfolio/tiers', { name: 'Gold', queries });
  const { id } = await tenant.post('/portfolio/customers', {
    name: 'North',
    roots: ['north.example'],
    tierId: tier.id,
  });
  const admin = await joinCustomer(product, id, 'admin@north.example');
  const stranger = await product.db.tenant.create({ data: { name: 'Not approved' } });
  const forAll = await tenant.post(PATH, { name: 'Names', query: 'type:domain', tag: 'named', sharing: 'all' });
  await product.db.savedQuery.updateMany({ data: { checkedAt: null } });
  await tendQueries(product.runtime);

  const copies = await admin.get(PATH);
  expect(copies).toMatchObject([
    { name: 'Names', inheritedFrom: 'provider', matchesCount: 1 },
    { name: 'Roots', inheritedFrom: 'tier', matchesCount: 1 },
  ]);
  expect(await product.db.savedQuery.count({ where: { tenantId: stranger.id } })).toBe(0);
  expect(await admin.list('/search?query=tag:named issue:root')).toMatchObject([{ value: 'north.example' }]);
  for (const copy of copies) expect((await admin.send('DELETE', `${PATH}/${copy.id}`)).status).toBe(403);
  expect((await admin.send('POST', PATH, { name: 'Mine', query: 'port:22', sharing: 'all' })).status).toBe(403);

  await tenant.put(`${PATH}/${forAll.id}`, { query: 'type:port' });
  await tendQueries(product.runtime);
  expect(await admin.get(`${PATH}/${copies[0].id}`)).toMatchObject({ query: 'type:port', matchesCount: 0 });

  await tenant.put(`${PATH}/${forAll.id}`, { sharing: 'shared' });
  await tenant.call('PATCH', `/portfolio/tiers/${tier.id}`, { queries: [] });
  await product.runtime.database.inTenant(id, applyTier);
  await tendQueries(product.runtime);
  expect(await admin.get(PATH)).toEqual([]);
  expect(await inTenant(product, tenant, id).list('/vulnerabilities')).toMatchObject([{ status: { id: 'withdrawn' } }]);
});
