import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { factsIn, scannerOn, siteOn, test } from './support.ts';

const redirect =
  (location, headers = {}) =>
  (_, response) =>
    response.writeHead(302, { location, ...headers }).end();
const labelsIn = (report) =>
  factsIn(report, 'technologies').flatMap(({ found }) => found.map(({ name, version }) => `${name} ${version}`.trim()));

async function visit(lab, pages, { probe = 'product-versions', tables = {} } = {}) {
  const asked = [];
  const answer = (request, response) => {
    asked.push(`${request.method} ${request.url}`);
    const page = pages[request.url.split('?')[0]];
    if (typeof page === 'function') page(request, response);
    else response.writeHead(page ? 200 : 404).end(page ?? pages.missing);
  };
  const site = siteOn(lab.host('acme.example').http({ pages: { '*': answer } }));
  const scan = scannerOn(lab, { reference: { builds: async (name) => tables[name] } });
  const home = await scan('home-page', site);
  asked.length = 0;
  const known = probe === 'site-paths' ? { known: [] } : {};
  const report = home.followers.includes(probe)
    ? await scan(probe, { ...site, earlier: home.seen, ...known })
    : undefined;
  return { report, asked };
}

const OWA = {
  '/': redirect('/owa/auth/logon.aspx'),
  '/owa/auth/logon.aspx': '<html><link rel="shortcut icon" href="/owa/auth/15.2.858/themes/resources/favicon.ico">',
};

test('an ordinary site is asked nothing', async ({ lab }) => {
  expect((await visit(lab, { '/': '<title>Acme</title><a href="/owa/auth/">Mail</a>' })).report).toBeUndefined();
});

test('a product is asked until it gives an exact version', async ({ lab }) => {
  const owa = redirect('/owa/auth/logon.aspx', { 'X-OWA-Version': '15.2.858.5' });
  const { report, asked } = await visit(lab, { ...OWA, '/owa/': owa });
  expect(labelsIn(report)).toEqual(['Microsoft Exchange Server 15.2.858.5']);
  expect(asked).toEqual(['GET /owa/']);
});

test('a request that fails leaves a range, and a gap', async ({ lab }) => {
  const { report } = await visit(lab, { ...OWA, '/owa/': (_, response) => response.writeHead(503).end() });
  expect(labelsIn(report)).toEqual(['Microsoft Exchange Server 15.2.858.x']);
  expect(report.problem).toMatch(/version of Microsoft Exchange Server could not be read.*503/);
});

test.for([
  [{ 1_704_067_200: { versions: ['14.1-1.1'] } }, 'Citrix NetScaler 14.1-1.1'],
  [undefined, 'Citrix NetScaler'],
])('a time stamp is looked up in %j', async ([netscaler, label], { lab }) => {
  const file = gzipSync('{}');
  file.writeUInt32LE(1_704_067_200, 4);
  const pages = { '/': '<title>Citrix Gateway</title>', '/vpn/js/rdx/core/lang/rdx_en.json.gz': file };
  const { report } = await visit(lab, pages, { tables: { netscaler } });
  expect(labelsIn(report)).toEqual([label]);
  expect(factsIn(report, 'technologies')[0].found[0].evidence).toContain('build 1704067200');
});

test.for([
  ['<script src="auth-6.2.5-2996728830(eng).js"></script>', '', ['SonicWall SonicOS']],
  ['<html>', "<link href='/swl_login.10.2.1.2-24sv.css' rel='stylesheet'>", ['SonicWall SMA 100 10.2.1.2-24sv']],
  ['<html>', '<title>Virtual Office</title>', []],
])("%#: SonicWall's shared header names no model, but its pages may", async ([home, welcome, labels], { lab }) => {
  const page = (body) => (_, response) => response.writeHead(200, { server: 'SonicWALL SSL-VPN Web Server' }).end(body);
  const { report } = await visit(lab, { '/': page(home), '/cgi-bin/welcome': page(welcome) });
  expect(labelsIn(report)).toEqual(labels);
});

test('vSphere is sent its one documented POST', async ({ lab }) => {
  const { report, asked } = await visit(lab, {
    '/': '<script>document.write("<title>" + ID_VC_Welcome + "</title>");</script>',
    '/sdk': '<about><fullName>VMware vCenter Server 7.0.2 build-17920168</fullName></about>',
  });
  expect(labelsIn(report)).toEqual(['VMware vCenter Server 7.0.2 build 17920168']);
  expect(asked).toEqual(['POST /sdk']);
});

test('an error page’s header is read as that of the product on the home page', async ({ lab }) => {
  const pages = { '/': '<title>Login to Usermin</title>' };
  const host = lab.host('acme.example').http({ headers: { Server: 'MiniServ/1.550' }, pages });
  const scan = scannerOn(lab);
  const { seen: earlier } = await scan('home-page', siteOn(host));
  expect(labelsIn(await scan('site-paths', { ...siteOn(host), earlier, known: [] }))).toEqual([]);
});

test('the error page and the pages that checks fetch give versions', async ({ lab }) => {
  const pages = {
    '/': '<title>Acme</title>',
    missing: '<!doctype html><h1>HTTP Status 404</h1><h3>Apache Tomcat/9.0.30</h3>',
    '/server-status': '<html><script>var rcmail = new rcube_webmail(); rcmail.set_env({"rcversion":10607})</script>',
  };
  const { report } = await visit(lab, pages, { probe: 'site-paths' });
  expect(labelsIn(report)).toEqual(['Apache Tomcat 9.0.30', 'Roundcube 1.6.7']);
});
