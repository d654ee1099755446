import http2 from 'node:http2';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { assetOf, checksIn, scannerOn, siteOn, test } from './support.ts';

function site(request, response) {
  if (request.url === '/.env')
    return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('APP_KEY=a\n'));
  if (request.url === '/.git/HEAD') return response.stream.session.destroy();
  if (request.url !== '/') return response.writeHead(404).end();
  return response.writeHead(200, { 'set-cookie': ['theme=a', 'sessionid=a'] }).end(`<html>${request.authority}`);
}

const only505 = (request, response) =>
  request.httpVersion === '2.0' ? site(request, response) : response.writeHead(505).end();

test.for([
  ['refuses the handshake of others', 443, (issued) => http2.createSecureServer(issued, site)],
  ['answers others with 505', 443, (issued) => http2.createSecureServer({ ...issued, allowHTTP1: true }, only505)],
  ['has no TLS', 7001, () => http2.createServer(site)],
])('a site that speaks only HTTP/2, and %s, gets the web checks', async ([, port, create], { lab }) => {
  const server = create(await lab.authority.issue({ names: ['acme.example'] }));
  const host = lab.host('acme.example').tcp(port, (socket) => server.emit('connection', socket));
  const scan = scannerOn(lab);

  const service = await scan('service', {
    asset: assetOf('port', `${host.address}:${String(port)}`),
    address: host.address,
    known: { isUdpOnly: false, wasTls: false },
  });
  const home = await scan('home-page', siteOn(host, port));
  const paths = await scan('site-paths', { ...siteOn(host, port), earlier: home.seen, known: [] });

  expect(service.seen).toMatchObject({ service: 'http', isTls: port === 443, http: { status: 200 } });
  expect(home.seen.page.body).toContain('<html>acme.example');
  expect(checksIn(home, 'present')).toContain('cookie-without-httponly');
  expect(checksIn(paths, 'present')).toEqual(['exposed-env-file', ...(port === 443 ? [] : ['no-https-redirect'])]);
  expect(checksIn(paths, 'unknown')).toContain('exposed-git');
  expect(checksIn(paths, 'absent').length).toBeGreaterThan(50);
});
