// Runs in namespaces of its own, and prints what it saw. No network here has a route out.
//
//   server and proxy (172.30.0.1) ---- (172.30.0.2) agent (10.77.0.2) ---- DNS and hosts (10.77.0.1, .5, .6)
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { createAuthority } from '@foreshore/lab';

const COMMAND = 'apps/cli/dist/foreshore.js';
const LEASE_SECONDS = 4;
const LOGIN = { email: 'owner@acme.example', password: 'a long enough password' };
const QUIET = { stdio: ['ignore', 'ignore', 'inherit'] };

if (Object.keys(networkInterfaces()).length > 0) throw new Error('This network namespace is not an empty one.');
const folder = mkdtempSync(join(tmpdir(), 'foreshore-agent-'));
chmodSync(folder, 0o711);
const fileOf = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
const ip = (commands, pid = process.pid) =>
  execFileSync('nsenter', [`--net=/proc/${pid}/ns/net`, 'ip', '-batch', '-'], {
    input: commands.join('\n'),
  }).toString();

async function until(isDone, seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Waited too long for ${isDone}`);
    await sleep(100);
  }
}

// The networks.
execFileSync('mount', ['--bind', fileOf('resolv.conf', 'nameserver 10.77.0.1\n'), '/etc/resolv.conf']);
execFileSync('mount', ['--bind', fileOf('hosts', '127.0.0.1 localhost foreshore.example\n'), '/etc/hosts']);
const site = spawn('unshare', ['--net', process.execPath, '--import', 'tsx', 'tests/programs/agent/site.ts'], {
  stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
});
const machine = spawn('unshare', ['--net', 'sh', '-c', 'echo; exec sleep infinity']);
await Promise.all([once(site, 'message'), once(machine.stdout, 'data')]);
ip([
  'link set lo up',
  `link add uplink type veth peer name uplink netns ${machine.pid}`,
  'address add 172.30.0.1/30 dev uplink',
  'link set uplink up',
]);
ip(
  [
    `link add lan type veth peer name lan netns ${site.pid}`,
    'address add 172.30.0.2/30 dev uplink',
    'address add 10.77.0.2/24 dev lan',
    'link set uplink up',
    'link set lan up',
    'route add default via 10.77.0.1',
  ],
  machine.pid,
);
ip([...[1, 5, 6].map((host) => `address add 10.77.0.${host}/24 dev lan`), 'link set lan up'], site.pid);
const askSite = async (message = {}) => (site.send(message), (await once(site, 'message'))[0]);
await askSite({ listen: true });

// The server listens on loopback, so the agent can reach it only through the proxy, and TLS.
const authority = await createAuthority();
const trusted = fileOf('authority.pem', authority.certificate.toString('pem'));
const { cert, key } = await authority.issue({ names: ['foreshore.example'] });
tls
  .createServer({ cert, key }, (socket) => {
    const upstream = net.connect(3000, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .pipe(socket);
  })
  .listen(443, '127.0.0.1');
spawn(
  'tinyproxy',
  ['-d', '-c', fileOf('proxy.conf', 'Listen 172.30.0.1\nPort 3128\nConnectPort 443\nTimeout 600\n')],
  QUIET,
);
const shared = { PATH: process.env.PATH, LOG_LEVEL: 'error' };
const server = spawn(process.execPath, [COMMAND, 'start'], {
  ...QUIET,
  env: {
    ...shared,
    DATA_DIR: join(folder, 'data'),
    FEEDS_OFF: 'all',
    SCREENSHOTS: 'false',
    SCAN_PACE: 'fast',
    SCAN_THREADS: '0',
    API_RATE_LIMIT: '1000000',
    AGENT_LEASE: String(LEASE_SECONDS),
  },
});

const startAgent = (token) =>
  spawn('nsenter', [`--net=/proc/${machine.pid}/ns/net`, process.execPath, COMMAND, 'agent'], {
    ...QUIET,
    env: {
      ...shared,
      FORESHORE_URL: 'https://foreshore.example',
      FORESHORE_AGENT_TOKEN: token,
      HTTPS_PROXY: 'http://172.30.0.1:3128',
      NODE_EXTRA_CA_CERTS: trusted,
      SCAN_THREADS: '1',
      DNS_RATE: '5000',
    },
  });

let login;
async function api(route, body?) {
  const response = await fetch(`http://127.0.0.1:3000/api${route}`, {
    method: body ? 'POST' : 'GET',
    body: JSON.stringify(body),
    headers: { 'Content-Type': 'application/json', ...(login && { Authorization: `Bearer ${login.auth_token}` }) },
  });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return (await response.json()).data;
}

async function addLocation(name) {
  const { id, token } = await api('/locations', { name });
  const root = await api('/assets', { type: 'domain', value: 'corp.internal', locationId: id });
  const scan = async () => (await api(`/scans?rootAssetID=${root.id}`))[0];
  const list = async (route, textOf) => (await api(`${route}?size=1000&rootAssetID=${root.id}`)).map(textOf).toSorted();
  return {
    token,
    scan,
    state: async () => (await api('/locations')).find((location) => location.id === id).state,
    async result() {
      await until(async () => (await scan()).state === 'completed');
      return {
        sources: (await scan()).sources,
        assets: await list('/assets', ({ value }) => value),
        issues: await list('/vulnerabilities', ({ alertId, targets, status }) => `${alertId} ${targets} ${status.id}`),
        coverage: await list('/coverage', ({ asset, probe, state }) => `${asset.value} ${probe} ${state}`),
      };
    },
  };
}

try {
  await until(() => api('/health').then(Boolean, () => false));
  await api('/auth/signup', { ...LOGIN, user_details: [{ name: 'First Name', value: 'Test' }] });
  login = await api('/auth/login', LOGIN);
  const seen = { routesOfServer: JSON.parse(execFileSync('ip', ['-json', 'route'])).map(({ dst }) => dst) };

  const calm = await addLocation('Calm');
  const first = startAgent(calm.token);
  seen.calm = await calm.result();
  first.kill();
  [seen.exitCode] = await once(first, 'exit');

  // The web server keeps its answers back, so that the agent is in the middle of a job each time.
  const untilStalled = () => until(async () => (await askSite()).stalled > 0);
  const untilLetGo = (seconds) => until(async () => (await askSite()).stalled === 0, seconds);
  await askSite({ isStalling: true });
  const disturbed = await addLocation('Disturbed');
  const doomed = startAgent(disturbed.token);
  await untilStalled();
  doomed.kill('SIGKILL');
  await untilLetGo();
  await until(async () => (await disturbed.state()) !== 'online');
  seen.stateAfterKill = await disturbed.state();

  startAgent(disturbed.token);
  await untilStalled();
  ip(['link set uplink down']);
  await sleep((LEASE_SECONDS + 1.5) * 1000);
  await untilLetGo(0);
  const before = (await askSite({ isStalling: false })).connections;
  await sleep(1500);
  const { state, waitsFor } = await disturbed.scan();
  seen.scanWhileCut = { state, waitsFor };
  seen.connectionsWhileCut = (await askSite()).connections - before;
  ip(['link set uplink up']);
  seen.disturbed = await disturbed.result();
  console.log(JSON.stringify(seen));
} finally {
  server.kill();
  await once(server, 'exit');
  rmSync(folder, { recursive: true, force: true });
}
// The other processes end with this one, which is the first of its namespace.
process.exit(0);
