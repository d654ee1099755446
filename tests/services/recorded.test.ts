import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parseChallenge } from '../../packages/scanner/src/probes/services/protocols/smb/ntlm.ts';
import { parseShares } from '../../packages/scanner/src/probes/services/protocols/smb/shares.ts';
import { service } from '../../packages/scanner/src/probes/services/service.ts';
import { parsed } from '../../packages/scanner/src/probes/services/wire/bytes.ts';
import { examine } from './examine.ts';
import { expect, networkTo, observe, test } from './support.ts';

/** The replies of real servers from Debian 12 and conda-forge. Long pages are cut down to the parts that tell. */
const recording = (name) => JSON.parse(readFileSync(new URL(`recorded/${name}.json`, import.meta.url), 'utf8'));

/** Answers each message of each connection with what the real server answered at that point. */
function replaying(connections) {
  const left = structuredClone(connections);
  return (socket) => {
    const replies = left.shift() ?? [];
    socket.on('data', () => (replies.length > 0 ? socket.write(replies.shift(), 'base64') : socket.end()));
  };
}

async function scan(lab, port, { pages, connections }) {
  const host = pages ? lab.host([]).http({ port, pages }) : lab.host([]).tcp(port, replaying(connections));
  const run = new AbortController();
  const found = await examine(networkTo(lab.transport, { address: host.address }, run.signal), host.address, port);
  run.abort();
  return { ...found, host };
}

const SMB = ['smb-exposed', 'smb-signing-not-required'];
const OPEN_SMB = [...SMB, 'smb-guest-access'].toSorted();

test.for([
  ['alertmanager', 9093, 'Prometheus Alertmanager 0.25.0', ['alertmanager-no-auth']],
  ['docker-registry', 8000, 'Docker Registry', ['docker-registry-no-auth']],
  ['etcd', 8000, 'etcd 3.4.23', ['etcd-no-auth']],
  ['gitea', 3000, 'Gitea 1.25.5', ['open-registration']],
  ['gitea-installer', 3000, 'Gitea 1.25.5', ['unfinished-installer']],
  ['haproxy', 80, 'HAProxy 2.6.12', ['haproxy-stats']],
  ['influxdb', 8000, 'InfluxDB 1.6.7', ['influxdb-no-auth']],
  ['jupyter-notebook', 8888, 'Jupyter Notebook 6.4.12', ['jupyter-no-auth']],
  ['mini-httpd', 8000, 'mini_httpd 1.30', ['directory-listing']],
  ['minio-console', 8000, 'MinIO', ['minio-panel']],
  ['monit', 8000, 'Monit 5.33.0', ['monit-no-auth']],
  ['mosquitto', 1883, 'Mosquitto 2.0.11', ['mqtt-no-auth']],
  ['nats-monitoring', 8000, 'NATS Server', ['nats-monitoring-no-auth']],
  ['netdata', 8000, 'Netdata 1.37.1', ['netdata-no-auth']],
  ['opensearch', 9200, 'OpenSearch 3.5.0', ['elasticsearch-no-auth']],
  ['phpmyadmin', 80, 'phpMyAdmin 5.2.1', ['default-web-page', 'phpmyadmin-panel']],
  ['prometheus', 8000, 'Prometheus 2.42.0', ['prometheus-no-auth']],
  ['pushgateway', 9091, 'Prometheus Pushgateway 1.5.1', ['pushgateway-no-auth']],
  ['roundcube', 80, 'Roundcube 1.6.5', []],
  ['samba-guest-share', 445, 'Samba 4.17.12', OPEN_SMB],
  ['samba-no-guest-share', 445, 'Samba 4.17.12', SMB],
  ['samba-no-listing', 445, 'Samba', OPEN_SMB],
  ['squid', 8000, 'Squid 5.7', ['open-proxy']],
  ['supervisor', 8000, 'Supervisor 4.2.5', ['supervisor-no-auth']],
  ['syncthing', 8000, 'Syncthing 1.19.2', ['syncthing-no-auth']],
  ['tomcat', 8080, 'Apache Tomcat 10.1.60', ['tomcat-examples', 'tomcat-manager-panel']],
  ['traefik', 8080, 'Traefik 3.7.1', ['traefik-no-auth']],
  ['transmission', 8000, 'Transmission', ['transmission-no-auth']],
  ['vault', 8000, 'HashiCorp Vault 2.0.1', ['vault-uninitialised']],
  ['victoriametrics', 8000, 'VictoriaMetrics', ['victoriametrics-no-auth']],
  ['webfs', 8000, 'webfs 1.21', ['directory-listing']],
])('%s on port %i is %s, with the issues %j', async ([name, port, product, issues], { lab }) => {
  expect(await scan(lab, port, recording(name))).toMatchObject({ products: expect.arrayContaining([product]), issues });
});

test.for([
  ['Tinyproxy', 8000, ['open-proxy']],
  ['closed Tinyproxy', 8000, []],
  ['Privoxy', 8000, ['open-proxy']],
  ['Apache', 8080, ['open-proxy']],
])('%s as a proxy on port %i has the issues %j', async ([name, port, expected], { lab }) => {
  const { root, forwarded } = recording('proxies')[name];
  const proxy = (socket) =>
    socket.once('data', (request) => socket.end(request.includes('GET http:') ? forwarded : root));
  expect((await observe(lab, lab.host([]).tcp(port, proxy), service, { port })).issues).toEqual(expected);
});

test('a proxy is asked only for a site that cannot exist, and one that refuses is not open', async ({ lab }) => {
  const { pages } = recording('squid');
  const refusal = { status: 403, headers: { 'x-squid-error': 'ERR_ACCESS_DENIED 0' } };
  const { issues, host } = await scan(lab, 8000, { pages: { ...pages, '*': refusal } });
  const named = host.requests.map(({ headers }) => headers.host).filter((name) => !name.startsWith(host.address));
  expect(issues).toEqual([]);
  expect(new Set(named.map((name) => name.replace(/^\w+/, '')))).toEqual(new Set(['.invalid.']));
});

test('a reverse proxy whose backend is down is no open proxy', async ({ lab }) => {
  const down = { status: 503, headers: { server: 'squid/5.7', 'x-squid-error': 'ERR_CONNECT_FAIL 111' } };
  expect((await scan(lab, 8080, { pages: { '*': down } })).issues).toEqual([]);
});

test('an etcd that wants a user is exposed, and not open', async ({ lab }) => {
  const refusal = { status: 400, body: '{"error":"etcdserver: user name is empty","code":3}' };
  const pages = { ...recording('etcd').pages, '/v3/kv/range': refusal };
  expect((await scan(lab, 8000, { pages })).issues).toEqual(['container-api-exposed']);
});

test('an ordinary site is asked for no product’s paths', async ({ lab }) => {
  const { host } = await scan(lab, 80, { pages: { '/': '<!doctype html><title>Welcome</title>' } });
  expect(host.requests.filter(({ url }) => /invalid|haproxy|\/v1\/sys|sign_?up|\/api\/version/.test(url))).toEqual([]);
});

test('a damaged challenge or list of shares is read or refused', () => {
  const replies = recording('samba-guest-share').connections[2].map((reply) => Buffer.from(reply, 'base64'));
  const list = replies[6].subarray(replies[6].lastIndexOf('\x05\0\x02\x03'));
  expect(parseShares(list).map(({ name }) => name)).toEqual(['accounts', 'drawings', 'IPC$']);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }), fc.nat(400), (changes, end) => {
      const [challenge, shares] = [replies[1], list].map((whole) => {
        const bytes = Buffer.from(whole);
        for (const [at, value] of changes) bytes[at % bytes.length] = value;
        return bytes.subarray(0, end);
      });
      expect(parsed(() => parseChallenge(challenge).serverName.length) ?? 0).toBeLessThanOrEqual(32);
      expect(parsed(() => parseShares(shares).length) ?? 0).toBeLessThan(30);
    }),
    { numRuns: 1000 },
  );
});
