import { request, ServerResponse } from 'node:http';
import { pack, unpack } from '@foreshore/network';
import { VERSION } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import { MAX_REPORTS } from '@foreshore/shared/scanning/agent';
import { addressKey, link } from '@foreshore/shared/scanning/facts';
import { emptyReport } from '@foreshore/shared/scanning/report';
import { onTestFinished, vi } from 'vitest';
import { offerLanes } from '../../packages/ledger/src/schedule/dispatch/lanes.ts';
import { PRIORITY } from '../../packages/ledger/src/schedule/due.ts';
import { catalogueWith } from '../engine/support.ts';
import { expect, latestScan, locationOf, openSession, test } from './support.ts';

test("a root that moves to a location of the installation keeps its issues, and an exclusion stops the agent's work", async ({
  lab,
  tenant,
  startAgent,
}) => {
  const web = lab.host('acme.example').https({ headers: { Server: 'nginx/1.20.1' } });
  const local = await tenant.scan();
  const summary = async () =>
    [
      ...(await tenant.issues()).map(({ id, status }) => `${id} ${status.id}`),
      ...(await tenant.list('/coverage')).flatMap(({ probe, state, reason }) =>
        probe !== 'data-sources' ? `${probe} ${state} ${reason}` : [],
      ),
    ].toSorted((one, other) => one.localeCompare(other));
  const before = await summary();
  expect(local.sources).toEqual([{ location: null, addresses: ['192.0.2.254'] }]);

  const location = await tenant.post('/operator/locations', { name: 'Frankfurt' });
  startAgent(lab, location.token, { SCAN_SOURCE_ADDRESSES: '198.51.100.1' });
  const root = await tenant.put(`/assets/${local.rootAssetId}`, { locationId: location.id });
  const remote = await tenant.untilScanned((await latestScan(tenant, root)).id);
  expect(remote.sources).toEqual([{ location: 'Frankfurt', addresses: ['198.51.100.1'] }]);
  expect(await summary()).toEqual(before);
  expect((await tenant.get('/scan-addresses')).map(({ addresses }) => addresses)).toEqual([
    ['192.0.2.254'],
    ['198.51.100.1'],
  ]);

  // A silent service keeps a probe waiting for longer than the agent may take to stop.
  const held = new Set();
  web.tcp(8080, (socket) => void held.add(socket.resume().once('close', () => held.delete(socket))));
  const scan = await tenant.post('/scans', { rootAssetId: root.id });
  await expect.poll(() => held.size).toBeGreaterThan(0);
  await tenant.post('/exclusions', { kind: 'address', value: web.address });
  await tenant.untilScanned(scan.id);
  await expect.poll(() => held.size, { timeout: 5000 }).toBe(0);
});

const withDnsOnly = test.extend({ options: { catalogue: catalogueWith([], []), timing: { slice: 200 } } });

withDnsOnly(
  "a token opens only its own location's jobs, and a report must fit its job",
  async ({ product, tenant }) => {
    const rival = await product.signUp('owner@rival.example');
    const own = await tenant.post('/locations', { name: 'Office' });
    const other = await rival.post('/locations', { name: 'Office' });
    const root = await tenant.post('/assets', { type: 'domain', value: 'acme.internal', locationId: own.id });
    expect(
      (await rival.send('PUT', `/assets/${(await rival.asset('rival.example')).id}`, { locationId: own.id })).status,
    ).toBe(404);

    const session = (token) => openSession(product, token);
    const [agent, stranger] = [await session(own.token), await session(other.token)];
    const jobs = await agent.jobs(2);
    const report = async (from, { id, workerId }, facts) => {
      const answer = { id, wasDisturbed: false, report: { ...emptyReport('observed'), facts } };
      return from.call('report', { workerId, body: await pack(JSON.stringify([answer])) });
    };
    const planted = [link('resolvesTo', addressKey('10.9.9.9'), 'dns')];

    expect((await agent.api.send('GET', '/assets')).status).toBe(401);
    expect((await stranger.call('lease', { agentId: agent.agentId, received: [], termsDigest: '' })).status).toBe(409);
    expect((await report(stranger, { ...jobs.get('source'), workerId: agent.agentId }, [])).status).toBe(404);
    expect((await agent.call('report', { workerId: 'nobody', body: '' })).status).toBe(422);
    await report(stranger, jobs.get('dns-records'), planted);
    await report(agent, jobs.get('source'), planted);
    await report(agent, jobs.get('dns-records'), [link('resolvesTo', addressKey('10.0.0.5'), 'dns')]);

    await tenant.untilScanned((await latestScan(tenant, root)).id);
    expect(await tenant.values('ipv4')).toEqual(['10.0.0.5']);
    expect(await tenant.list('/coverage?state=failed')).toMatchObject([
      { probe: 'source', reason: expect.stringContaining("The agent's report was refused") },
    ]);

    // An agent that reports nothing is still told of a block and of a pause.
    const lease = async () => (await agent.call('lease', { received: [], termsDigest: '' })).body.data;
    const orders = async () => Promise.all((await lease()).messages.map(({ body }) => unpack(body)));
    await tenant.post('/scans', { rootAssetId: root.id });
    await tenant.post('/operator/block-list', { range: '10.7.0.0/16', reason: 'Asked' });
    await expect.poll(async () => (await orders()).flatMap((given) => given.jobs)).toHaveLength(4);
    await expect.poll(async () => (await lease()).terms.blocked).toEqual(['10.7.0.0/16']);
    expect((await lease()).lanes).toHaveLength(2);
    await tenant.put('/operator/pause', { isPaused: true });
    await expect.poll(async () => (await lease()).lanes).toEqual([]);
    await expect.poll(async () => (await orders()).flatMap(({ stops }) => stops)).toHaveLength(2);

    // The backlog is the tenant's, however many locations it has.
    const neighbour = await session((await tenant.post('/locations', { name: 'Plant' })).token);
    const unread = { workerId: crypto.randomUUID(), body: '' };
    const waiting = { senderId: agent.agentId, partyId: tenant.id, recipientId: unread.workerId, body: '' };
    await product.db.agentMessage.createMany({ data: Array.from({ length: 2000 }, () => waiting) });
    expect([(await neighbour.call('report', unread)).status, (await stranger.call('report', unread)).status]).toEqual([
      429, 200,
    ]);

    await tenant.call('POST', `/locations/${own.id}/token`);
    expect((await agent.call('reference', { name: 'recog' })).status).toBe(401);
  },
);

withDnsOnly(
  "a flood of reports waits in its tenant's share, and another tenant's are read",
  async ({ product, tenant }) => {
    async function siteOf(owner) {
      const { id, token } = await owner.post('/locations', { name: 'Office' });
      const root = await owner.post('/assets', { type: 'domain', value: 'corp.internal', locationId: id });
      const agent = await openSession(product, token);
      return { ...agent, root, given: [...(await agent.jobs(2)).values()] };
    }
    const rival = await product.signUp('owner@rival.example');
    const [hostile, honest] = await Promise.all([siteOf(rival), siteOf(tenant)]);
    const [{ workerId }] = hostile.given;

    // Each is a few bytes that unpack to more than the limit.
    const body = await pack(' '.repeat(MAX_REPORTS.json + 1));
    const bomb = { senderId: hostile.agentId, partyId: rival.id, recipientId: workerId, body };
    await product.db.agentMessage.createMany({ data: Array.from({ length: 500 }, () => bomb) });
    const answers = honest.given.map(({ id }) => ({ id, wasDisturbed: false, report: emptyReport('observed') }));
    await honest.call('report', { workerId, body: await pack(JSON.stringify(answers)) });
    await tenant.untilScanned((await latestScan(tenant, honest.root)).id);
    expect(await product.db.agentMessage.count({ where: { partyId: rival.id } })).toBeGreaterThan(400);

    // Uploads that never end use up the tenant's share of the API, but not that of its heartbeats.
    const headers = {
      authorization: `Bearer ${hostile.token}`,
      'content-type': 'application/json',
      'content-length': MAX_REPORTS.packed,
    };
    const uploads = [1, 2, 3, 4].map(() => request(`${product.url}/api/agent/report`, { method: 'POST', headers }));
    for (const upload of uploads) upload.on('error', () => {}).write('{');
    const statusOf = async (agent, route, input) => (await agent.call(route, input)).status;
    await expect.poll(() => statusOf(hostile, 'templates', { wanted: [] })).toBe(429);
    expect(await statusOf(hostile, 'lease', { received: [], termsDigest: '' })).toBe(200);
    expect(await statusOf(honest, 'templates', { wanted: [] })).toBe(200);
    for (const upload of uploads) upload.destroy();
  },
);

test('reports are refused while 64 MB of them wait, and an agent keeps its own until there is room', async ({
  lab,
  product,
  tenant,
  startAgent,
}) => {
  const { id: locationId, token } = await tenant.post('/locations', { name: 'Office' });
  const hostile = await openSession(product, token);
  const workerId = crypto.randomUUID();
  await product.db.$executeRaw`
      INSERT INTO agent_messages (sender_id, party_id, recipient_id, body)
      SELECT ${hostile.agentId}::uuid, ${tenant.id}::uuid, ${workerId}::uuid, repeat('a', ${megabytes(16)}::int) FROM generate_series(1, 4)`;
  const refusal = await hostile.call('report', { workerId, body: '' });
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '1']);
  expect(refusal.body.error.message).toMatch(/reports are waiting/);
  await hostile.call('goodbye');

  const replies = vi.spyOn(ServerResponse.prototype, 'writeHead');
  onTestFinished(() => replies.mockRestore());
  startAgent(lab, token);
  lab.host([], '10.0.0.5').banner(22, 'SSH-2.0-OpenSSH_9.9\r\n');
  const root = await tenant.post('/assets', { type: 'ipv4', value: '10.0.0.5', locationId });
  await expect.poll(() => replies.mock.calls.map(([status]) => status)).toContain(429);
  expect(await product.db.agentMessage.count({ where: { partyId: tenant.id } })).toBe(4);

  await product.db.agentMessage.deleteMany({ where: { recipientId: workerId } });
  await tenant.untilScanned((await latestScan(tenant, root)).id);
  expect(await tenant.values('port')).toEqual(['10.0.0.5:22']);
});

withDnsOnly(
  'an agent of another version, or with a revoked token, is refused and says why',
  async ({ lab, tenant, startAgent }) => {
    const location = await tenant.post('/locations', { name: 'Office' });
    expect(await startAgent(lab, location.token, { version: '99.0.0' }).ended).toMatch(/version 99\.0\.0.*Install/);
    expect(await locationOf(tenant, location)).toMatchObject({ state: 'refused', agents: [{ version: '99.0.0' }] });

    const agent = startAgent(lab, location.token);
    await expect
      .poll(() => locationOf(tenant, location))
      .toMatchObject({ state: 'online', agents: [{ version: VERSION }] });
    await tenant.call('DELETE', `/locations/${location.id}/token`);
    expect(await agent.ended).toMatch(/replaced or revoked/);
    expect((await locationOf(tenant, location)).state).toBe('revoked');
    await tenant.call('DELETE', `/locations/${location.id}`);
    expect(await tenant.get('/locations')).toEqual([]);
  },
);

withDnsOnly("a location's passive work leaves the workers slots for other tenants", async ({ product, tenant }) => {
  const { id: locationId } = await tenant.post('/locations', { name: 'Office' });
  const { id: assetId } = await tenant.asset('acme.example');
  const task = { tenantId: tenant.id, assetId, locationId, priority: PRIORITY.scan, dueAt: new Date(0) };

  // The worker sees none of this before the offers are made.
  const offers = await product.db.$transaction(async (db) => {
    const expiresAt = new Date(Date.now() + 60_000);
    await db.agent.create({
      data: { locationId, host: 'test', version: VERSION, addresses: [], slots: 1000, expiresAt },
    });
    await db.task.createMany({
      data: Array.from({ length: 12 }, (_, nth) => ({ ...task, probe: `p${nth}`, lane: `l${nth}` })),
    });
    return offerLanes(db, 4);
  });
  expect(offers).toHaveLength(8);
});
