import { matchAgain } from '@foreshore/ledger/technologies';
import { tenantRows } from '../api/support.ts';
import { draw } from '../inventory/scene.ts';
import { listCve, running } from '../ledger/software.ts';
import { match, nessus, nmap, plugin, port, sarif, WEAK_GROUP } from './files.ts';
import { expect, post, test } from './support.ts';

const CVE = 'CVE-2001-0001';
const WWW = 'https://www.acme.example';

const shown = async (tenant, query = 'status=open') =>
  (await tenant.issues(query))
    .map(({ name, asset, sources }) => `${name} | ${asset.value} | ${sources.join()}`)
    .toSorted();

test('a file is previewed, loaded once, and closed only by a later scan that would have seen it', async ({
  product,
  tenant,
  load,
}) => {
  const state = async () => ({
    ...(await tenantRows(product, tenant.id)),
    events: await product.db.event.count({ where: { issueId: { not: null } } }),
  });
  const first = nessus(10, {
    '192.0.2.1': [plugin(1, { output: 'DB_PASSWORD=hunter2' }), plugin(2, { port: 8443 }), plugin(3, { severity: 0 })],
    '192.0.2.2': [plugin(1), plugin(4, { type: 'local', port: 22 })],
  });
  const empty = await state();
  expect((await load(first, 'dryRun=true')).did).toEqual({ new: 4 });
  expect(await state()).toEqual(empty);

  expect(await load(first, 'name=weekly.nessus')).toMatchObject({ did: { new: 4 }, source: 'nessus', assetsAdded: 1 });
  expect(await shown(tenant)).toEqual([
    'Plugin 1 | 192.0.2.1:443 | nessus',
    'Plugin 1 | 192.0.2.2:443 | nessus',
    'Plugin 2 | 192.0.2.1:8443 | nessus',
    'Plugin 4 | 192.0.2.2 | nessus',
  ]);
  const [issue] = await tenant.issues('assetValueIncludes=192.0.2.1:443');
  expect(await tenant.get(`/vulnerabilities/${issue.id}`)).toMatchObject({
    severity: { score: 8.1 },
    evidence: 'DB_PASSWORD=********',
    solution: 'Mend it.',
    isPossiblyFixed: false,
  });
  expect((await tenant.send('POST', `/vulnerabilities/${issue.id}/retest`)).body.error.message).toMatch(
    /nessus reported it/,
  );

  const loaded = await state();
  expect((await load(first)).did).toEqual({ existing: 4 });
  expect(await state()).toEqual(loaded);

  const clean = { '192.0.2.1': [], '192.0.2.2': [] };
  expect((await load(nessus(11, clean), 'source=other')).did).toEqual({});
  expect((await load(nessus(9, clean))).did).toEqual({});
  expect((await load(nessus(11, clean, { preferences: { plugin_set: '7;8;' } }))).did).toEqual({});
  expect(
    (await load(nessus(11, { '192.0.2.1': [plugin(10_180, { port: 0, severity: 0, output: 'It is dead.' })] }))).did,
  ).toEqual({});
  expect((await load(nessus(12, { '192.0.2.1': [] }, { preferences: { port_range: '1-1024' } }))).did).toEqual({
    closed: 1,
  });
  expect((await load(nessus(13, clean))).did).toEqual({ closed: 2 });
  expect((await load(nessus(14, clean, { tags: { Credentialed_Scan: true } }))).did).toEqual({ closed: 1 });

  expect((await load(first)).did).toEqual({ outdated: 4 });
  expect((await load(nessus(12, { '192.0.2.1': [plugin(9)] }))).did).toEqual({ outdated: 1 });
  expect(await shown(tenant)).toEqual([]);
  expect((await load(nessus(15, { '192.0.2.1': [plugin(1)] }))).did).toEqual({ reopened: 1 });
  expect((await tenant.list('/findings/imports')).at(-1)).toMatchObject({
    fileName: 'weekly.nessus',
    counts: { new: 4 },
  });

  expect(await tenant.call('DELETE', '/findings/sources/nessus')).toEqual({ changed: 1 });
  expect(await shown(tenant, 'status=withdrawn')).toEqual(['Plugin 1 | 192.0.2.1:443 | nessus']);
});

test('a CVE is one issue, whether it is found by name or by address and whoever is first', async ({
  product,
  tenant,
  ledger,
  load,
}) => {
  await listCve(product, CVE, 'webd', '2.0');
  await listCve(product, 'CVE-2001-0002', 'other', '2.0');
  await ledger.hand(ledger.one.service, running('webd', '1.0'));

  expect(
    (await load(match(10, CVE, `${WWW}/a?token=1`) + match(10, 'CVE-2001-0002', `${WWW}/b`, { ip: '192.0.2.2' }))).did,
  ).toEqual({ merged: 1, new: 1 });
  expect(
    (await load(nessus(10, { '192.0.2.2': [plugin(1, { cves: ['CVE-2001-0002', 'CVE-2001-0003'] })] }))).did,
  ).toEqual({ merged: 1, new: 1 });
  await ledger.change({ note: 'Ours.' }, 'CVE-2001-0002');
  await ledger.hand(ledger.two.service, running('other', '1.0'));
  expect(await shown(tenant)).toEqual([
    `${CVE}: ${CVE} | 192.0.2.1:443 | scanner,nuclei`,
    'CVE-2001-0002: CVE-2001-0002 | 192.0.2.2:443 | scanner,nessus,nuclei',
    'CVE-2001-0003 | 192.0.2.2:443 | nessus',
  ]);
  expect(await ledger.issue('CVE-2001-0002')).toMatchObject({ note: 'Ours.', severity: { score: 7.5 } });
  expect(await tenant.issues('source=nuclei')).toHaveLength(2);
  expect(await tenant.issues('source=scanner')).toHaveLength(2);
  expect(await ledger.issue(CVE)).toMatchObject({
    evidence: expect.stringContaining('webd/1.0'),
    sightings: [
      { source: 'scanner' },
      { source: 'nuclei', place: 'www.acme.example:443', evidence: expect.stringContaining(`${WWW}/a?token=****`) },
    ],
  });

  await ledger.hand(ledger.one.service, running('webd', '2.0'));
  await listCve(product, 'CVE-2001-0002', 'other', '0.5');
  await ledger.inTenant(matchAgain);
  expect(await ledger.issue(CVE)).toMatchObject({ status: { id: 'open' }, source: 'nuclei' });
  expect((await ledger.issue('CVE-2001-0002')).sources).toEqual(['nessus', 'nuclei', 'scanner']);

  expect((await load('', 'targets=www.acme.example')).did).toEqual({ closed: 2 });
  expect([await ledger.status(CVE), await ledger.status('CVE-2001-0002')]).toEqual(['fixed', 'open']);
  expect((await load(nessus(20, { '192.0.2.1': [plugin(5, { cves: [CVE] })] }))).did).toEqual({ outdated: 1 });
});

test('what is outside the scope is listed and left out, and no other tenant sees a word', async ({
  product,
  tenant,
  load,
}) => {
  await tenant.post('/assets', { type: 'domain', value: 'waiting.example' });
  await tenant.post('/exclusions', { kind: 'subtree', value: 'plant.acme.example' });
  const id = await draw(product, tenant, [
    'acme.example hasSubdomain old.acme.example',
    'www.acme.example hostedAt 198.51.100.7',
  ]);
  await product.db.asset.update({ where: { id: id['old.acme.example'] }, data: { markedFalsePositive: true } });
  await draw(product, tenant, []);
  const before = (await tenant.assets()).map(({ value }) => value);

  const hosts = [
    'new.acme.example',
    'a.plant.acme.example',
    'a.old.acme.example',
    'waiting.example',
    'rival.example',
    '198.51.100.7',
  ];
  const { did, leftOut } = await load(
    hosts.map((host) => match(10, 'git', `https://${host}/.git`, { ip: '192.0.2.1' })).join('') +
      match(10, 'env', 'https://new.acme.example/.env', { ip: '203.0.113.99' }),
  );
  expect(did).toEqual({ new: 2, refused: 5 });
  expect(leftOut.map(({ target, reason }) => `${target}: ${reason}`)).toEqual([
    'a.plant.acme.example: It is excluded.',
    'a.old.acme.example: It is a false positive, or lies under one.',
    'waiting.example: Its root asset, waiting.example, is not verified.',
    'rival.example: It lies under no root asset.',
    expect.stringMatching(/^198.51.100.7: The address is shared/),
  ]);
  await load(nmap(10, { '198.51.100.7': [port(22, 'open')], '203.0.113.99': [port(22, 'open')] }));
  expect((await tenant.assets()).map(({ value }) => value).filter((value) => !before.includes(value))).toEqual([
    'new.acme.example',
  ]);
  expect(await product.db.asset.count({ where: { access: { not: 'none' } } })).toBe(0);

  const rival = await product.signUp('owner@rival.example');
  expect(
    await product.runtime.database.inTenant(rival.id, (db) => db.definition.findMany({ select: { id: true } })),
  ).not.toContainEqual({ id: expect.stringMatching(/^nuclei/) });
  expect(
    await product.runtime.database.inTenant(rival.id, (db) => db.$executeRaw`UPDATE definitions SET name = 'x'`),
  ).toBe(0);
  await product.db.tenant.delete({ where: { id: tenant.id } });
  expect(await product.db.definition.count({ where: { tenantId: { not: null } } })).toBe(0);
});

test("nmap adds open ports and its scripts' findings, and SARIF needs a host", async ({ product, tenant, load }) => {
  const scan = (day, ports, options?) => load(nmap(day, { '192.0.2.1': ports }, options));
  expect(
    await scan(10, [port(443, 'open', WEAK_GROUP), port(8443, 'open', WEAK_GROUP), port(25, 'filtered')]),
  ).toMatchObject({ did: { new: 2 }, assetsAdded: 1 });
  expect(await tenant.values('port')).toEqual(['192.0.2.1:443', '192.0.2.1:8443', '192.0.2.2:443']);
  expect((await scan(11, [port(443, 'open'), port(8443, 'filtered')], { args: '-sV' })).did).toEqual({});
  expect((await scan(12, [port(443, 'open')], { services: '443' })).did).toEqual({ closed: 1 });
  expect((await scan(13, [], { args: '' })).did).toEqual({ closed: 1 });

  const found = sarif(`${WWW}/hello?name=%3Cscript%3E`, 'src/main.py');
  expect(await load(found)).toMatchObject({ source: 'webtool', did: { new: 1, refused: 1 } });
  expect(await tenant.issues('source=webtool')).toMatchObject([
    { name: 'Script injection', targets: [`${WWW}/hello`], cwes: [{ id: 'CWE-79' }] },
  ]);
  expect((await load(sarif('src/main.py'), `asset=${WWW}`)).did).toEqual({ new: 1, closed: 1 });
  expect((await load(found)).did).toEqual({ outdated: 1, refused: 1 });

  const cutShort = nessus(20, { '192.0.2.1': [plugin(1)] }).slice(0, -30);
  expect(await post(product, tenant, '/findings/import', cutShort)).toMatchObject({
    status: 422,
    error: { message: expect.stringContaining('cut short') },
  });
  expect(await tenant.issues('source=nessus')).toEqual([]);
});

test('a finding is not closed by a scan that never reached it, or that lists it again and is left out', async ({
  tenant,
  load,
}) => {
  const smb = `<hostscript>${WEAK_GROUP.replace('ssl-dh-params', 'smb-vuln-ms17-010')}</hostscript></host>`;
  const scan = (day, ports, options?) => nmap(day, { '192.0.2.1': ports }, options);
  expect((await load(scan(10, [port(445, 'open')]).replace('</host>', smb))).did).toEqual({ new: 1 });
  expect((await load(scan(11, [port(443, 'open')], { services: '443' }))).did).toEqual({});
  expect((await load(scan(12, [port(445, 'filtered')]))).did).toEqual({});
  expect((await load(scan(13, [port(445, 'open')]))).did).toEqual({ closed: 1 });

  const weekly = (day) => nessus(day, { '192.0.2.2': [plugin(1)] });
  expect((await load(weekly(10))).did).toEqual({ new: 1 });
  await tenant.post('/exclusions', { kind: 'address', value: '192.0.2.2' });
  expect((await load(weekly(11))).did).toEqual({ refused: 1 });
});

test('a typed-in finding is edited and closed by a person, and by no import', async ({ tenant, load }) => {
  const typed = {
    name: 'Orders of others',
    target: `${WWW}/orders/7`,
    rating: 'high',
    evidence: 'Order 8 opened.',
    source: 'nuclei',
  };
  const { id, issueId } = await tenant.post('/findings', typed);
  const issue = () => tenant.get(`/vulnerabilities/${issueId}`);
  await load('', 'targets=www.acme.example');
  expect(await issue()).toMatchObject({ status: { id: 'open' }, source: 'nuclei', sightings: [{ findingId: id }] });

  await tenant.put(`/vulnerabilities/${issueId}`, { status: 'fixed' });
  await tenant.put(`/findings/${id}`, { ...typed, name: 'Any order', rating: 'critical', score: 9.1 });
  expect(await issue()).toMatchObject({ name: 'Any order', severity: { score: 9.1 }, status: { id: 'fixed' } });
  await tenant.put(`/findings/${id}`, { ...typed, isFixed: true });
  await tenant.put(`/findings/${id}`, typed);
  expect((await issue()).status.id).toBe('open');
  await tenant.put(`/findings/${id}`, { ...typed, isFixed: true });
  expect(await issue()).toMatchObject({ status: { id: 'fixed' }, closedReason: 'A person closed the finding.' });

  await tenant.put(`/findings/${id}`, { ...typed, target: '192.0.2.1:443', cveId: 'cve-2001-0009' });
  expect(await shown(tenant)).toEqual(['CVE-2001-0009 | 192.0.2.1:443 | nuclei']);
  await tenant.call('DELETE', `/findings/${id}`);
  expect(await shown(tenant)).toEqual([]);
  for (const [change, field] of [
    [{ target: 'rival.example' }, 'target'],
    [{ score: 2 }, 'score'],
    [{ source: 'Scanner' }, 'source'],
  ])
    expect((await tenant.send('POST', '/findings', Object.assign({}, typed, change))).body.error.fields).toHaveProperty(
      [field],
    );
});

test("a zone file's names become assets of their verified root, with the import as their provenance", async ({
  product,
  tenant,
}) => {
  await tenant.post('/exclusions', { kind: 'name', value: 'plant.acme.example' });
  const zone =
    '$ORIGIN acme.example.\nwww A 192.0.2.1\nvpn A 203.0.113.5\nplant A 203.0.113.6\nshop CNAME shops.saas.example.\nx.rival.example. A 203.0.113.7';
  const { data } = await post(product, tenant, '/assets/import?name=acme.zone', zone);

  expect(data.rows.map(({ status }) => status)).toEqual(['existing', 'new', 'refused', 'new', 'refused']);
  expect(await tenant.values('domain')).toEqual([
    'acme.example',
    'shop.acme.example',
    'vpn.acme.example',
    'www.acme.example',
  ]);
  expect(await tenant.assets('discoveryMethod=import')).toHaveLength(2);
  expect(await product.db.link.count({ where: { detail: 'acme.zone' } })).toBe(2);
  expect((await post(product, tenant, '/assets/import', zone)).data.counts.new).toBe(0);
});
