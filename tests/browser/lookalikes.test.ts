import { domainToASCII } from 'node:url';
import { serveRegistry } from '@foreshore/lab';
import { rdapBootstrap } from '../../packages/feeds/src/discovery/rdap-bootstrap.ts';
import { dnsRecords } from '../../packages/scanner/src/probes/discovery/dns-records.ts';
import { syncFeeds } from '../discovery/support.ts';
import { test as base, expect, screenshot } from '../support/browser.ts';
import { LAPTOP, layoutFaults, PHONE } from './layout.ts';

const test = base.extend({ options: { catalogue: { probes: [dnsRecords], checks: [] } } });

test('lookalikes are searched for, dismissed and restored', async ({ lab, product, tenant, signedInPage: page }) => {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const names = ['acrne.example', domainToASCII('ácme.example'), 'acme.io'];
  lab.host(['acme.example', 'acrne.example', 'mx.acrne.example']);
  for (const name of names) lab.zone(name, { NS: 'ns.parking.example' });
  lab.zone('acrne.example', { MX: 'mx.acrne.example' });
  lab.dns.fail('acme.org', 'SERVFAIL');
  serveRegistry(lab, Object.fromEntries(names.map((name) => [name, 'Someone'])));
  await syncFeeds(product, [rdapBootstrap]);
  await tenant.scan();

  await page.goto('/management/lookalikes');
  await page.getByText('No search has run yet.').waitFor();
  await button('Search now').click();
  await expect.poll(() => tenant.list('/lookalikes')).toHaveLength(3);
  await page.reload();
  await page.getByText('DNS did not answer for 1 name like acme.example').waitFor();
  await page.getByText('mx.acrne.example').waitFor();
  expect(await layoutFaults(page, PHONE)).toEqual([]);
  await screenshot(page, 'lookalikes-phone');
  expect(await layoutFaults(page, LAPTOP)).toEqual([]);
  await screenshot(page, 'lookalikes');

  await button('Dismiss ácme.example').click();
  await page.getByText(names[1]).waitFor({ state: 'detached' });
  await button('Dismissed').click();
  await button('Restore ácme.example').click();
  await expect.poll(() => tenant.list('/lookalikes?isDismissed=false')).toHaveLength(3);
});
