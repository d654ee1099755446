import { matchAgain } from '@foreshore/ledger/technologies';
import { technologies } from '@foreshore/shared/scanning/facts';
import { epoch } from '../issues/support.ts';
import { listCve, running } from './software.ts';
import { expect, present, test } from './support.ts';

const CVE = 'CVE-2001-0001';
const REPLACED = 'The affected version is no longer there.';
const WITHDRAWN = 'The feeds no longer list this build as affected.';

const labels = async (tenant) => (await tenant.list('/techs')).map(({ name, version }) => `${name} ${version}`);

test('an upgrade or a removal closes a CVE; a hidden version, an error page or a firewall does not', async ({
  product,
  tenant,
  ledger,
}) => {
  const { service } = ledger.one;
  const problem = async () => (await product.db.task.findUniqueOrThrow({ where: { id: service.id } })).problem;
  await listCve(product, CVE, 'webd', '2.0');
  await listCve(product, 'CVE-2001-0002', 'webd', '3.0');

  for (const report of [
    running('webd'),
    { facts: [technologies({ found: [], isComplete: false })] },
    { ...running('firewall', '5'), isBlocked: true },
  ]) {
    await ledger.hand(service, running('webd', '1.0'));
    expect((await ledger.places(CVE))[0][1]).toBe('present');
    await ledger.hand(service, report);
    expect(await ledger.places(CVE)).toEqual([['192.0.2.1:443', 'unknown', 'The version could not be seen.']]);
    expect(await problem()).toBe('The version of webd could not be seen, so its CVEs were not checked.');
  }

  await ledger.hand(service, running('webd', '2.5'));
  expect(await ledger.history(CVE)).toEqual(['Found', `Closed. ${REPLACED}`]);
  expect(await tenant.issues('status=open')).toMatchObject([{ software: { version: '2.5' } }]);
  expect([await labels(tenant), await problem()]).toEqual([['webd 2.5'], null]);
  expect(await tenant.list('/changes?subject=technology&change=changed')).toMatchObject([
    { text: 'webd changed from 1.0 to 2.5' },
  ]);

  await ledger.hand(service, { outcome: 'closed' });
  expect([await tenant.issues('status=open'), await labels(tenant)]).toEqual([[], []]);
});

test('a CVE that was patched while it was accepted does not open again', async ({ product, ledger }) => {
  const { service } = ledger.one;
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.hand(service, running('webd', '1.0'));
  await ledger.change({ status: 'accepted', acceptedUntil: epoch(5) }, CVE);
  await ledger.hand(service, running('webd', '2.0'));

  await ledger.expire();

  expect(await ledger.issue(CVE)).toMatchObject({ status: { id: 'fixed' }, closedReason: REPLACED });
});

test('what a feed takes back is withdrawn, and is a fix nowhere', async ({ product, tenant, ledger }) => {
  const { service } = ledger.one;
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.hand(service, running('webd', '1.0'));

  await listCve(product, CVE, 'webd', '0.9');
  await ledger.inTenant(matchAgain);
  await ledger.hand(service, running('webd', '1.0'));

  expect(await ledger.issue(CVE)).toMatchObject({ status: { id: 'withdrawn' }, closedReason: WITHDRAWN });
  expect(await ledger.history(CVE)).toEqual(['Found', `Withdrawn. ${WITHDRAWN}`]);
  const total = async (status) => (await tenant.get(`/stats/vulnerabilities/last?status=${status}`)).total;
  expect([await total('open'), await total('fixed'), await total('withdrawn')]).toEqual([0, 0, 1]);
  expect((await tenant.get('/changes/summary')).issue.gone).toBe(0);
  expect(await ledger.news()).toEqual([]);

  await listCve(product, CVE, 'webd', '2.0');
  await ledger.inTenant(matchAgain);
  expect(await ledger.status(CVE)).toBe('open');
});

test('what a person marked as fixed comes back with a scan, and not with a feed', async ({ product, ledger }) => {
  const { service } = ledger.one;
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.hand(service, running('webd', '1.0'));
  await ledger.change({ status: 'fixed' }, CVE);

  await listCve(product, CVE, 'webd', '2.1');
  await ledger.inTenant(matchAgain);
  expect(await ledger.status(CVE)).toBe('fixed');
  await ledger.hand(service, running('webd', '1.0'));
  expect(await ledger.status(CVE)).toBe('open');
});

test('an upgrade to a build whose matches wait for a feed closes nothing', async ({ product, ledger }) => {
  const { service } = ledger.one;
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.hand(service, running('webd', '1.0', { distribution: 'Debian' }));
  await product.db.feed.update({
    where: { name: 'osv-debian' },
    data: { state: 'syncing', isLoading: true, dueAt: new Date(epoch(1) * 1000) },
  });

  await ledger.hand(service, running('webd', '1.1', { distribution: 'Debian' }));

  expect(await product.db.buildMatch.count({ where: { isHeld: true } })).toBe(1);
  expect(await ledger.history(CVE)).toEqual(['Found']);
});

test('a CVE that web checks found does not outlive its software once the address is scanned in full', async ({
  product,
  tenant,
  ledger,
}) => {
  const { service, home } = ledger.one;
  const webOnly = await ledger.task(ledger.name, 'home', { address: home.address, site: home.site, target: '443' });
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.hand(webOnly, running('webd', '1.0'));
  const open = async () => (await tenant.issues('status=open')).map(({ asset }) => asset.value);

  await ledger.hand(home, running('webd'));
  expect(await open()).toEqual(['www.acme.example']);

  for (const task of [service, home]) await ledger.hand(task, running('webd', '1.0'));
  expect([await open(), await tenant.issues('status=fixed')]).toEqual([['192.0.2.1:443'], []]);

  for (const task of [service, home]) await ledger.hand(task, running('webd', '2.0'));
  expect([await open(), await labels(tenant)]).toEqual([[], ['webd 2.0']]);
});

test('a host whose CVEs wait for a feed does not count as checked', async ({ product, tenant, ledger }) => {
  const { service, sweep } = ledger.one;
  const setFeed = (data) => product.db.feed.update({ where: { name: 'osv-debian' }, data });
  const gaps = () => tenant.list(`/coverage/gaps?assetID=${sweep.assetId}`);
  await listCve(product, CVE, 'webd', '2.0');
  await setFeed({ state: 'syncing', isLoading: true, dueAt: new Date(epoch(1) * 1000) });
  await product.db.asset.update({ where: { id: sweep.assetId }, data: { access: 'full', wasContacted: true } });
  await ledger.hand(sweep, {});

  await ledger.hand(service, running('webd', '1.0', { distribution: 'Debian' }));
  expect(await tenant.issues()).toEqual([]);
  expect(await gaps()).toMatchObject([{ cause: 'partial', reason: expect.stringContaining('still loading') }]);

  await setFeed({ state: 'ok', isLoading: false });
  await ledger.inTenant(matchAgain);
  expect([await ledger.status(CVE), await gaps()]).toEqual(['open', []]);
});

test('a CVE that a template finds before the version is known ends as one issue', async ({
  product,
  tenant,
  ledger,
}) => {
  await listCve(product, CVE, 'webd', '2.0');
  await ledger.define(CVE, { type: 'cve' });
  await ledger.check(ledger.one.files, present(), CVE);
  await ledger.hand(ledger.one.service, running('webd', '1.0'));
  await ledger.check(ledger.one.files, present(), CVE);

  expect(await tenant.issues('status=open')).toMatchObject([{ confidence: 'confirmed', software: { version: '1.0' } }]);
  expect(await tenant.issues('status=withdrawn')).toHaveLength(1);
});
