import { CATALOGUE } from '@foreshore/scanner/technologies';
import { OTHER_NAMES } from '@foreshore/shared/software/other-names';
import { SERVICES, UDP_PORTS } from '@foreshore/shared/software/services';
import fc from 'fast-check';
import { test as plainTest } from 'vitest';
import { describeQuestion, readQuestion } from '../../packages/core/src/providers/portfolio/question.ts';
import { placeInRange } from '../../packages/ledger/src/vulnerabilities/asked-range.ts';
import { GREETERS, RESPONDERS } from '../../packages/scanner/src/probes/services/protocols/index.ts';
import { UDP_SERVICES } from '../../packages/scanner/src/probes/services/udp/questions.ts';
import { loadFeeds, PRACTICE_CVES } from '../support/feeds.ts';
import { expect, test } from '../support/fixtures.ts';

const read = (query) => readQuestion({ query }, CATALOGUE);

plainTest.for([
  ['port 22 over TCP', '22/tcp', 'TCP/22', 'tcp port 22', '22 tcp'],
  ['port 22', '22', 'port 22', 'Port: 22', ':22'],
  ['port 161 over UDP', '161/udp', 'udp:161'],
  ['port 22 or 3389', '22,3389', 'ports 22 and 3389'],
  ['port 8000, 8001 or 8002', '8000-8002', 'ports 8000 – 8002'],
  ['CVE-2021-41773', 'CVE 2021-41773', 'cve‑2021‑41773', 'CVE_2021_41773', 'cve2021 41773', '2021-41773'],
  [
    'CVE-2021-41773',
    'https://nvd.nist.gov/vuln/detail/CVE-2021-41773',
    'https://www.cve.org/CVERecord?id=CVE-2021-41773',
  ],
  ['CVE-2021-41773 or CVE-2021-42013', 'CVE-2021-41773, CVE-2021-42013'],
  ['Apache HTTP Server', 'apache httpd', 'apache2', 'Apache HTTP server', 'apache httpd web server'],
  [
    'Apache HTTP Server, version 2.4.49',
    'Apache 2.4.49',
    'Apache/2.4.49 (Unix)',
    'apache httpd v2.4.49',
    'httpd version 2.4.49',
  ],
  ['Apache HTTP Server, version 2.4', 'Apache 2.4.x'],
  ['Apache HTTP Server, versions from 2.4.49 and up to 2.4.50', 'Apache 2.4.49-2.4.50', 'apache 2.4.49 to 2.4.50'],
  ['nginx, versions before 1.20.1', 'nginx < 1.20.1', 'nginx<1.20.1', 'NGINX before 1.20.1'],
  ['nginx, versions up to 1.20', 'nginx <= 1.20', 'nginx 1.20 and earlier'],
  ['nginx, versions from 1.2 and before 1.20', 'nginx >= 1.2, < 1.20'],
  ['OpenSSH, version 9.2p1', 'OpenSSH_9.2p1', 'openssh 9.2p1'],
  ['Fortinet FortiOS', 'FortiGate', 'forti gate', 'FortiGate firewall', 'FortiOS', 'Fortinet SSL-VPN'],
  ['Palo Alto Networks PAN-OS', 'GlobalProtect', 'panos', 'Palo Alto'],
  ['F5 BIG-IP or F5 BIG-IP APM, version 16.1', 'F5 BIG-IP 16.1', 'bigip 16.1'],
  ['SonicWall SMA 100', 'SonicWall SMA 100'],
  ['Microsoft Exchange Server', 'Exchange', 'OWA'],
  ['any rdp service', 'RDP'],
])('%s is understood however it is written', ([meaning, ...spellings]) => {
  for (const spelling of spellings) expect(describeQuestion(read(spelling)), spelling).toBe(meaning);
});

plainTest.for([
  ['Fortigat', /Did you mean Fortinet FortiOS/],
  ['log4j 2.14', /no CVE, port, service or product/],
  ['jenkins-02', /no CVE, port, service or product/],
  ['firewall', /no CVE, port, service or product/],
  ['2.4.49', /no CVE, port, service or product/],
  ['nginx on port 8080', /no CVE, port, service or product/],
  ['CVE-2021', /whole id/],
  ['port 70000', /1 to 65,535/],
  ['1-65535', /200 ports at most/],
  ['5060/udp', /Over UDP/],
])('%s is refused', ([query, message]) => expect(() => read(query)).toThrow(message));

plainTest('any text is either understood or refused with a 422', async () => {
  const word = fc.constantFrom(
    'nginx',
    'port',
    'cve',
    '-',
    '/',
    '22',
    '1.2',
    '<',
    'to',
    ' ',
    '(',
    'udp',
    'constructor',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.string({ unit: 'grapheme' }),
        fc.array(word).map((words) => words.join('')),
      ),
      async (query) => {
        const outcome = await Promise.resolve(query)
          .then(read)
          .then(describeQuestion)
          .then(
            () => 'understood',
            ({ code }) => code,
          );
        expect(['understood', 'UNPROCESSABLE_CONTENT']).toContain(outcome);
      },
    ),
  );
});

plainTest('the names are those that the scanner uses', () => {
  for (const { name } of CATALOGUE) expect(read(name).products, name).toContain(name);
  expect(CATALOGUE.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(OTHER_NAMES)));
  const identified = [...GREETERS, ...RESPONDERS, ...UDP_SERVICES].map(({ service }) => service);
  expect(identified.filter((service) => !(service in SERVICES))).toEqual([]);
  expect(new Set(UDP_SERVICES.map(({ port }) => port))).toEqual(new Set(UDP_PORTS));
});

plainTest.for([
  ['2.4.49', 'Apache 2.4', 'inside'],
  ['2.4.49', 'Apache 2.4.4', 'outside'],
  ['2.4', 'Apache 2.4.49', 'unknown'],
  ['', 'Apache < 2.4.49', 'unknown'],
  ['9.2p1', 'OpenSSH 9.2', 'inside'],
  ['9.8p1', 'OpenSSH < 9.8', 'outside'],
  ['2.0rc1', 'nginx < 2.0', 'inside'],
  ['1.20.2', 'nginx <= 1.20', 'inside'],
  ['15.2.1118', 'Exchange 2019', 'unknown'],
])('version "%s" and "%s": %s', ([version, query, place]) =>
  expect(placeInRange(version, read(query).range)).toBe(place),
);

test("a SonicWall portal is not clear of any model's CVE until its pages show the model", async ({ lab, tenant }) => {
  const pages = { '/': '<title>Virtual Office</title>' };
  lab.host('acme.example').http({ headers: { Server: 'SonicWALL SSL-VPN Web Server' }, pages });
  const flaw = { id: 'CVE-2024-900004', product: 'sonicwall:sma_200_firmware', below: '10.2.1.3' };
  await loadFeeds(lab, tenant, { cves: [flaw] });
  const verdictsAfterScan = async () => {
    await tenant.scan();
    return new Set((await tenant.list(`/portfolio/exposure?cve=${flaw.id}`)).map(({ verdict }) => verdict));
  };
  expect(await verdictsAfterScan()).toEqual(new Set(['versionUnknown']));
  pages['/cgi-bin/welcome'] = "<link href='/swl_login.10.2.1.7-50sv.css' rel='stylesheet'>";
  expect(await verdictsAfterScan()).toEqual(new Set());
});

test('a scanned customer is found by every form of the question, and is not clear once its site is blocked', async ({
  lab,
  tenant,
}) => {
  const site = { headers: { Server: 'Apache/2.4.10' }, pages: { '/': '<title>FortiGate</title>' } };
  const { address } = lab.host('acme.example').http(site);
  const unseen = { ...PRACTICE_CVES[1], id: 'CVE-2024-900003', product: 'apache:log4j' };
  await loadFeeds(lab, tenant, { cves: [...PRACTICE_CVES, unseen] });
  await tenant.scan();
  const search = async (query) =>
    (await tenant.list(`/portfolio/exposure?${new URLSearchParams({ query })}`)).map(
      ({ verdict, asset }) => `${verdict} ${asset.value}`,
    );

  for (const query of ['80/tcp', 'port 80', 'Apache 2.4.10', 'apache httpd', 'CVE 2024-900001'])
    expect(await search(query), query).toEqual([`affected ${address}:80`]);
  expect(await search('http')).toContain(`affected ${address}:80`);
  expect(await search('FortiGate')).toEqual(['affected acme.example']);
  expect(await search('FortiGate < 7.2.5')).toEqual(['versionUnknown acme.example']);
  expect(await search('47123')).toEqual([`notChecked ${address}`]);
  for (const query of ['22/tcp', '53/udp', 'Apache 2.4.49', 'RDP', 'Citrix ADC'])
    expect(await search(query), query).toEqual([]);
  for (const query of ['query=Frobnicator', 'product=Frobnicator', `cve=${unseen.id}`, 'query=22&versionFrom=1', ''])
    expect((await tenant.send('GET', `/portfolio/exposure/totals?${query}`)).status, query).toBe(422);

  const { hosts } = await tenant.get('/coverage/summary');
  expect(hosts).toMatchObject({ total: 2, checked: 2 });

  site.pages = { '*': { status: 403, body: 'Access denied' } };
  await tenant.scan();
  expect(await search('WordPress')).toEqual(['notChecked acme.example']);
  expect(await search('22/tcp'), 'a blocked site hides no port').toEqual([]);
  expect(await tenant.list('/coverage/gaps')).toMatchObject([
    { cause: 'blocked', reason: expect.stringMatching(/allow/i) },
  ]);
  expect(await tenant.list('/coverage?state=blocked')).toContainEqual(
    expect.objectContaining({ title: 'Home page', target: `on ${address}:80` }),
  );
});
