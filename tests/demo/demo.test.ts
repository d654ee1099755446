import { LAB_NETWORKS } from '@foreshore/lab';
import { isInRange } from '@foreshore/shared/values/addresses';
import { watch } from '../browser/support.ts';
import { openPage } from '../support/browser.ts';
import { ENTITIES, NOT_FILLED, pathsOf } from './spec-fields.ts';
import { expect, test } from './support.ts';

const valuesAt = (rows, path) =>
  path.split('.').reduce((values, key) => values.flatMap((one) => one?.[key] ?? []), rows);
const isFilled = (value) => value !== '' && (typeof value !== 'object' || Object.keys(value).length > 0);

test('the company is there to be seen, and its history leads up to today', { timeout: 900_000 }, async ({ demo }) => {
  const { visitor } = demo;
  const assets = await visitor.list('/assets');
  const valuesOf = (...types) => assets.filter(({ type }) => types.includes(type)).map(({ value }) => value);
  const isReserved = (address) => [...LAB_NETWORKS, '10.0.0.0/8'].some((range) => isInRange(address, range));
  expect(assets.length).toBeGreaterThan(130);
  expect(valuesOf('domain', 'email').filter((value) => !value.endsWith('.example'))).toEqual([]);
  expect(valuesOf('ipv4', 'ipv6').filter((address) => !isReserved(address))).toEqual([]);
  expect(new Set((await visitor.get('/map')).map(({ country }) => country)).size).toBeGreaterThan(5);
  expect((await visitor.list('/feeds')).filter(({ state }) => state !== 'ok')).toEqual([]);

  const lists = `/assets?isRootCandidate=true /assets?isDeclined=true&isRootCandidate=true /assets?isFalsePositive=true
    /vulnerabilities?isKev=true&status=open /vulnerabilities?status=fixed /vulnerabilities?status=accepted
    /vulnerabilities?status=fp /vulnerabilities?isPossiblyFixed=true /audit-log?level=error /exclusions /issue-rules
    /vulnerabilities?source=nuclei /vulnerabilities?source=pentest /vulnerabilities?alertId=exposed-origin /lookalikes?hasMail=true
    /traffic/malicious /ioc-db /dependencies /webhooks /cloud-accounts?state=synced /assets?discoveryMethod=do_scan`.split(
    /\s+/,
  );
  for (const list of lists) expect(await visitor.get(list), list).not.toEqual([]);
  expect((await visitor.get('/portfolio/customers')).map(({ open }) => open > 0)).toEqual([true, true]);
  const report = (await visitor.get('/reports')).find(({ scanned }) => scanned);
  expect((await visitor.send('GET', `/reports/${report.id}/pdf`)).body).toMatch(/^%PDF/);

  // Each day's count must be that of the issues whose own dates say that they were open then.
  const issues = await visitor.list('/vulnerabilities');
  const days = (await visitor.get('/stats/vulnerabilities')).slice(0, -1);
  const wasOpen = ({ createdAt, closedAt }, date) =>
    createdAt.slice(0, 10) <= date && !(closedAt?.slice(0, 10) <= date);
  expect(days.length).toBeGreaterThan(90);
  expect(days.map(({ total }) => total)).toEqual(
    days.map(({ date }) => issues.filter((one) => wasOpen(one, date)).length),
  );
});

test('every field of every entity is filled somewhere, or has a reason not to be', async ({ demo }) => {
  const { owner, login } = demo;
  await expect.poll(() => owner.get('/assets?hasScreenshot=true')).not.toEqual([]);
  const [root] = await owner.get('/assets?isRoot=true&valueStartsWith=halcyon.example');
  const replies = new Map([
    ['login', login],
    ['two-factor', await owner.post('/account/2fa/setup')],
  ]);
  async function read(route) {
    if (!route.endsWith('/{id}')) return owner.get(route.replace('{root}', root.id));
    const rows = await owner.list(route.replace('/{id}', ''));
    return Promise.all(rows.map(({ id }) => owner.get(route.replace('{id}', id))));
  }

  const empty = [];
  for (const [entity, { from, fields }] of Object.entries(ENTITIES)) {
    for (const route of from) if (!replies.has(route)) replies.set(route, await read(route));
    const rows = from.flatMap((route) => replies.get(route));
    for (const path of pathsOf(fields))
      if (!valuesAt(rows, path).some(isFilled)) empty.push(`${entity}: ${path.replace(/^metadata\.\w+\./, '')}`);
  }
  expect(empty.toSorted()).toEqual(Object.keys(NOT_FILLED).toSorted());
});

test('the server refuses what the demo does not offer', async ({ demo: { guest, visitor, owner, login } }) => {
  const statusOf = async (api, ...call) => (await api.send(...call)).status;
  const form = {
    email: 'new@other.example',
    password: 'a long password',
    user_details: [{ name: 'First Name', value: 'A' }],
  };
  expect(login.is_demo).toBe(true);
  expect(await statusOf(guest, 'POST', '/auth/signup', form)).toBe(403);
  expect(await statusOf(guest, 'POST', '/auth/forgot-password', { email: login.email })).toBe(403);
  expect(await statusOf(guest, 'POST', '/auth/full-account', { token: login.api_key })).toBe(403);
  expect((await visitor.send('POST', '/assets', { type: 'domain', value: 'other.example' })).body.error.message).toBe(
    'The demo account is read-only.',
  );
  expect(await statusOf(visitor, 'PUT', '/demo/repairs/redis', { isApplied: true })).toBe(403);
  expect(await statusOf(owner, 'PUT', '/demo/repairs/none', { isApplied: true })).toBe(404);
  expect(await statusOf(owner, 'POST', '/demo/txt-records', { domain: 'nvd.nist.gov', value: 'x' })).toBe(422);
});

test('the read-only account logs in with one click, and is shown nothing that it cannot use', async ({
  browser,
  demo,
}) => {
  await openPage(browser, demo.url, async (page) => {
    const { problems, visit, settled } = watch(page, demo.url);
    for (const path of ['signup', 'forgot-password', 'forgot-password/confirmation', 'new-team-member/hello']) {
      await page.goto(`/auth/${path}`);
      await page.waitForURL('/auth/login');
    }
    await expect.poll(() => page.getByLabel('Work email').inputValue()).toBe(demo.credentials.email);
    expect(await page.locator('input:not([readonly])').count()).toBe(0);
    await page.getByRole('button', { name: 'Log in' }).click();
    await page.getByRole('note').getByText('Sample data, read-only').waitFor();

    for (const path of ['/account', '/onboarding', '/offer', '/management/root-assets/new']) {
      await visit(path);
      await expect.poll(() => new URL(page.url()).pathname, { message: path }).toBe('/');
      await settled();
    }
    for (const path of [
      '/assets/all',
      '/issues/open',
      '/management/root-assets',
      '/management/root-asset-candidates',
    ]) {
      await visit(path);
      await page.getByRole('row').nth(2).waitFor();
      expect(await page.getByRole('checkbox').count(), path).toBe(0);
      expect(await page.getByRole('button', { name: /^Actions for|Approve/ }).count(), path).toBe(0);
      expect(await page.locator('main').innerText(), path).not.toMatch(/Scan mode|Candidate type|Add new Root Asset/);
    }
    await visit('/integrations');
    expect(
      await page
        .locator('main')
        .getByRole('button', { name: /^(?!Copy)/, disabled: false })
        .count(),
    ).toBe(0);
    expect(problems).toEqual([]);
  });
});

test('the full account verifies a new domain, and every repair closes the issue that it names', async ({
  browser,
  demo,
}) => {
  const { owner } = demo;
  const { spareDomain, repairs } = await owner.get('/demo/practice');
  const root = await owner.post('/assets', { type: 'domain', value: spareDomain });

  await openPage(browser, demo.url, async (page) => {
    await page.goto(demo.fullAccountUrl);
    await page.getByLabel('TXT record value').fill(root.rootVerification.dnsRecord);
    await page.getByRole('button', { name: 'Publish' }).click();
    await page.getByText('The record is published').waitFor();
    await page.getByRole('button', { name: 'Upgrade Jenkins' }).click();
    await page.getByText('Repaired').waitFor();
  });
  await owner.get(`/assets/${root.id}/verify?method=dns`);
  await expect.poll(async () => (await owner.get(`/scans?rootAssetID=${root.id}`))[0]?.state).toBe('completed');

  for (const { id } of repairs.filter((repair) => repair.id !== 'jenkins'))
    await owner.put(`/demo/repairs/${id}`, { isApplied: true });
  const open = () => owner.list(`/vulnerabilities?status=open&alertId=${repairs.map(({ alertId }) => alertId).join()}`);
  const issues = await open();
  expect(new Set(issues.map(({ alertId }) => alertId))).toEqual(new Set(repairs.map(({ alertId }) => alertId)));
  expect(issues.map(({ asset }) => asset.value)).toContain(`dev.${spareDomain}`);
  for (const { id } of issues) await owner.post(`/vulnerabilities/${id}/retest`);
  await expect.poll(async () => (await open()).map(({ alertId }) => alertId)).toEqual([]);
});
