import { daysAgo } from './support.ts';
import { expect, test } from './world.ts';

const issueChanges = (tenant) => tenant.list('/changes?subject=issue');

test('a fault is one issue however often it is seen, closes when clean, and reopens', async ({ tenant, world }) => {
  for (let scans = 0; scans < 3; scans++) await tenant.scan();

  const issues = await tenant.issues('orderBy=asset');
  expect(issues.map(({ alertId, asset }) => `${alertId} ${asset.value}`)).toEqual([
    `old-server ${world.host.address}:80`,
    'public-file acme.example',
    'public-file www.acme.example',
  ]);
  expect(await issueChanges(tenant)).toHaveLength(3);

  world.site.pages['/secret'] = { status: 503 };
  await tenant.scan();
  expect(await world.statuses()).toEqual(['open', 'open', 'open']);
  expect(await tenant.list('/coverage?state=partial')).toMatchObject(
    ['acme.example', 'www.acme.example'].map((value) => ({
      asset: { value },
      title: 'Linked file',
      unchecked: [{ name: 'Public file', reason: 'It answered 503' }],
    })),
  );

  const beforeRepair = Date.now() / 1000;
  delete world.site.pages['/secret'];
  await tenant.scan();
  expect(await world.statuses()).toEqual(['open', 'fixed', 'fixed']);
  expect((await tenant.get(`/changes/summary?start=${beforeRepair}`)).issue).toEqual({
    appeared: 0,
    gone: 2,
    changed: 0,
  });
  expect((await tenant.get(`/changes/summary?end=${beforeRepair}`)).issue).toEqual({
    appeared: 3,
    gone: 0,
    changed: 0,
  });

  const afterRepair = Date.now() / 1000;
  world.site.pages['/secret'] = 'Secret';
  await tenant.scan();
  const history = await tenant.list(`/vulnerabilities/${issues[2].id}/history`);
  expect(history.map(({ text }) => text)).toEqual([
    'Found again',
    'Closed. The check ran again and found nothing.',
    'Found',
  ]);

  world.host.close();
  await tenant.scan();
  expect(await world.statuses()).toEqual(['fixed', 'fixed', 'fixed']);
  const openAt = async (at) => (await tenant.list(`/vulnerabilities-open-at?at=${at}`)).map(({ id }) => id).toSorted();
  expect(await openAt(beforeRepair)).toEqual(issues.map(({ id }) => id).toSorted());
  expect(await openAt(afterRepair)).toEqual([issues[0].id]);
  expect(await openAt(beforeRepair - 3600)).toEqual([]);
  expect(await tenant.list('/changes?subject=asset&change=gone')).toMatchObject([
    { asset: { id: issues[0].asset.id } },
  ]);
  const { total, counts } = await tenant.get('/coverage/summary');
  expect(counts.checked).toBe(total);
});

test('a rescan keeps triage and its note, and announces nothing', async ({ tenant, world }) => {
  await tenant.scan();
  const [port, name] = await tenant.issues('orderBy=asset');
  const beforeTriage = Date.now() / 1000;
  await tenant.put(`/vulnerabilities/${port.id}`, { status: 'accepted', note: 'Retired in May' });
  await tenant.put(`/vulnerabilities/${name.id}`, { status: 'fp', note: 'A decoy' });
  const changes = await issueChanges(tenant);

  await tenant.scan();
  world.site.headers.Server = 'new';
  await tenant.scan();

  expect((await tenant.issues('orderBy=asset')).map(({ status, note }) => [status.id, note])).toEqual([
    ['accepted', 'Retired in May'],
    ['fp', 'A decoy'],
    ['open', null],
  ]);
  expect(await issueChanges(tenant)).toEqual(changes);

  const { rating } = port.severity;
  await tenant.post('/issue-rules', {
    action: 'rerate',
    alertId: port.alertId,
    score: 10,
    reason: 'It holds the keys.',
  });
  const wasOpen = (query) => tenant.list(`/vulnerabilities-open-at?at=${beforeTriage}&${query}`);
  expect(await wasOpen(`rating=${rating}`)).toContainEqual(
    expect.objectContaining({ id: port.id, severity: expect.objectContaining({ rating: 'critical' }) }),
  );
  expect(await wasOpen('rating=critical')).toEqual([]);
  expect(await wasOpen('isKev=false')).toHaveLength(3);
});

test('a host that is silent for 8 days keeps its issues open, shown as unreachable', async ({
  product,
  tenant,
  world,
}) => {
  await tenant.scan();
  const flags = async () =>
    (await tenant.issues()).map(({ status, isUnreachable, isPossiblyFixed }) =>
      [status.id, isUnreachable, isPossiblyFixed].join(),
    );

  world.unplug();
  for (let day = 1; day <= 8; day++) {
    await product.db.issue.updateMany({ data: { lastSeenAt: daysAgo(day - 0.5) } });
    await tenant.scan();
    expect(await flags(), `day ${day}`).toEqual(Array(3).fill(`open,true,${day === 8}`));
  }
  expect(await tenant.issues('isUnreachable=true')).toHaveLength(3);
  expect(await tenant.issues('isUnreachable=false')).toEqual([]);
  const address = await tenant.asset(world.host.address);
  expect(await tenant.list(`/coverage?assetID=${address.id}`)).toMatchObject([
    { title: 'Ports', state: 'failed', reason: 'The host did not answer' },
    { title: 'Banner', state: 'stale', checksCount: 1 },
  ]);
  const { counts } = await tenant.get(`/coverage/summary?rootAssetID=${address.rootAsset.id}`);
  for (const [state, count] of Object.entries(counts))
    expect(await tenant.list(`/coverage?state=${state}`), state).toHaveLength(count);

  world.plugIn();
  await tenant.scan();
  expect(await flags()).toEqual(Array(3).fill('open,false,false'));
  expect(await issueChanges(tenant)).toHaveLength(3);

  await tenant.put(`/assets/${address.rootAsset.id}`, { scanMode: 'passive' });
  await tenant.scan();
  expect(await tenant.issues('isUnreachable=true')).toEqual([]);
  expect((await tenant.get('/coverage/summary')).limits).toEqual([
    { reason: expect.stringMatching(/^Passive mode/), assetsCount: 3 },
  ]);
});

test('when a name moves, its old address is left alone', async ({ lab, tenant, world }) => {
  await tenant.scan();
  const [onOldPort] = await tenant.issues('alertId=old-server');
  const moved = lab.host([]).http();
  for (const name of ['acme.example', 'www.acme.example']) lab.zone(name, { A: moved.address });
  const contacts = world.host.connections;

  await tenant.scan();
  const retest = await tenant.send('POST', `/vulnerabilities/${onOldPort.id}/retest`);
  await tenant.scan();

  const www = await tenant.asset('www.acme.example');
  expect((await tenant.list(`/changes?assetID=${www.id}&change=changed`)).map(({ text }) => text)).toEqual([
    `No longer resolves to ${world.host.address}`,
    `Now resolves to ${moved.address}`,
  ]);
  expect(retest.status).toBe(409);
  expect(moved.connections).toBeGreaterThan(0);
  expect(world.host.connections).toBe(contacts);
  expect(await world.statuses()).toEqual(['fixed', 'fixed', 'fixed']);
});
