import { expect, test } from '../support/browser.ts';
import { loadFeeds } from '../support/feeds.ts';
import { buildAcme, CVES, MARKUP } from './acme.ts';
import { watch } from './support.ts';

test('markup from a scanned title, header or record shows as text', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  buildAcme(lab);
  await loadFeeds(lab, tenant, { cves: CVES });
  await tenant.scan();
  const { problems, settled, visit } = watch(page, product.url);
  const withMarkup = [];
  async function inspect(name) {
    expect(await page.locator('img[src=x]').count(), name).toBe(0);
    if ((await page.locator('body').innerText()).includes(MARKUP)) withMarkup.push(name);
  }

  await page.goto('/');
  await settled();
  for (const path of ['/', '/ports', '/technologies', '/issues/open', '/events/info', '/scans/changes']) {
    await visit(path);
    await inspect(path);
  }

  const staging = await tenant.asset('staging.acme.example');
  const ports = await tenant.assets('assetType=port&withMeta=true');
  const issues = await tenant.issues(`assetID=${staging.id}&type=dast`);
  const records = {
    root: `/assets/all/${(await tenant.asset('acme.example')).id}`,
    name: `/assets/all/${staging.id}`,
    port: `/ports/${ports.find(({ metadata }) => JSON.stringify(metadata).includes(MARKUP)).id}`,
    issue: `/issues/all/${issues[0].id}`,
  };
  for (const [name, path] of Object.entries(records)) {
    await visit(path);
    const tabs = page.getByRole('dialog', { name: 'Details' }).getByRole('tab');
    await tabs.first().waitFor();
    for (const tab of await tabs.all()) {
      await tab.dispatchEvent('click');
      await settled();
      await inspect(`${name} ${await tab.innerText()}`);
    }
  }
  expect(withMarkup).toEqual(expect.arrayContaining(['root DNS', 'port Overview', 'issue Network']));

  // A server's CVEs sit on its port, and must show on the name and the address too.
  const legacy = await tenant.asset('legacy.acme.example');
  const address = await tenant.asset(legacy.vulnerablePorts[0].value.replace(':80', ''));
  for (const { id, portVulnerabilityStats } of [legacy, address]) {
    expect(portVulnerabilityStats.critical).toBe(3);
    await visit(`/assets/all/${id}`);
    await page.getByRole('tab', { name: 'Issues' }).click();
    await page.getByRole('row', { name: /CVE-2021-41773/ }).waitFor();
  }
  expect(problems).toEqual([]);
});
