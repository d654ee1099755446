import { takeLock } from '@foreshore/db';
import { publishFeeds } from '@foreshore/lab';
import { fromNow, minutes } from '@foreshore/shared/time';
import { loadFeeds, PRACTICE_CVES, syncFeeds } from '../support/feeds.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { catalogue } from './support.ts';

const test = base.extend({ options: { catalogue } });

const [EXPLOITED, MINOR] = PRACTICE_CVES;
const IN_JQUERY = { id: 'CVE-2020-900003', product: 'jquery:jquery', below: '3.5.0' };
const IN_SSH = {
  id: 'CVE-2024-900004',
  product: 'openbsd:openssh',
  from: '8.6',
  below: '9.8',
  fixes: {
    'Debian:12': { package: 'openssh', fixed: '1:9.2p1-2+deb12u3' },
    'Ubuntu:22.04:LTS': { package: 'openssh', fixed: '1:8.9p1-3ubuntu0.10' },
  },
};

const softwareIssues = async (tenant, query = '') => (await tenant.issues(query)).filter(({ software }) => software);
const summary = async (tenant, query = 'status=open') =>
  (await softwareIssues(tenant, query)).map(({ alertId, asset }) => `${alertId} ${asset.value}`).toSorted();
const labels = async (tenant, query = '') =>
  (await tenant.list(`/techs?${query}`)).map(({ name, version }) => `${name} ${version}`);

test('versions become CVEs with KEV and EPSS: once on the port, or on the name where they belong to it', async ({
  lab,
  tenant,
}) => {
  const byName = (request, response) => {
    if (request.headers.host === 'www.acme.example') response.setHeader('X-Powered-By', 'PHP/7.4.33');
    response.end('<script src="/js/jquery-3.6.0.min.js?token=secret"></script>');
  };
  const web = lab.host(['acme.example', 'www.acme.example']).http({
    headers: { Server: 'Apache/2.4.10 (Unix)' },
    pages: { '/': byName, '/js/jquery-3.6.0.min.js': '/*! jQuery v3.4.1 */' },
  });
  web.http({ port: 8080, headers: { Server: 'Apache' } });
  const greetings = [
    '9.2p1 Debian-2+deb12u2',
    '9.2p1 Debian-2+deb12u10',
    '8.9p1 Ubuntu-3ubuntu0.7',
    '8.9p1 Ubuntu-3ubuntu0.11',
  ];
  [22, 2222, 21, 23].forEach((port, index) => web.banner(port, `SSH-2.0-OpenSSH_${greetings[index]}\r\n`));
  await loadFeeds(lab, tenant, {
    cves: [
      ...PRACTICE_CVES,
      IN_JQUERY,
      IN_SSH,
      { ...MINOR, id: 'CVE-2024-900005', runsOn: 'o:microsoft:windows' },
      { ...MINOR, id: 'CVE-2024-900006', nvd: { vulnStatus: 'Rejected' } },
      { id: 'CVE-2024-900007', product: 'other:plugin', runsOn: 'a:apache:http_server' },
      {
        id: 'CVE-2025-900008',
        nvd: {
          affected: [{ affectedData: [{ vendor: 'PHP Group', product: 'PHP', versions: [{ version: '< 8.1.30' }] }] }],
        },
      },
    ],
    lifecycles: { php: { '7.4': '2022-11-28', '8.4': null } },
  });

  await tenant.scan();

  const at = (port) => `${web.address}:${port}`;
  expect(await summary(tenant)).toEqual([
    'CVE-2020-900003 acme.example',
    'CVE-2020-900003 www.acme.example',
    `CVE-2024-900001 ${at(80)}`,
    `CVE-2024-900002 ${at(80)}`,
    `CVE-2024-900004 ${at(21)}`,
    `CVE-2024-900004 ${at(22)}`,
    'CVE-2025-900008 www.acme.example',
    'end-of-life-software www.acme.example',
  ]);
  const issues = await softwareIssues(tenant, 'orderBy=asset');
  const { id } = issues.find(({ alertId }) => alertId === EXPLOITED.id);
  expect(await tenant.get(`/vulnerabilities/${id}`)).toMatchObject({
    type: 'cve',
    confidence: 'version',
    severity: { rating: 'critical', score: 9.8, version: '3.1' },
    kev: { added: '2025-03-03', action: { due: '2025-03-24' } },
    epss: { score: 0.94 },
    euvd: { id: 'EUVD-2024-901' },
    cwes: [{ id: 'CWE-20' }],
    references: [`https://advisories.example/${EXPLOITED.id}`],
    software: { name: 'Apache HTTP Server', version: '2.4.10', fixedIn: '2.4.20' },
    evidence: 'Header server: Apache/2.4.10 (Unix)\nNVD lists versions from 2.4.0 and below 2.4.20 as affected.',
  });
  expect(issues.find(({ asset }) => asset.value === at(22)).software.fixedIn).toBe('1:9.2p1-2+deb12u3');
  const { metadata } = await tenant.get(`/assets/${(await tenant.asset(at(22))).id}?withMeta=true`);
  expect(metadata.port).toMatchObject({ service: 'ssh', product: 'OpenSSH', version: '9.2p1', os: 'Debian' });

  const all = [
    'Apache HTTP Server null',
    'Apache HTTP Server 2.4.10',
    'jQuery 3.4.1',
    'OpenSSH 8.9p1',
    'OpenSSH 9.2p1',
    'PHP 7.4.33',
  ];
  expect(await labels(tenant)).toEqual(all);
  expect(await labels(tenant, `assetID=${(await tenant.asset('acme.example')).id}`)).toEqual(all.slice(0, -1));
  expect(await labels(tenant, 'category=library')).toEqual(['jQuery 3.4.1']);
  expect(await labels(tenant, 'hasIssues=false')).toEqual(['Apache HTTP Server null']);
  const [php] = await tenant.list('/techs?isEndOfLife=true');
  expect(await tenant.get(`/techs/${php.id}`)).toMatchObject({
    name: 'PHP',
    supported: '2022-11-28',
    assetsCount: 1,
    vulnerabilitiesCount: 2,
    discoveryMethod: ['header'],
    categories: [{ id: 'language' }],
    nvdData: { vendor: 'php', product: 'php' },
  });
  const [jquery] = await tenant.list('/techs?nameIncludes=jquery');
  expect((await tenant.assets(`techID=${jquery.id}`)).map(({ value }) => value).toSorted()).toEqual([
    'acme.example',
    'www.acme.example',
  ]);
  expect(await summary(tenant, `techID=${jquery.id}`)).toEqual([
    'CVE-2020-900003 acme.example',
    'CVE-2020-900003 www.acme.example',
  ]);
  expect((await tenant.list(`/techs/${jquery.id}/sightings`))[0].evidence).toBe(
    'Script: /js/jquery-3.6.0.min.js contains ! jQuery v3.4.1',
  );
});

test('a change in a feed opens, withdraws and rescores issues with no packet sent', async ({
  lab,
  product,
  tenant,
}) => {
  const web = lab.host('acme.example').http({ headers: { Server: 'Apache/2.4.10' } });
  await tenant.scan();
  expect(await summary(tenant)).toEqual([]);
  const contacts = web.connections;
  const port = `${web.address}:80`;

  const mistaken = { ...MINOR, id: 'CVE-2024-900009' };
  const feeds = await loadFeeds(lab, tenant, { cves: [MINOR, mistaken] });
  expect(await summary(tenant)).toEqual([`${MINOR.id} ${port}`, `${mistaken.id} ${port}`]);

  const asked = feeds.host.requests.length;
  await feeds.update({
    cves: [EXPLOITED, { ...MINOR, score: 8.1, isKev: true, epss: 0.5 }, { ...mistaken, below: '2.2.0' }],
  });

  expect(await summary(tenant)).toEqual([`${EXPLOITED.id} ${port}`, `${MINOR.id} ${port}`]);
  expect(await summary(tenant, 'status=withdrawn')).toEqual([`${mistaken.id} ${port}`]);
  const [minor] = await tenant.issues(`alertId=${MINOR.id}`);
  expect(minor).toMatchObject({ kev: true, severity: { score: 8.1 }, epss: { score: 0.5 } });
  expect(await product.db.event.count({ where: { action: 'issue-joined-kev', issueId: minor.id } })).toBe(1);
  expect(web.connections).toBe(contacts);
  const fromNvd = feeds.host.requests.slice(asked).filter(({ url }) => url.includes('nvd.nist.gov'));
  expect(fromNvd.map(({ url }) => url.split('-').at(-1))).toEqual(['modified.meta', 'modified.json.gz']);
});

test("nothing is raised for a distribution's build until its feed has had its try", async ({
  lab,
  product,
  tenant,
}) => {
  const web = lab.host('acme.example').banner(22, 'SSH-2.0-OpenSSH_9.2p1 Debian-2+deb12u10\r\n');
  const laterFix = { 'Debian:12': { package: 'openssh', fixed: '1:9.2p1-2+deb12u11' } };
  const unfixed = { ...IN_SSH, id: 'CVE-2024-900010', fixes: laterFix };
  await syncFeeds(tenant);
  publishFeeds(lab, { cves: [IN_SSH, unfixed] });

  // Debian's feed cannot store its data while this is held.
  await product.db.$transaction(
    async (db) => {
      await takeLock(db, 'feed osv-debian');
      for (const name of ['osv-debian', 'nvd']) await tenant.post('/feeds/sync', { name });
      await expect.poll(async () => (await tenant.list('/feeds')).find(({ name }) => name === 'nvd').state).toBe('ok');
      await tenant.scan();
      expect(await product.db.buildMatch.count()).toBe(2);
      expect(await summary(tenant, '')).toEqual([]);
    },
    { timeout: minutes(2) },
  );
  await syncFeeds(tenant);

  expect(await summary(tenant, '')).toEqual([`${unfixed.id} ${web.address}:22`]);
});

test("what waited for a distribution's feed is raised as possible when that fails", async ({
  lab,
  product,
  tenant,
}) => {
  lab.host('acme.example').banner(22, 'SSH-2.0-OpenSSH_9.2p1 Debian-2+deb12u10\r\n');
  const feeds = await loadFeeds(lab, tenant, { cves: [{ ...IN_SSH, fixes: {} }] });
  const underWay = { state: 'syncing', isLoading: true, dueAt: fromNow(minutes(5)) };
  await product.db.feed.update({ where: { name: 'osv-debian' }, data: underWay });
  await tenant.scan();
  expect(await softwareIssues(tenant)).toEqual([]);

  feeds.host.close();
  expect((await syncFeeds(tenant, 'osv-debian'))['osv-debian'].state).toBe('failed');

  expect(await softwareIssues(tenant)).toMatchObject([{ alertId: IN_SSH.id, confidence: 'possible' }]);
});

test('a page that loses its scripts closes their CVEs, and an error page does not', async ({ lab, tenant }) => {
  const pages = { '/': '<script src="/jquery-3.4.1.js"></script>', '/jquery-3.4.1.js': '' } as Record<string, unknown>;
  lab.host('acme.example').http({ pages });
  await loadFeeds(lab, tenant, { cves: [IN_JQUERY] });
  await tenant.scan();

  pages['/'] = { status: 503 };
  await tenant.scan();
  expect(await summary(tenant)).toEqual([`${IN_JQUERY.id} acme.example`]);

  pages['/'] = '<title>No scripts</title>';
  await tenant.scan();
  expect([await summary(tenant), await labels(tenant)]).toEqual([[], []]);
});

test("a bare version that Red Hat ships is judged by Red Hat's fixes", async ({ lab, tenant }) => {
  const fixedIn = (id, fixed) => ({
    id,
    product: 'f5:nginx',
    below: '1.25.0',
    fixes: { 'Red Hat:enterprise_linux:9::appstream': { package: 'nginx', fixed } },
  });
  const cves = [fixedIn('CVE-2024-900001', '1:1.20.1-14.el9_2.1'), fixedIn('CVE-2024-900002', '1:1.20.1-1.el9')];
  lab.host('acme.example').http({ headers: { Server: 'nginx/1.20.1' } });
  await loadFeeds(lab, tenant, { cves });
  const names = ['osv-red-hat', 'osv-almalinux', 'osv-rocky-linux', 'osv-alpine'];
  const feeds = await syncFeeds(tenant, ...names);
  expect(names.map((name) => feeds[name].problem ?? feeds[name].state)).toEqual(['ok', 'ok', 'ok', 'ok']);

  await tenant.scan();
  expect(await softwareIssues(tenant)).toMatchObject([
    { alertId: 'patch-level-unknown', confidence: 'possible', software: { fixedIn: '1:1.20.1-14.el9_2.1' } },
  ]);
  const verdicts = async ({ id }) => (await tenant.list(`/portfolio/exposure?cve=${id}`)).map(({ verdict }) => verdict);
  expect([await verdicts(cves[0]), await verdicts(cves[1])]).toEqual([['versionUnknown'], []]);

  const found = async (path) => (await tenant.list(path)).map(({ alertId, type }) => alertId ?? type);
  const [listed, carried] = cves.map(({ id }) => id);
  for (const filter of ['alertId=', 'nameIncludes=', 'query=cve:', 'query=']) {
    expect(await found(`/vulnerabilities?${filter}${listed.toLowerCase()}`)).toEqual(['patch-level-unknown']);
    expect(await found(`/vulnerabilities?${filter}${carried}`)).toEqual([]);
  }
  expect(await found(`/vulnerabilities-unique?alertId=${listed}`)).toEqual(['patch-level-unknown']);
  expect(await found(`/fix-first?alertId=${listed}`)).toHaveLength(1);
  expect(await found('/assets?query=cve:CVE-2024-9* type:port')).toEqual(['port']);
  expect(await found(`/assets?query=product:nginx type:port NOT cve:${listed}`)).toEqual([]);
  expect(await found(`/vulnerabilities?query=check:${listed}`)).toEqual([]);
  const dismissal = { filter: { alertId: listed }, status: 'fp' };
  expect((await tenant.send('POST', '/vuln-bulk-actions/update-status', dismissal)).body.data).toEqual({ changed: 0 });
});
