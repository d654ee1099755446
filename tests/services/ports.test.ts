import { COMMON_PORTS, SLICES, uncommonPortsIn } from '@foreshore/shared/ports';
import { ago, hours } from '@foreshore/shared/time';
import { commonPorts } from '../../packages/scanner/src/probes/services/common-ports.ts';
import { allPorts } from '../../packages/scanner/src/probes/services/sweeps.ts';
import { hex, join } from '../../packages/scanner/src/probes/services/wire/bytes.ts';
import { dnsReply, ftpServer, redisServer } from './peers.ts';
import { SERVERS } from './servers.ts';
import { expect, observe, openIssues, test } from './support.ts';

const scan = async (lab, host, more = {}) =>
  observe(lab, host, commonPorts, { known: { ports: [], udpOnly: [] }, ...more });
const ssh = SERVERS['a sound SSH server'][0];

test('the common list and the slices cover every port once', () => {
  const ports = [...COMMON_PORTS, ...SLICES.flatMap(uncommonPortsIn)].toSorted((one, other) => one - other);
  expect(ports.length).toBe(65_535);
  expect(ports.findIndex((port, index) => port !== index + 1)).toBe(-1);
  expect(COMMON_PORTS.size).toBeGreaterThan(1000);
});

test('open ports are found on hosts that drop or lose packets, and silence is never a result', async ({ lab }) => {
  const [dropping, lossy, hopeless, dead] = [1, 2, 3, 4].map(() => lab.host([]).http().tcp(6379, redisServer));
  const losingFirst = (host, count) => (port) => host.contacts.filter((each) => each === port).length <= count(port);
  dropping.closedPorts = 'drop';
  lossy.loses = losingFirst(lossy, (port) => Number(port % 100 === 79));
  hopeless.loses = losingFirst(hopeless, (port) => ({ 81: 1, 82: 2, 83: 3, 6379: 4 })[port] ?? 0);
  dead.unplug();

  const [[ofDropping, ofLossy, ofHopeless]] = await Promise.all([
    Promise.all([dropping, lossy, hopeless].map((host) => scan(lab, host))),
    expect(scan(lab, dead)).rejects.toThrow('The host did not answer on any port'),
  ]);
  for (const { seen } of [ofDropping, ofLossy]) expect([seen.open, seen.doubt]).toEqual([[80, 6379], undefined]);
  expect(ofHopeless.seen).toMatchObject({ open: [80], doubt: expect.stringContaining('may have been missed') });
});

test('a firewall that accepts every port gives one note, and the ports that talk', async ({ lab }) => {
  const received = [];
  const host = lab.host([]).https({ port: 8081 }).tcp(5432, SERVERS['Postgres with passwords'][0]).tcp(40_111, ssh);
  host.tcp(9100, (socket) => socket.on('data', (bytes) => received.push(bytes)).end());
  host.closedPorts = 'accept';

  const { seen, issues } = await scan(lab, host);
  expect(seen.open).toEqual([5432, 8081]);
  expect(issues).toEqual(['firewall-accepts-every-port']);
  expect(received).toEqual([]);
  expect((await observe(lab, host, allPorts, { target: '40000-40200', known: seen.open })).seen.open).toEqual([40_111]);
});

test('silence over UDP keeps open only a port that was a UDP service', async ({ lab }) => {
  const host = lab
    .host([])
    .udp(11_211, () => undefined)
    .udp(123, () => undefined);
  const { seen } = await scan(lab, host, { known: { ports: [123, 11_211], udpOnly: [123] } });
  expect([seen.closed, seen.silent]).toEqual([[11_211], [123]]);
});

test.for(['ECONNRESET', 'EPIPE'])('a port that accepts and hangs up at once is open (%s)', async (code, { lab }) => {
  const knock = async (to, timeout) => (to.port === 6379 ? code : lab.transport.knock(to, timeout));
  const { seen } = await scan(lab, lab.host([]), { transport: { ...lab.transport, knock } });
  expect(seen.open).toEqual([6379]);
});

test('running out of descriptors fails the scan rather than hiding ports', async ({ lab }) => {
  const knock = async (to, timeout) => (to.port === 6379 ? 'EMFILE' : lab.transport.knock(to, timeout));
  await expect(
    scan(lab, lab.host([]).tcp(6379, redisServer), { transport: { ...lab.transport, knock } }),
  ).rejects.toThrow('EMFILE');
});

test('ports and their issues close on refusal, after three silences, and never while the host is down', async ({
  lab,
  tenant,
}) => {
  const ntp = (message) =>
    (message[0] & 7) === 3 ? join(hex('24'), Buffer.alloc(47)) : join(hex('1682'), Buffer.alloc(20));
  const host = lab.host('acme.example', '2001:db8::9').tcp(6379, redisServer).tcp(6380, redisServer);
  host
    .tcp(53, SERVERS.DNS[0])
    .udp(53, (query) => dnsReply(query, { flags: 0x80 }))
    .udp(123, ntp);
  host.tcp(21, ftpServer('220 FTP\r\n', '230 In\r\n'));
  const at = (port) => `[2001:db8::9]:${port}`;
  const ports = async () =>
    Object.fromEntries(
      (await tenant.assets('assetType=port&withMeta=true')).map(({ value, metadata: { port } }) => [
        value,
        `${port.protocol} ${port.service} ${port.isOpen}`,
      ]),
    );
  const lasting = [`ftp-no-tls ${at(21)}`, `ntp-control-queries ${at(123)}`];

  await tenant.scan();
  expect(await ports()).toEqual({
    [at(21)]: 'tcp ftp true',
    [at(53)]: 'tcp dns true',
    [at(123)]: 'udp ntp true',
    [at(6379)]: 'tcp redis true',
    [at(6380)]: 'tcp redis true',
  });
  expect(await openIssues(tenant)).toEqual([
    `dns-open-resolver ${at(53)}`,
    `ftp-anonymous-login ${at(21)}`,
    ...lasting,
    `redis-no-auth ${at(6379)}`,
    `redis-no-auth ${at(6380)}`,
  ]);
  expect((await tenant.assets('service=NTP,ftp&orderBy=value')).map(({ value }) => value).toSorted()).toEqual([
    at(123),
    at(21),
  ]);

  host
    .close(6379)
    .tcp(21, ftpServer('220 FTP\r\n', '530 No\r\n'))
    .udp(53, (query) => dnsReply(query, { flags: 5 }));
  host.loses = (port) => port === 6380;
  await tenant.scan();
  await tenant.scan();
  host.unplug();
  expect((await tenant.scan()).progress.unchecked).toBeGreaterThan(0);
  expect(await openIssues(tenant)).toEqual([...lasting, `redis-no-auth ${at(6380)}`]);

  host.loses = (port) => port === 6380;
  await tenant.scan();
  expect(await openIssues(tenant)).toEqual(lasting);
  expect(await ports()).toMatchObject({
    [at(123)]: 'udp ntp true',
    [at(6379)]: 'tcp redis false',
    [at(6380)]: 'tcp redis false',
  });
});

test('a rare port is found on demand, and every later scan keeps it', async ({ lab, tenant }) => {
  const host = lab.host('acme.example').tcp(48_111, redisServer);
  await tenant.scan();
  expect(await tenant.values('port')).toEqual([]);

  await tenant.scan('acme.example', { ports: 'all' });
  expect(new Set(host.contacts).size).toBe(65_535);
  expect(await openIssues(tenant)).toEqual([`redis-no-auth ${host.address}:48111`]);

  host.close(48_111);
  await tenant.scan();
  expect(await openIssues(tenant)).toEqual([]);
});

test('the rolling sweep takes one slice at a time, and needs consent where only a name leads to the address', async ({
  lab,
  product,
  tenant,
}) => {
  const host = lab.host('acme.example').tcp(1777, ssh).tcp(3777, ssh);
  const sweeps = { where: { probe: 'rolling-sweep' } };
  const sweep = () => product.db.task.findFirst(sweeps);
  async function afterTwoHours() {
    await expect.poll(async () => (await sweep()).dueAt > new Date()).toBe(true);
    await product.db.task.updateMany({ ...sweeps, data: { dueAt: ago(hours(2)) } });
  }
  await tenant.scan();
  expect(await sweep()).toBeNull();

  await tenant.call('PATCH', '/policy', { rollingSweep: 'all' });
  await tenant.scan();
  await expect.poll(() => tenant.values('port')).toEqual([`${host.address}:1777`]);
  await afterTwoHours();
  await expect.poll(() => tenant.values('port')).toEqual([`${host.address}:1777`, `${host.address}:3777`]);

  await tenant.call('PATCH', '/policy', { rollingSweep: 'verified' });
  await afterTwoHours();
  await expect.poll(sweep).toMatchObject({ outcome: 'refused', dueAt: null });
  expect(host.contacts).not.toContain(4777);
});

test('a verified address or range is in the rolling sweep from the start', async ({ lab, tenant }) => {
  for (const [type, value, address] of [
    ['ipv4', '192.0.2.9', '192.0.2.9'],
    ['cidr', '192.0.2.2/31', '192.0.2.3'],
  ]) {
    lab.host([], address).tcp(1777, ssh);
    const { id } = await tenant.post('/assets', { type, value });
    await tenant.post(`/operator/roots/${id}/approve`, { authorisedBy: 'The owner' });
    await tenant.put(`/assets/${id}`, { scanMode: 'active' });
  }
  await expect.poll(() => tenant.values('port')).toEqual(['192.0.2.3:1777', '192.0.2.9:1777']);
});
