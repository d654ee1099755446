import { readFileSync } from 'node:fs';
import { FTP, MAIL, plantEstate } from '../search/estate.ts';
import { expect, isPictured, screenshot, test as base } from '../support/browser.ts';
import { watch } from './support.ts';

const test = base.extend({ options: { catalogue: { probes: [], interpreters: [], checks: [] } } });

test('a query is completed, corrected, narrowed, exported and taken across the portfolio', async ({
  product,
  tenant,
  signedInPage: page,
}) => {
  await plantEstate(product, tenant);
  const other = await product.db.tenant.create({ data: { name: 'Birch' } });
  await product.db.membership.create({ data: { tenantId: other.id, userId: tenant.account.id, role: 'viewer' } });
  const { settled } = watch(page, product.url);
  const bar = page.getByRole('combobox', { name: 'Query' });
  const rows = () => page.locator('tbody tr td:first-child').allInnerTexts();

  await page.goto('/search');
  await bar.pressSequentially('produ');
  await expect.poll(() => page.getByRole('option').count()).toBe(1);
  await bar.press('Tab');
  await page.getByRole('option', { name: 'Exim' }).waitFor();
  await screenshot(page, 'search-completion');
  await page.getByRole('option', { name: 'Exim' }).click();
  await bar.pressSequentially('verison:<4.100');
  await bar.press('Enter');
  await page.getByRole('alert').getByText('Did you mean "version"?').waitFor();
  expect(await page.locator('mark').innerText()).toBe('verison:');
  await screenshot(page, 'search-mistake');

  await bar.fill('product:Exim version:<4.100');
  await bar.press('Enter');
  await page.getByText('The version is unknown on 1 more asset').waitFor();
  await expect.poll(rows).toEqual([`${MAIL}\nmail.acme.example`]);

  await page.goto('/search?query=country:de OR login:true');
  await settled();
  await screenshot(page, 'search');
  await page.getByRole('region', { name: 'By port' }).getByRole('button', { name: '21' }).click();
  await expect.poll(() => bar.inputValue()).toBe('(country:de OR login:true) port:21');
  await expect.poll(rows).toEqual([expect.stringContaining(FTP)]);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(`${FTP},port,mail.acme.example,ftp,Exim`);

  await page.getByRole('link', { name: 'All customers' }).click();
  await page.getByText('The answer may be incomplete for 2 customers.').waitFor();
  await expect.poll(rows).toEqual([expect.stringContaining(FTP)]);
  await screenshot(page, 'search-portfolio');
  await page.setViewportSize({ width: 390, height: 800 });
  if (isPictured('search-phone')) await screenshot(page, 'search-phone');
  await page.setViewportSize({ width: 1280, height: 800 });

  await page.goto('/issues/all?query=port:25');
  await page.getByRole('button', { name: 'Query: port:25' }).click();
  await bar.fill('port:25 kev:true');
  await screenshot(page, 'search-in-issues');
  await bar.press('Enter');
  await expect.poll(() => page.locator('tbody tr').allInnerTexts()).toEqual([expect.stringContaining('Exim overflow')]);
});
