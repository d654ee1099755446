import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CATALOGUE } from './catalogue/index.ts';
import { identifyService } from './on-ports.ts';
import { technologiesOnSites } from './on-sites.ts';
import { readRecogXml, recogFile, recogMatcher } from './recog.ts';
import { coreHits, detectedIn, wholeVersion } from './recognise.ts';
import { retireMatcher, retireRepository } from './retire.ts';

const SIGNS = CATALOGUE.flatMap((entry) => entry.signs.map((sign) => ({ ...sign, entry })));
const labelsOf = (found) => found.map(({ name, version }) => `${name} ${version}`.trim());

const onPort = (seen, recog?) =>
  identifyService({ service: null, transport: 'tcp', isTls: false, banner: '', ...seen }, recog);
const greeting = (banner) => ({ banner });
const served = (headers) => ({ service: 'http', http: { status: 200, body: '', headers } });

function onSite(body, { headers = {}, retire }: { headers?: object; retire?: object } = {}) {
  const page = { url: 'https://www.example.com/', status: 200, headers, body, isTruncated: false };
  return technologiesOnSites.interpret(
    { page, redirects: [] },
    { origin: 'https://www.example.com' },
    { data: { retire } },
  )[0].found;
}

test('the core set has at least 250 technologies, and every sign recognises its sample', () => {
  expect(new Set(CATALOGUE.map(({ name }) => name)).size).toBe(CATALOGUE.length);
  expect(CATALOGUE.length).toBeGreaterThanOrEqual(250);
  expect(
    CATALOGUE.filter(
      ({ signs, cpes }) => signs.length === 0 || cpes.some((cpe) => !/^[^:\sA-Z]+:[^:\sA-Z]+$/.test(cpe)),
    ),
  ).toEqual([]);

  const faults = SIGNS.flatMap(({ place, pattern, sample, entry }) => {
    const hits = coreHits([{ place, text: sample }]).filter(({ name }) => name === entry.name);
    const stated = pattern.exec(sample)?.[1];
    return pattern.test(sample) &&
      hits.some(({ version }) => version === (stated ? wholeVersion(stated, entry.parts) : version))
      ? []
      : [`${entry.name}: ${sample}`];
  });
  expect(faults).toEqual([]);
});

test('Usermin’s version is not taken for Webmin’s, though both send the same header', () => {
  const on = (title) => labelsOf(onSite(`<title>${title}</title>`, { headers: { server: 'MiniServ/1.550' } }));
  expect([on('Login to Usermin'), on('Login to Webmin')]).toEqual([['Usermin 1.550'], ['Webmin 1.550']]);
  const http = { status: 200, body: '<title>Login to Usermin</title>', headers: { server: 'MiniServ/1.550' } };
  expect(labelsOf(onPort({ service: 'http', http }).hits)).toEqual(['Usermin 1.550']);
});

test('no sample gives another technology a version', () => {
  const strays = SIGNS.flatMap(({ place, sample, entry }) =>
    labelsOf(coreHits([{ place, text: sample }]).filter(({ name, version }) => version && name !== entry.name)),
  );
  expect(strays).toEqual([]);
});

test.for([
  [greeting('SSH-2.0-OpenSSH_9.2p1 Debian-2+deb12u3'), '9.2p1', { distribution: 'Debian', revision: '2+deb12u3' }],
  [greeting('SSH-2.0-OpenSSH_5.9p1 Debian-5ubuntu1.10'), '5.9p1', { distribution: 'Ubuntu', revision: '5ubuntu1.10' }],
  [
    greeting('SSH-2.0-OpenSSH_9.2p1 Raspbian-2+rpt1+deb12u3'),
    '9.2p1',
    { distribution: 'Debian', revision: '2+deb12u3' },
  ],
  [greeting('SSH-2.0-OpenSSH_for_Windows_8.1'), '8.1', { distribution: undefined, os: 'Windows' }],
  [greeting('220 Debian.example.com ESMTP Exim 4.94.2 Thu, 01 Jan 2026'), '4.94.2', { distribution: undefined }],
  [
    greeting('220 mx.example.com ESMTP Exim 4.90_1 Ubuntu Thu, 01 Jan 2026'),
    '4.90_1',
    { distribution: 'Ubuntu', revision: undefined },
  ],
  [
    { service: 'dns', banner: '9.18.28-1~deb12u2-Debian' },
    '9.18.28',
    { distribution: 'Debian', revision: '1~deb12u2' },
  ],
  [
    { banner: '5.5.5-10.5.19-MariaDB-0+deb11u2', software: { name: 'MariaDB', version: '10.5.19' } },
    '10.5.19',
    { revision: '0+deb11u2' },
  ],
  [
    served({ server: 'Apache/2.4.6 (CentOS) OpenSSL/1.0.2k-fips' }),
    '2.4.6',
    { distribution: 'CentOS', beside: { 'openssl:openssl': '1.0.2k' } },
  ],
  [served({ 'x-powered-by': 'PHP/7.4.3-4ubuntu2.19' }), '7.4.3', { distribution: 'Ubuntu', revision: '4ubuntu2.19' }],
  [served({ 'x-powered-by': 'PHP/7.4.33-1+ubuntu20.04.1+deb.sury.org+1' }), '7.4.33', { distribution: undefined }],
  [served({ server: 'Apache/2.4' }), '', {}],
  [served({ server: 'Apache' }), '', {}],
])('%j is version %s, built as %j', ([seen, version, setting]) => {
  expect(detectedIn(onPort(seen).hits)[0]).toMatchObject({ version, setting });
});

test('a page is known by what it loads, and not by what it talks about or links to', () => {
  const article = `<title>Why we left Grafana and Solr Admin</title><p>We ran Apache/2.4.49 with /js/jquery-1.8.0.js.</p>
    <a href="/dana-na/auth/welcome.cgi">VPN</a><img src="https://blog.example.net/wp-content/a.png">
    <!-- <script src="https://cdn.example.net/jquery-1.9.1.js"></script> -->`;
  expect(onSite(article)).toEqual([]);

  const found = onSite(
    '<meta name="generator" content="WordPress 6.1.1"><script src="//cdn.example.net/npm/bootstrap@4.3.1/x.js?key=secret"></script>',
    {
      headers: { 'set-cookie': 'PHPSESSID=secret; Path=/' },
    },
  );
  expect(labelsOf(found)).toEqual(['PHP', 'WordPress 6.1.1', 'Bootstrap 4.3.1']);
  expect(JSON.stringify(found)).not.toContain('secret');
});

test('Recog and retire.js name what the core set does not know, and never give a second name to what it does', () => {
  const recog = recogMatcher({
    http_servers: recogFile.parse(
      readRecogXml(
        `<fingerprints><fingerprint pattern="^(a+)+\\1$"/><fingerprint pattern="^(\\w+)/([\\d.]+)$" flags="REG_ICASE">
        <param pos="0" name="service.vendor" value="Maker"/><param pos="1" name="service.product"/><param pos="2" name="service.version"/>
        <param pos="0" name="service.cpe23" value="cpe:/a:maker:thing:{service.version}"/><param pos="0" name="hw.device" value="Printer"/>
      </fingerprint></fingerprints>`,
        'http_servers.xml',
      ),
    ),
  });
  expect(onPort(served({ server: 'Thing/1.2' }), recog)).toMatchObject({
    hits: [{ name: 'Maker Thing', version: '1.2', cpe: 'a:maker:thing' }],
    device: 'Printer',
  });
  expect(labelsOf(onPort(served({ server: 'nginx/1.2.3' }), recog).hits)).toEqual(['nginx 1.2.3']);

  const named = (name) => ({ extractors: { filename: [`${name}-(§§version§§)(\\.min)?\\.js`] } });
  const retire = retireMatcher(retireRepository.parse({ jquery: named('jquery'), widgets: named('widgets') }));
  const page = ['jquery-1.9.1.min', 'widgets-2.0.1.min']
    .map((file) => `<script src="//cdn.example.net/${file}.js"></script>`)
    .join('');
  expect(labelsOf(onSite(page, { retire }))).toEqual(['jQuery 1.9.1', 'widgets 2.0.1']);
});

test('a page is read no deeper than a thousand elements', () => {
  const at = (depth) => labelsOf(onSite(`${'<b>'.repeat(depth)}<meta name="generator" content="WordPress 6.1.1">`));
  expect([at(900), at(40_000)]).toEqual([['WordPress 6.1.1'], []]);
});

test('any reply gives a bounded result', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(...SIGNS.map(({ sample }) => sample), '<script src="', '<base href="', '<title>', '">'),
  );
  const text = fc.tuple(fc.array(piece), fc.nat(40)).map(([pieces, times]) => pieces.join('').repeat(times));
  fc.assert(
    fc.property(text, text, (one, other) => {
      const found = [
        ...onSite(one, { headers: { server: other, 'set-cookie': other } }),
        ...detectedIn(onPort({ banner: one, software: { name: other.slice(0, 50), version: one.slice(0, 50) } }).hits),
        ...detectedIn(coreHits([{ place: 'code', text: one, source: '/a.js' }])),
      ];
      expect(found.length).toBeLessThanOrEqual(180);
      expect(
        found.filter(
          ({ name, version, evidence }) => name.length > 100 || version.length > 40 || evidence.length > 400,
        ),
      ).toEqual([]);
    }),
  );
});
