import { reviewCampaigns } from '@foreshore/core/providers/campaigns';
import { LAB_NETWORKS } from '@foreshore/lab';
import { hire } from '../portfolio/support.ts';
import { pdfText, textOf } from '../reports/support.ts';
import { client } from '../support/client.ts';
import { loadFeeds, PRACTICE_CVES } from '../support/feeds.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { writtenMail } from '../support/mail.ts';
import { catalogue } from '../technologies/support.ts';
import { STAND_INS } from '../tickets/stand-ins/index.ts';
import { assetsOf, checkAgain, verdictsOf } from './support.ts';

const test = base.extend({ options: { catalogue, settings: { INTEGRATION_NETWORKS: LAB_NETWORKS.join() } } });

const CVE = PRACTICE_CVES[0].id;
const UNKNOWN_CVE = 'CVE-2031-0001';

const review = ({ runtime }) => reviewCampaigns(runtime, new AbortController().signal);
const statusOf = async (api, ...call) => (await api.send(...call)).status;

async function mailTo(product, address) {
  await expect.poll(() => product.db.delivery.count({ where: { state: 'pending' } })).toBe(0);
  return (await writtenMail(product)).filter(({ to }) => to[0].address === address);
}

test('a provider finds who is affected, tells each only of its own, and follows the repair', async ({
  lab,
  product,
  tenant,
}) => {
  const headers = { Server: 'Apache/2.4.10' };
  const old = lab.host('north.example').http({ headers });
  const unrelated = lab.host('www.north.example').http({ headers: { Server: 'nginx/1.28.0' } });
  lab.host('acme.example').http({ headers: { Server: 'Apache' } });
  lab.host('south.example').http({ headers: { Server: 'Apache/2.4.58 OpenSSL/3.0.1' } });
  await loadFeeds(lab, tenant);
  const add = (name) => tenant.post('/portfolio/customers', { name, roots: [`${name.toLowerCase()}.example`] });
  const [north, south] = [await add('North'), await add('South')];
  const inTenant = ({ id }) => client(product.url, tenant.account.api_key, { 'X-Tenant': id });
  for (const [customer, email] of [
    [north, 'it@north.example'],
    [south, 'it@south.example'],
  ]) {
    await tenant.call('PATCH', `/portfolio/customers/${customer.id}`, { contacts: [{ email }] });
    await tenant.call('PATCH', `/operator/tenants/${customer.id}`, { mayScanAllowedNetworks: true });
    await tenant.post('/operator/roots/approve', { filter: { tenantID: customer.id }, authorisedBy: 'Their CISO' });
  }
  await tenant.scan();
  await expect.poll(() => product.db.scan.count({ where: { state: 'completed' } }), { timeout: 60_000 }).toBe(3);
  const { name: acme } = (await tenant.get('/auth/me')).tenant;

  const campaign = await tenant.post('/campaigns', {
    name: 'Path flaw',
    cves: [CVE.toLowerCase()],
    advice: 'Upgrade.',
  });
  const path = `/campaigns/${campaign.id}`;
  const west = await add('West');
  await review(product);
  const verdicts = { North: 'affected', [acme]: 'version-unknown', West: 'not-checked', South: 'clear' };
  expect(await verdictsOf(tenant, campaign)).toEqual(verdicts);
  expect(await tenant.list(`${path}/assets?verdict=affected`)).toMatchObject([
    { hostnames: ['north.example'], evidence: 'Apache HTTP Server 2.4.10.', seenAt: expect.any(String) },
  ]);

  // Without proof nobody is clear, and a product with its versions is proof.
  const early = await tenant.post('/campaigns', { name: 'Early', cves: [UNKNOWN_CVE] });
  expect(early.customers).toMatchObject({ 'not-checked': 4, clear: 0 });
  await tenant.put(`/campaigns/${early.id}`, { product: 'Apache httpd' });
  expect(await verdictsOf(tenant, early)).toMatchObject({ North: 'version-unknown', South: 'version-unknown' });
  await tenant.put(`/campaigns/${early.id}`, { product: 'Apache < 2.4.20' });
  expect(await verdictsOf(tenant, early)).toEqual(verdicts);

  // A flaw in a library: NVD lists one product that contains it, and any other may.
  const { rules, ...described } = await product.db.cve.findUniqueOrThrow({ where: { id: CVE } });
  const inLibrary = { id: 'CVE-2031-0044', description: 'Logger 2.0 runs code from messages.' };
  await product.db.cve.create({
    data: { ...described, ...inLibrary, rules, products: ['logs:logger', ...described.products] },
  });
  const library = await tenant.post('/campaigns', { name: 'Library', cves: [inLibrary.id], tenantIds: [south.id] });
  expect(await verdictsOf(tenant, library)).toMatchObject({ South: 'not-checked' });

  // A scan of one host does not make a customer's verdict any newer.
  const southern = async (id) => (await tenant.list(`/campaigns/${id}/customers?tenantID=${south.id}`))[0];
  const { rootAssetId, endedAt } = await product.db.scan.findFirstOrThrow({ where: { tenantId: south.id } });
  const ofHost = { rootAssetId, host: 'www.south.example', state: 'completed', endedAt: new Date() };
  await product.db.scan.create({ data: { tenantId: south.id, ...ofHost } });
  const start = async (terms) =>
    (await tenant.post('/campaigns', { name: 'More', tenantIds: [south.id], ...terms })).id;
  expect(await southern(await start({ cves: [CVE] }))).toMatchObject({
    verdict: 'clear',
    seenAt: endedAt.toISOString(),
  });

  // The web server is clear, which says nothing of the other product on its port.
  expect((await southern(await start({ cves: [CVE], product: 'OpenSSL' }))).verdict).toBe('version-unknown');

  // A port beside a CVE does not excuse a look at the software that failed.
  const failing = { where: { tenantId: south.id, probe: 'home-page' } };
  await product.db.task.updateMany({ ...failing, data: { problem: 'It timed out.' } });
  expect((await southern(await start({ cves: [CVE], product: 'port 3389' }))).verdict).toBe('not-checked');
  await product.db.task.updateMany({ ...failing, data: { problem: null } });

  // KEV drafts for those whom no campaign covers, and tells only the staff who serve them.
  const hired = await hire(product, tenant, { email: 'w@provider.example', role: 'editor', tenantIds: [west.id] });
  await product.db.kevEntry.create({
    data: { cveId: inLibrary.id, isNew: true, entry: { vulnerability: 'Logger flaw', action: { name: 'Upgrade' } } },
  });
  await review(product);
  expect(await hired.list('/campaigns?state=draft')).toMatchObject([{ cves: [inLibrary.id] }]);
  const warned = async () => (await writtenMail(product)).filter(({ subject }) => subject.startsWith('Now exploited'));
  await expect.poll(async () => (await warned()).map(({ to }) => to[0].address)).toEqual(['owner@acme.example']);

  for (const bad of [{}, { cves: ['soon'] }, { product: 'Frobnicator' }, { template: 'none' }])
    expect(await statusOf(tenant, 'POST', '/campaigns', { name: 'Bad', ...bad })).toBe(422);

  // Each mail holds one customer's assets, goes once, and is kept.
  expect(await tenant.get(`${path}/preview?tenantID=${tenant.id}`)).toMatchObject({
    hasContacts: false,
    recipients: [{ email: 'owner@acme.example', wasTold: false }],
  });
  const everyone = { verdicts: ['affected', 'version-unknown', 'not-checked', 'clear'] };
  expect(await tenant.post(`${path}/advisories`, everyone)).toEqual({
    changed: 3,
    skipped: { count: 1, reasons: [expect.stringMatching(/^West: It has no contacts/)] },
  });
  expect((await tenant.post(`${path}/advisories`, everyone)).changed).toBe(0);
  const [advisory] = await mailTo(product, 'it@north.example');
  expect(advisory.subject).toBe('Path flaw at North: action needed');
  expect(advisory.text).toContain(`north.example (${old.address}:80)`);
  expect(advisory.text).not.toMatch(/south|acme|west/i);
  const [{ attachments }] = await mailTo(product, 'it@south.example');
  const statement = await textOf(Buffer.from(attachments[0].content), 'campaign-statement');
  expect(statement).toMatch(/South.*Not found.*CVE-2024-900001.*2\.4\.58.*south\.example/);
  expect(statement).not.toMatch(/north|acme/i);
  expect(await statusOf(tenant, 'GET', `${path}/statement?tenantID=${north.id}`)).toBe(409);
  await review(product);
  await product.db.delivery.deleteMany();
  const [kept] = await tenant.list(`${path}/messages?tenantID=${south.id}`);
  expect(kept).toMatchObject({
    kind: 'statement',
    recipient: 'it@south.example',
    sentBy: 'owner@acme.example',
    state: 'written',
  });
  expect(await pdfText({ product, tenant }, `${path}/statement?messageID=${kept.id}`, 'campaign-statement')).toBe(
    statement,
  );
  expect(await statusOf(tenant, 'DELETE', path)).toBe(409);

  // A ticket needs no issue, and a second click makes no second one.
  const site = STAND_INS.github(lab);
  await inTenant(north).post('/tracker', { tracker: 'github', login: site.login });
  await inTenant(north).call('PATCH', '/tracker', { options: site.options });
  const openTickets = () => tenant.post(`/campaigns/${early.id}/tickets`, {});
  expect(await openTickets()).toMatchObject({
    changed: 1,
    skipped: { reasons: [expect.stringMatching(/No tracker/)] },
  });
  expect((await openTickets()).changed).toBe(0);
  expect(site.tickets).toHaveLength(1);
  expect(JSON.stringify(site.tickets)).toContain('north.example');

  // Staff see their own customers. A customer's member sees nothing, in the export neither.
  const analyst = await hire(product, tenant, { email: 'a@provider.example', role: 'editor', tenantIds: [south.id] });
  expect(await verdictsOf(analyst, campaign)).toEqual({ South: 'clear' });
  expect(await analyst.get(path)).toMatchObject({
    customers: { affected: 0 },
    assets: { affected: 0 },
    mayChange: false,
  });
  expect(await analyst.list(`${path}/messages`)).toHaveLength(1);
  expect(await statusOf(analyst, 'GET', `${path}/preview?tenantID=${north.id}`)).toBe(404);
  expect(await statusOf(analyst, 'POST', `${path}/advisories`, { tenantIds: [west.id] })).toBe(422);
  expect(await statusOf(analyst, 'PUT', path, { state: 'closed' })).toBe(403);
  await product.db.membership.updateMany({ where: { userId: analyst.id }, data: { isStaff: false, role: 'admin' } });
  expect(await analyst.list('/campaigns')).toEqual([]);
  expect(await statusOf(analyst, 'GET', `${path}/customers`)).toBe(404);
  expect(await verdictsOf(analyst, await analyst.post('/campaigns', { name: 'Ours', cves: [CVE] }))).toEqual({
    South: 'clear',
  });

  // A person's word clears nothing. Checking again does, and leaves other hosts alone.
  const [issue] = await inTenant(north).list(`/vulnerabilities?alertId=${CVE}`);
  await inTenant(north).put(`/vulnerabilities/${issue.id}`, { status: 'fixed' });
  expect(await verdictsOf(tenant, campaign)).toMatchObject({ North: 'not-checked' });
  headers.Server = 'Apache/2.4.58';
  const lastTried = () =>
    product.db.task.findMany({
      where: { address: unrelated.address, probe: { in: ['service', 'home-page', 'common-ports'] } },
      select: { triedAt: true },
      orderBy: { id: 'asc' },
    });
  const before = await lastTried();
  expect((await checkAgain(tenant, campaign)).changed).toBe(3);
  expect(await lastTried()).toEqual(before);
  expect(await tenant.get(path)).toMatchObject({
    customers: { affected: 0, clear: 2 },
    clearedAssets: 1,
    everAffectedAssets: 1,
  });

  await tenant.put(path, { state: 'closed' });
  expect(await statusOf(tenant, 'POST', `${path}/check`, {})).toBe(409);
});

const TEMPLATE = `id: open-console
info: { name: Open console, severity: critical }
http:
  - method: GET
    path: ['{{BaseURL}}/zero-day']
    matchers: [{ type: word, words: ['secret console'] }]
`;

test('a single company gets a draft from KEV, and is clear only where a template has run', async ({
  lab,
  product,
  tenant,
}) => {
  const pages = { '/': '<script>top.location="/remote/login";</script>' };
  const vpn = lab.host('acme.example').http({ pages });
  const listed = { id: 'CVE-2020-900009', product: 'fortinet:fortios', below: '6.0.0', isKev: true };
  await tenant.scan();
  const feeds = await loadFeeds(lab, tenant, { cves: [listed] });
  await review(product);
  expect(await tenant.list('/campaigns'), 'the first download drafts nothing').toEqual([]);

  const undescribed = (id, name) => ({ id, product: name, isKev: true, nvd: { configurations: undefined } });
  const cves = [
    listed,
    undescribed('CVE-2031-0002', 'Fortinet:FortiOS and FortiProxy'),
    undescribed('CVE-2031-0003', 'Ivanti:Connect Secure'),
  ];
  await feeds.update({ cves });
  await expect.poll(() => tenant.list('/campaigns')).toHaveLength(1);
  await product.db.cve.deleteMany({ where: { id: 'CVE-2031-0002' } });
  const [draft] = await tenant.list('/campaigns');
  expect(draft).toMatchObject({ state: 'draft', cves: ['CVE-2031-0002'], isFromKev: true, tenant: { id: tenant.id } });
  expect(await assetsOf(tenant, draft)).toEqual([
    ['acme.example', 'version-unknown', expect.stringMatching(/^Fortinet FortiOS/)],
  ]);
  expect(await statusOf(tenant, 'POST', `/campaigns/${draft.id}/advisories`, {})).toBe(409);
  await expect
    .poll(async () => (await writtenMail(product)).filter(({ subject }) => subject.startsWith('Now exploited')))
    .toHaveLength(1);
  await tenant.call('DELETE', `/campaigns/${draft.id}`);
  await feeds.update({ cves: cves.toReversed() });
  await review(product);
  expect(await tenant.list('/campaigns'), 'an entry counts once').toEqual([]);

  const auth = { Authorization: `Bearer ${tenant.account.api_key}`, 'Content-Type': 'application/yaml' };
  const template = (
    await (await fetch(`${product.url}/api/templates`, { method: 'POST', headers: auth, body: TEMPLATE })).json()
  ).data;
  expect(template.state).toBe('on');
  await expect
    .poll(() => product.db.task.count({ where: { probe: 'community-templates', outcome: 'observed' } }))
    .toBeGreaterThan(0);
  await expect
    .poll(() => product.db.task.count({ where: { probe: 'community-templates', dueAt: { not: null } } }))
    .toBe(0);
  const campaign = await tenant.post('/campaigns', { name: 'Console', cves: [UNKNOWN_CVE], template: 'open-console' });
  const verdict = async () => (await tenant.list(`/campaigns/${campaign.id}/customers`))[0].verdict;
  expect(await verdict()).toBe('not-checked');
  await checkAgain(tenant, campaign);
  expect(await assetsOf(tenant, campaign)).toContainEqual([
    'acme.example',
    'clear',
    'The check open-console on port 80 found nothing.',
  ]);
  expect(await verdict()).toBe('clear');
  pages['/zero-day'] = 'secret console';
  await checkAgain(tenant, campaign);
  expect(await verdict()).toBe('affected');
  delete pages['/zero-day'];
  await checkAgain(tenant, campaign);
  expect(await verdict()).toBe('clear');

  await tenant.post('/operator/block-list', { range: vpn.address, reason: 'They asked' });
  await tenant.scan();
  expect((await assetsOf(tenant, campaign)).map(([, kind]) => kind)).not.toContain('clear');
  await tenant.call('PATCH', `/templates/${template.id}`, { isEnabled: false });
  expect(await assetsOf(tenant, campaign)).toContainEqual([
    undefined,
    'not-checked',
    expect.stringMatching(/turned off/),
  ]);
});
