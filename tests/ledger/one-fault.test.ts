import { readFileSync } from 'node:fs';
import { matchAgain } from '@foreshore/ledger/technologies';
import { standingIssues } from '../../packages/core/src/scanning/recall/standing-issues.ts';
import { listCve, running } from './software.ts';
import { expect, present, test } from './support.ts';

const statuses = async ({ db }) =>
  (await db.issue.findMany())
    .map(({ definitionId, location, status }) => `${definitionId} ${location} ${status}`)
    .toSorted();

test('the CVEs behind a hidden patch level become one issue, apart from the exploited and the unfixed ones', async ({
  product,
  ledger,
}) => {
  const { db } = product;
  const [fixed, untracked, exploited, unfixed] = ['CVE-2030-1001', 'CVE-2030-1002', 'CVE-2030-1003', 'CVE-2030-1004'];
  const rules = { 'f5:nginx': [{ source: 'nvd', ranges: [{ below: '1.27.0' }] }] };
  for (const id of [fixed, untracked, exploited, unfixed]) {
    await listCve(product, id, 'nginx', '1.27.0');
    await db.cve.update({ where: { id }, data: { products: ['f5:nginx'], rules } });
  }
  const entry = { vulnerability: 'A flaw', added: '2030-01-01' };
  await db.kevEntry.create({ data: { cveId: exploited, vendor: 'F5', product: 'NGINX', entry } });
  await ledger.hand(ledger.one.service, running('nginx', '1.26.3'));

  const shipped = { distribution: 'Debian', recordId: fixed, family: 'nginx', package: 'nginx', release: '13' };
  await db.distributionFix.create({
    data: { ...shipped, cveId: fixed, fixed: '1.26.3-3+deb13u1', isHarmless: false, isAdvisory: true },
  });
  await db.distributionFix.create({
    data: { ...shipped, recordId: unfixed, cveId: unfixed, fixed: null, isHarmless: false, isAdvisory: false },
  });
  await ledger.inTenant(matchAgain);

  expect(await statuses(product)).toEqual([
    `${fixed}  withdrawn`,
    `${untracked}  withdrawn`,
    `${exploited}  open`,
    `${unfixed}  open`,
    'patch-level-unknown nginx open',
  ]);
  expect((await ledger.history(fixed)).at(-1)).toContain('one issue now lists all such CVEs');
  expect((await ledger.issue('patch-level-unknown')).evidence.split('\n').slice(2)).toEqual([
    `${fixed} (7.5): fixed in 1.26.3-3+deb13u1`,
    `${untracked} (7.5): the feeds name no package that fixes it`,
  ]);
});

test('a site is told that the service on its own port needs no login', async ({ ledger }) => {
  await ledger.define('etcd-no-auth');
  await ledger.check(ledger.one.service, present(), 'etcd-no-auth');
  const sites = [ledger.one, ledger.two].map(({ files }) => ({ ...files, origin: 'https://www.acme.example' }));
  expect(await ledger.inTenant((db) => standingIssues(db, sites))).toEqual([
    [{ checkId: 'etcd-no-auth', paths: [], isOfPort: true }],
    [],
  ]);
});

test('after the upgrade, the task of the paths speaks for a site without TLS', async ({ product, ledger }) => {
  const ID = 'no-https-redirect';
  const [home, paths] = [await ledger.task(ledger.name, 'home-page'), await ledger.task(ledger.name, 'site-paths')];
  await ledger.define(ID);
  await ledger.check(home, present(), ID);

  const file = new URL('../../prisma/migrations/20261230103819_shared_faults/migration.sql', import.meta.url);
  await product.db.$executeRawUnsafe(readFileSync(file, 'utf8').trim().split(';\n').at(-1));
  await ledger.check(paths, { state: 'withdrawn', reason: 'A login stands for it.' }, ID);
  expect(await ledger.status(ID)).toBe('withdrawn');
});
