import { recordDailyTotals } from '@foreshore/core/triage/statistics';
import { daysAgo, epoch, expect, test } from './support.ts';

const query = (filter) => new URLSearchParams(filter).toString();

test('every filter lists its issues, and every total agrees with the list', async ({ product, tenant, scene }) => {
  const { ids, find } = scene;
  const { db } = product;
  const old = await find('no-header', 'app.staging.acme.example');
  await db.issue.update({
    where: { id: old.id },
    data: { createdAt: daysAgo(20), lastSeenAt: daysAgo(8), dueAt: daysAgo(1) },
  });
  await db.asset.update({ where: { id: old.asset.id }, data: { lastSeenAt: daysAgo(8), tags: ['legacy'] } });
  await db.asset.update({ where: { id: ids['192.0.2.2:22'] }, data: { isFalsePositive: true } });
  await tenant.put(`/vulnerabilities/${old.id}`, { assigneeId: tenant.account.id });

  const counts = {
    '': 8,
    [`assetID=${ids['192.0.2.1:443']}`]: 2,
    [`exclude.assetId=${ids['www.acme.example']}`]: 5,
    [`rootAssetId=${ids['other.example']}`]: 1,
    [`assigneeID=${tenant.account.id}`]: 1,
    'assetType=port': 3,
    'assetValueIncludes=STAGING': 1,
    'alertId=open-folder,has-banner': 3,
    'nameExact=Overflow in Webd': 1,
    'nameIncludes=cve-2001': 3,
    'nameIncludes=%25': 2,
    'nameStartsWith=a ': 3,
    'type=dast,other': 5,
    'group=information-leakage': 3,
    'rating=critical,info': 2,
    'rating=low': 2,
    'confidence=version': 3,
    'severityGte=5.3&severityLte=7.5': 4,
    'severityLte=0': 1,
    'epssScoreGte=0.5': 2,
    'epssPercentileLte=0.9': 1,
    'tags=legacy': 1,
    'isKev=true': 2,
    'isKev=false': 6,
    'isNew=false': 1,
    'isPossiblyFixed=true': 1,
    'isPossiblyFixed=false': 7,
    'isOverdue=true': 1,
    'isOverdue=false': 7,
    'isAssigned=false': 7,
    'isAssetActive=false': 1,
    'isAssetFalsePositive=true': 1,
    'status=fixed': 0,
    [`lastSeenAtGte=${epoch(-7)}`]: 7,
    [`createdAtLte=${epoch(-10)}`]: 1,
    [`dueAtGte=${epoch(0)}&dueAtLte=${epoch(4)}`]: 2,
  };
  for (const [filter, count] of Object.entries(counts)) {
    expect(await tenant.issues(filter), filter).toHaveLength(count);
    expect((await tenant.get(`/stats/vulnerabilities/last?${filter}`)).total, filter).toBe(count);
  }

  for (const [rating, count] of Object.entries((await tenant.get('/stats/vulnerabilities/by-rating/last')).counts))
    expect(await tenant.issues(`rating=${rating}`), rating).toHaveLength(count);
  for (const { count, ...bounds } of (await tenant.get('/stats/vulnerabilities/by-score/last')).bands)
    expect(await tenant.issues(query(bounds)), query(bounds)).toHaveLength(count);
  for (const [type, count] of Object.entries((await tenant.get('/stats/by-asset-type/last')).counts))
    expect(await tenant.assets(`assetType=${type}`), type).toHaveLength(count);
  expect(await tenant.get('/stats/vulnerabilities/total-score/last')).toEqual({ total: 8, score: 5.2 });
  expect(await tenant.get('/stats/vulnerabilities/total-score/last?status=fp')).toEqual({ total: 0, score: null });

  for (const field of ['lastSeenAt', 'createdAt', 'severity', 'epss', 'name', 'asset', 'dueAt', 'status']) {
    const pages = await Promise.all(
      [1, 2, 3].map((page) => tenant.get(`/vulnerabilities?orderBy=-${field}&size=3&page=${page}`)),
    );
    expect(pages.flat(), field).toEqual((await tenant.issues(`orderBy=${field}`)).toReversed());
  }
  expect((await tenant.issues('orderBy=-epss')).map(({ epss }) => epss?.score).slice(0, 4)).toEqual([
    0.94,
    0.94,
    0.02,
    undefined,
  ]);

  const unique = await tenant.list('/vulnerabilities-unique');
  expect(unique.map(({ id, assetsCount, issuesCount }) => [id, assetsCount, issuesCount])).toEqual([
    ['CVE-2001-0002', 1, 1],
    ['CVE-2001-0001', 2, 2],
    ['open-folder', 1, 2],
    ['no-header', 2, 2],
    ['has-banner', 1, 1],
  ]);
  expect(await tenant.list('/misconfigurations')).toHaveLength(3);
  expect(await tenant.list('/misconfigurations-unique')).toHaveLength(2);
  expect(await tenant.get(`/misconfigurations/${old.id}`)).toMatchObject({ isOverdue: true, isNew: false });
  const cve = await find('CVE-2001-0002', '192.0.2.1:443');
  expect((await tenant.send('GET', `/misconfigurations/${cve.id}`)).status).toBe(404);
});

test('history has the days on record and a live today', async ({ product, tenant, scene }) => {
  const record = (count) => product.runtime.database.inTenant(tenant.id, (db) => recordDailyTotals(db, daysAgo(count)));
  const fix = (filter) => tenant.post('/vuln-bulk-actions/update-status', { filter, status: 'fixed' });
  const groupOf = async (value) =>
    (await tenant.post('/groups', { name: value, assets: [{ id: scene.ids[value], includeChildren: true }] })).id;
  // Both lead to 192.0.2.1, whose issues must count once.
  const [www, staging] = [await groupOf('www.acme.example'), await groupOf('staging.acme.example')];
  await product.db.group.update({ where: { id: www }, data: { createdAt: daysAgo(8) } });
  await product.db.group.update({ where: { id: staging }, data: { createdAt: daysAgo(2) } });
  await Promise.all([record(7), record(7)]);
  await fix({ isKev: true });
  await record(1);
  await fix({ rating: ['critical'] });

  const totals = async (route) => (await tenant.get(`/stats/${route}`)).map(({ total }) => total);
  expect(await totals('vulnerabilities')).toEqual([9, 7, 5]);
  expect(await totals('vulnerabilities?isKev=true')).toEqual([2, 0, 0]);
  expect(await totals('vulnerabilities?status=fixed')).toEqual([0, 2, 4]);
  expect(await totals(`vulnerabilities/by-score?rootAssetID=${scene.ids['other.example']}`)).toEqual([1, 1, 1]);
  expect(await totals(`vulnerabilities/total-score?start=${epoch(-3)}&end=${epoch(-1)}`)).toEqual([7]);
  expect(await totals(`vulnerabilities?userGroupID=${www}`)).toEqual([5, 4, 3]);
  expect(await totals(`vulnerabilities?userGroupID=${www},${staging}`)).toEqual([6, 4]);
  expect(await totals('by-asset-type?isActive=true')).toEqual([10, 10, 10]);
  expect(await totals(`assets-discovered?start=${epoch(-1)}&assetType=port`)).toEqual([3]);
  expect((await tenant.get('/stats/vulnerabilities/by-rating'))[0]).toEqual({
    date: daysAgo(7).toISOString().slice(0, 10),
    total: 9,
    counts: { critical: 2, high: 2, medium: 2, low: 2, info: 1 },
  });
  expect((await tenant.send('GET', `/stats/vulnerabilities?start=${epoch(0)}&end=${epoch(-1)}`)).status).toBe(422);
});

test('fix first ranks actions, and says why', async ({ tenant, scene }) => {
  const actions = await tenant.list('/fix-first');

  expect(actions.map(({ title }) => title)).toEqual([
    'Upgrade Webd on 2 assets to 2.4.10 or later',
    'Fix “A folder is open” on www.acme.example',
    'Upgrade Shelld on app.staging.acme.example (192.0.2.2:22)',
    'Fix “100% of replies lack a header” on 2 assets',
  ]);
  expect(actions[0]).toMatchObject({
    effect: 'Closes 3 issues, 2 known to be exploited',
    reasons: [
      'Known to be exploited (CISA KEV): CVE-2001-0001',
      '94% chance of exploitation within 30 days (EPSS)',
      'Severity up to 9.8, critical',
      'The version is in the affected range',
    ],
  });
  for (const { id, issuesCount } of actions)
    expect(await tenant.issues(query({ actionID: id, status: 'open' })), id).toHaveLength(issuesCount);

  await tenant.post('/vuln-bulk-actions/update-status', { filter: { actionID: actions[0].id }, status: 'accepted' });
  expect((await tenant.list('/fix-first'))[0]).toMatchObject({ rank: 1, id: actions[1].id });
  expect(await tenant.list(`/fix-first?rootAssetID=${scene.ids['other.example']}`)).toEqual([]);
});

test('addresses and ports sort by number', async ({ product, tenant, scene }) => {
  const sorted = {
    port: ['192.0.2.1:443', '192.0.2.2:22', '192.0.2.2:443', '192.0.2.2:1433', '192.0.2.10:80', '[2001:db8::9]:80'],
    ipv4: ['192.0.2.1', '192.0.2.2', '192.0.2.10'],
    cidr: ['192.0.2.16/28', '192.0.2.128/25', '2001:db8::/64'],
  };
  for (const [type, values] of Object.entries(sorted)) {
    const data = values.map((value) => ({ tenantId: tenant.id, type, value, rootAssetId: scene.ids['acme.example'] }));
    await product.db.asset.createMany({ data, skipDuplicates: true });
    expect((await tenant.assets(`assetType=${type}&orderBy=value`)).map(({ value }) => value)).toEqual(values);
  }
});

test('an address and its names have the issues of its ports, in the filter and in the order', async ({
  tenant,
  scene: { ids },
}) => {
  const counted = async (search) => (await tenant.assets(search)).map(({ value, issuesCount }) => [value, issuesCount]);
  await tenant.post('/vuln-bulk-actions/update-status', { filter: { alertId: ['CVE-2001-0002'] }, status: 'fixed' });

  const addresses = [
    ['192.0.2.2', 2],
    ['192.0.2.1', 1],
  ];
  expect(await counted('assetType=ipv4&hasIssues=true&orderBy=-issuesCount')).toEqual(addresses);
  expect(await counted('assetType=ipv4&orderBy=issuesCount')).toEqual(addresses.toReversed());
  expect(await counted('assetType=ipv4&hasDirectIssues=true')).toEqual([]);
  expect((await counted('assetType=domain&orderBy=-issuesCount')).map(([, count]) => count)).toEqual([4, 4, 1, 0, 0]);

  await tenant.post(`/assets/${ids['192.0.2.1:443']}/set-false-positive`);
  expect(await counted('assetType=ipv4&hasIssues=false')).toEqual([['192.0.2.1', 0]]);
});
