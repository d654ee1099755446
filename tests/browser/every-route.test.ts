import { FEATURES } from '../../apps/web/src/app/features.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { loadFeeds } from '../support/feeds.ts';
import { buildAcme, CVES, MARKUP, placeAddresses } from './acme.ts';
import { watch } from './support.ts';

const routes = FEATURES.flatMap((feature) => feature.routes ?? []);
const redirects = FEATURES.flatMap((feature) => Object.keys(feature.redirects ?? {}));

/** Routes with a required parameter are reached through the tabs of the pages before them. */
const pathsIn = (...layouts) =>
  routes
    .filter(({ layout = 'shell' }) => layouts.includes(layout))
    .map(({ path }) => path.replaceAll(/\/:\w+\?/g, ''))
    .filter((path) => !path.includes(':'));

const pathsOf = (links) => links.evaluateAll((all) => all.map(({ pathname }) => pathname));

/** Set `PICTURES=1` to save every screen in both themes. */
async function picture(page, name) {
  if (!process.env.PICTURES || /^ (editor|viewer)/.test(name)) return;
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.waitForTimeout(300);
    await screenshot(page, `screens/${colorScheme}${name.replaceAll(/\W+/g, '-')}`);
  }
}

test(
  'every screen and drawer tab loads cleanly, and shows scanned markup as text',
  { timeout: 600_000 },
  async ({ lab, product, tenant, signedInPage: page }) => {
    buildAcme(lab);
    await loadFeeds(lab, tenant, { cves: CVES });
    await tenant.scan();
    await placeAddresses(product, tenant);
    const { problems, settled, visit } = watch(page, product.url);
    const withMarkup = [];

    async function inspect(name) {
      const text = await page.locator('body').innerText();
      expect(text, name).not.toMatch(/Something went wrong|Page not found|could not be loaded|no access to this page/);
      expect(await page.locator('img[src=x]').count(), name).toBe(0);
      if (text.includes(MARKUP)) withMarkup.push(name);
      await picture(page, name);
    }

    /** Visits the paths, and every tab that they show. Returns where that led. */
    async function crawl(starts) {
      const paths = new Set(starts);
      const seen = new Set();
      for (const path of paths) {
        if (seen.has(path)) continue;
        await visit(path);
        const { pathname } = new URL(page.url());
        if (seen.has(pathname)) continue;
        seen.add(pathname);
        await inspect(pathname);
        expect(await page.title(), path).toMatch(/. \| Foreshore$/);
        for (const tab of await pathsOf(page.locator('a[role=tab]'))) paths.add(tab);
      }
      return [...seen];
    }

    await page.goto('/');
    await page.getByRole('region', { name: 'Inventory' }).waitFor();
    await settled();
    const figures = await page
      .locator('[aria-label=Findings] a:not(:last-child), [aria-label=Inventory] a')
      .evaluateAll((links) => links.map((link) => [link.getAttribute('href'), Number(/^\d+$/m.exec(link.innerText))]));
    const counted = figures.filter(([, count]) => count > 0);
    expect(counted.length).toBeGreaterThan(8);
    for (const [href, count] of counted) {
      await visit(href);
      await expect
        .poll(() => page.locator('main output').last().innerText(), { message: href })
        .toMatch(new RegExp(` of ${count}$`));
    }

    const starts = [...redirects.filter((path) => !path.startsWith('/auth')), ...pathsIn('shell', 'plain')];
    expect((await crawl(starts)).length).toBeGreaterThan(30);

    const assets = await tenant.assets('orderBy=value');
    const ofType = (wanted) => assets.find(({ type }) => type === wanted);
    const opened = {
      root: `/management/root-assets/${assets.find(({ isRoot }) => isRoot).id}`,
      domain: `/assets/domain/${(await tenant.asset('staging.acme.example')).id}`,
      address: `/assets/${ofType('ipv4').id}`,
      port: `/assets/port/${ofType('port').id}`,
      certificate: `/assets/ssl/${ofType('ssl').id}`,
      issue: `/issues/vulnerabilities/${(await tenant.issues('orderBy=-severity'))[0].id}`,
    };
    for (const [name, path] of Object.entries(opened)) {
      await visit(path);
      // `/assets/{id}` moves on to a list.
      await page.waitForURL((url) => url.pathname.split('/').length === 4);
      await settled();
      const tabs = page.getByRole('dialog', { name: 'Details' }).getByRole('tab');
      await tabs.first().waitFor();
      for (const tab of await tabs.all()) {
        await tab.dispatchEvent('click');
        await settled();
        await inspect(` drawer ${name} ${await tab.innerText()}`);
      }
    }

    // A server's CVEs sit on its port, and must show on the name and the address too.
    const legacy = await tenant.asset('legacy.acme.example');
    const address = await tenant.asset(legacy.vulnerablePorts[0].value.replace(':80', ''));
    for (const { id, portVulnerabilityStats } of [legacy, address]) {
      expect(portVulnerabilityStats.critical).toBe(3);
      await visit(`/assets/all/${id}`);
      await page.getByRole('tab', { name: 'Issues' }).click();
      await page.getByRole('row', { name: /CVE-2021-41773/ }).waitFor();
    }

    await product.db.user.updateMany({ data: { isOperator: false } });
    for (const role of ['editor', 'viewer']) {
      await product.db.membership.updateMany({ data: { role, isMaster: false } });
      await page.goto('/account');
      await settled();
      const offered = await pathsOf(page.getByRole('navigation', { name: 'Main' }).getByRole('link'));
      expect(offered).not.toContain('/events');
      // The other tabs differ only in their rows.
      for (const path of [...offered, opened.root, opened.issue]) {
        await visit(path);
        await inspect(` ${role} ${path}`);
      }
    }
    await visit('/assets/all');
    expect(await page.getByRole('checkbox').count()).toBe(0);

    expect(problems).toEqual([]);
    expect(withMarkup).toContain(' drawer root DNS');
  },
);
