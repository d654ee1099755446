import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDueRuns } from '@foreshore/core/delivery/reports';
import { ago, days } from '@foreshore/shared/time';
import { extractText } from 'unpdf';
import { expect, screenshot, test } from '../support/browser.ts';
import { loadFeeds } from '../support/feeds.ts';
import { watch } from './support.ts';

const COMMENT = 'Привет, Καλημέρα, 你好世界: <b>upgrade</b> first.';

async function pagesOf(bytes, name) {
  mkdirSync('test-results/reports', { recursive: true });
  writeFileSync(`test-results/reports/${name}.pdf`, bytes);
  return (await extractText(new Uint8Array(bytes))).text.map((page) => page.replaceAll(/\s+/g, ' '));
}

test('a report is made in the browser, and the API and the schedule give the same file', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const pages = {
    '/': '<title>Shop</title>',
    '/.git/HEAD': 'ref: refs/heads/main\n',
    '/.git/config': '[core]\n\trepositoryformatversion = 0\n',
  };
  lab.host('acme.example').http({ pages, headers: { Server: 'Apache/2.4.10' } });
  lab.host('www.acme.example').https({ certificate: { validFrom: -90, validTo: -2 } });
  await loadFeeds(lab, tenant);
  await tenant.scan();
  await product.db.issue.updateMany({
    where: { definitionId: 'missing-hsts' },
    data: { status: 'fixed', createdAt: ago(days(40)), openedAt: ago(days(40)), closedAt: ago(days(36)) },
  });
  const fixed = await product.db.issue.findMany({ where: { status: 'fixed' } });
  await product.db.event.createMany({
    data: fixed.map(({ tenantId, id, closedAt }) => ({
      tenantId,
      issueId: id,
      action: 'issue-closed',
      createdAt: closedAt,
      isDispatched: true,
    })),
  });
  const { taskId } = await product.db.issue.findFirstOrThrow({ where: { definitionId: 'tls-certificate-expired' } });
  await product.db.task.update({
    where: { id: taskId },
    data: { outcome: 'failed', problem: 'The TLS handshake timed out' },
  });
  const open = await tenant.issues('status=open');
  const { problems } = watch(page, product.url);
  const pdfAt = async (route) => Buffer.from(await (await page.request.get(`/api${route}`)).body());

  await page.goto('/reports');
  await page.getByRole('button', { name: 'Create report' }).click();
  await page.getByLabel('Report name').fill('Monthly review');
  await page.getByLabel("Analyst's comment").fill(COMMENT);
  await page.getByRole('combobox', { name: 'Period' }).click();
  await page.getByRole('option', { name: 'The last 30 days' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Generate PDF' }).click();
  const download = await downloading;
  await page.getByRole('button', { name: 'Download this run' }).waitFor();
  await screenshot(page, 'reports/editor');

  const bytes = readFileSync(await download.path());
  const [first, contents, ...rest] = await pagesOf(bytes, 'all');
  expect(download.suggestedFilename()).toBe('Monthly review.pdf');
  for (const text of [
    `Of ${open.length} issues`,
    '1 open issue could not be rechecked',
    'Before: 4.0',
    'Привет',
    'Καλημέρα',
    '你好世界',
    '<b>upgrade</b>',
    `Page 1 of ${rest.length + 2}`,
  ]) {
    expect(first).toContain(text);
  }
  expect(contents).toContain(`Findings ${rest.findIndex((text) => text.startsWith('Findings')) + 3}`);
  expect(rest.join(' ')).toMatch(/Apache HTTP Server: 2 known vulnerabilities.*Evidence.*Solution/);
  expect(problems).toEqual([]);

  const [{ id }] = await tenant.list('/reports');
  expect((await pdfAt(`/reports/${id}/pdf`)).equals(bytes)).toBe(true);
  expect((await tenant.get(`/reports/${id}`)).output.all_vuln_stats).toMatchObject({
    total: open.length,
    kev: 1,
    notRechecked: 1,
  });
  expect((await tenant.list(`/reports/${id}/issues`)).length).toBe(open.length);

  const schedule = { every: 'month', recipients: ['board@acme.example'] };
  const summary = await tenant.put('/reports', {
    name: 'Board',
    type: 'executive_summary',
    params: { filter: { isKev: true } },
    schedule,
  });
  const inventory = await tenant.put('/reports', { name: 'Assets', type: 'asset_inventory' });
  expect(summary.nextRunAt).toMatch(/-01T06:00:00/);
  expect((await tenant.send('GET', `/reports/${summary.id}/pdf`)).status).toBe(409);
  await product.db.report.update({ where: { id: summary.id }, data: { nextRunAt: ago(days(1)) } });
  await product.runtime.database.inTenant(tenant.id, (db) => startDueRuns(db, product.runtime.jobs));
  await tenant.post(`/reports/${inventory.id}`);
  await expect.poll(async () => (await tenant.list('/reports')).every(({ scanned }) => scanned)).toBe(true);

  const mailed = await pdfAt(`/reports/${summary.id}/pdf`);
  const folder = join(product.runtime.settings.DATA_DIR, 'mail');
  await expect.poll(() => product.db.delivery.count({ where: { state: 'pending' } })).toBe(0);
  const mails = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8').replaceAll(/\s/g, ''));
  expect(mails.filter((mail) => mail.includes(mailed.toString('base64')))).toHaveLength(1);
  expect((await pagesOf(mailed, 'summary'))[0]).toMatch(/The grade is F.*Of 1 issue, 1 is critical or high/);
  expect((await pagesOf(await pdfAt(`/reports/${inventory.id}/pdf`), 'inventory'))[0]).toContain('www.acme.example');
});
