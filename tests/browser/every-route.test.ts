import { systemDb } from '@foreshore/db/system';
import { FEATURES } from '../../apps/web/src/app/features.ts';
import { expect, test as base } from '../demo/support.ts';
import { isPictured, openPage, screenshot } from '../support/browser.ts';
import { auditor } from './accessibility.ts';
import { LAPTOP, layoutFaults, PHONE, placeOf } from './layout.ts';
import { pathsIn } from './routes.ts';
import { watch } from './support.ts';

const test = base.extend({ page: ({ browser, demo }, provide) => openPage(browser, demo.url, provide) });

const REDIRECTS = {
  '/account': '/account/general',
  '/assets': '/assets/all',
  '/auth/login': '/',
  '/events': '/events/error',
  '/issues': '/issues/overview',
  '/management': '/management/root-assets',
  '/monitoring': '/monitoring/network-traffic',
  '/network-traffic': '/monitoring/network-traffic',
  '/technologies': '/technologies/detected',
};

/** What each role is turned away from. The demo is sent to the dashboard, and the others are told. */
const CLOSED = {
  admin: [],
  editor: ['/events/error', '/integrations'],
  viewer: ['/events/error', '/integrations', '/management/root-assets/new'],
  demo: ['/account', '/onboarding', '/offer', '/management/root-assets/new'],
};

const STARTS = [
  ...FEATURES.flatMap((feature) => Object.keys(feature.redirects ?? {})).filter((path) => !path.startsWith('/auth')),
  ...pathsIn('shell', 'plain'),
  ...[
    'domain',
    'organization',
    'ipAddress',
    'cidr',
    'aws',
    'gcp',
    'azure',
    'digitalOcean',
    'cloudflare',
    'success',
  ].map((type) => `/management/root-assets/new/${type}`),
  '/reports/new',
];

const pathsOf = (links) => links.evaluateAll((all) => all.map(({ pathname }) => pathname));

/** A link to one record for each kind of drawer page, and for each kind of asset that has tabs of its own. */
async function recordsOf(page) {
  const first = async (route) => (await (await page.request.get(`/api${route}`)).json()).data[0].id;
  const asset = (query) => first(`/assets?orderBy=-directVulnerabilitiesCount&${query}`);
  return {
    root: `/management/root-assets/${await asset('isRoot=true&assetType=domain')}`,
    candidate: `/management/root-asset-candidates/${await asset('isRootCandidate=true')}`,
    archived: `/management/archived-assets/${await asset('isFalsePositive=true')}`,
    domain: `/assets/domain/${await asset('assetType=domain&isRoot=false')}`,
    address: `/assets/${await asset('assetType=ipv4')}`,
    port: `/ports/${await asset('port=443')}`,
    certificate: `/assets/ssl/${await asset('assetType=ssl')}`,
    email: `/assets/email/${await asset('assetType=email')}`,
    cve: `/issues/open/${await first('/vulnerabilities?isKev=true&status=open')}`,
    check: `/issues/vulnerabilities/${await first('/vulnerabilities?type=dast')}`,
    technology: `/technologies/detected/${await first('/techs')}`,
    report: `/reports/${await first('/reports')}`,
  };
}

/** Each link on the dashboard that shows a count, with that count. */
const countedLinks = (page) =>
  page.locator('main section a[href^="/"]').evaluateAll((links) =>
    links.flatMap((link) => {
      const count = /(?:^|View all |Closes |from )([\d,]+)(?:$| new| issue| last week| \w+ on )/m.exec(
        (link.innerText ?? link.ariaLabel).replace(/^\d\n(?=.*Closes)/s, ''),
      );
      return count ? [[link.getAttribute('href'), count[1]]] : [];
    }),
  );

test(
  'every screen loads cleanly for every role, fits a phone and a laptop, and survives a reload, and each number on the dashboard is the length of its list',
  { timeout: 1_800_000 },
  async ({ demo, page }) => {
    const { problems, settled, visit } = watch(page, demo.url);
    const audit = auditor(page);
    const here = () => new URL(page.url()).pathname;
    const isRefused = async () => (await page.getByText('You have no access to this page').count()) > 0;

    async function checkLayout(label) {
      const usual = page.viewportSize();
      for (const size of [PHONE, LAPTOP])
        problems.push(...(await layoutFaults(page, size)).map((fault) => `${label} ${fault}`));
      await page.setViewportSize(usual);
    }

    async function checkReload(label) {
      const before = await placeOf(page);
      await page.reload();
      await settled();
      await expect.poll(() => placeOf(page), { message: `${label}, after a reload`, timeout: 10_000 }).toEqual(before);
    }

    /** Saves those of the admin's screens whose name matches `PICTURES`, in both themes. */
    async function inspect(role, name) {
      const label = `${role} ${name}`;
      const text = await page.locator('body').innerText();
      expect.soft(text, label).not.toMatch(/Something went wrong|Page not found|could not be loaded/);
      problems.push(...(await audit()).map((finding) => `${label}: ${finding}`));
      if (role === 'admin') await checkLayout(label);
      const picture = `screens/${name.replaceAll(/\W+/g, '-').replace(/^-/, '') || 'dashboard'}`;
      if (role !== 'admin' || !isPictured(picture)) return;
      await screenshot(page, picture);
      const map = page.getByRole('region', { name: /^(Asset map|Location)$/ }).last();
      if (!(await map.isVisible())) return;
      await map.scrollIntoViewIfNeeded();
      // The map tells nobody when it has been drawn.
      await page.waitForTimeout(3000);
      await screenshot(page, `${picture}-map`);
    }

    /** Visits every route, and every tab that those show. */
    async function crawl(role) {
      const paths = new Set(STARTS);
      const seen = new Set();
      for (const path of paths) {
        if (seen.has(path)) continue;
        await visit(path);
        if (seen.has(here())) continue;
        seen.add(here());
        await inspect(role, here());
        expect.soft(await page.title(), path).toMatch(/. \| Foreshore$/);
        if (role === 'admin') expect.soft(await isRefused(), path).toBe(false);
        if (role === 'admin') await checkReload(path);
        for (const tab of await pathsOf(page.locator('a[role=tab]'))) paths.add(tab);
      }
      expect(seen.size).toBeGreaterThan(40);
    }

    /** The tabs differ little between roles, so only some open them all. */
    async function openRecords(role, opensTabs) {
      for (const [name, path] of Object.entries(await recordsOf(page))) {
        await visit(path);
        const drawer = page.getByRole('dialog', { name: 'Details' });
        await drawer.getByRole('heading', { level: 2 }).waitFor();
        await settled();
        await inspect(role, ` ${name}`);
        for (const tab of opensTabs ? (await drawer.getByRole('tab').all()).slice(1) : []) {
          await tab.dispatchEvent('click');
          await settled();
          await inspect(role, ` ${name} ${await tab.innerText()}`);
        }
        if (role === 'admin') await checkReload(name);
      }
    }

    async function followNumbers() {
      const counts = new Map();
      for (const view of ['/', '/?period=30&kev=1']) {
        await visit(view);
        for (const [href, count] of await countedLinks(page)) {
          expect.soft(count, href).toBe(counts.get(href) ?? count);
          counts.set(href, count);
        }
      }
      // Of the chart's points, those of a week ago and of its first day stand for the rest.
      const days = [7, 13].map((count) => new Date(Date.now() - count * 86_400_000).toISOString().slice(0, 10));
      const isSampled = (href) => !href.includes('day=') || days.some((day) => href.includes(day));
      const lists = [...counts].filter(([href, count]) => count !== '0' && isSampled(href));
      expect(lists.filter(([href]) => href.includes('day=')).length).toBeGreaterThan(6);
      expect(lists.length).toBeGreaterThan(40);
      for (const [href, count] of lists) {
        await visit(href);
        // A list keeps the rows before until the new ones arrive.
        await expect
          .poll(() => page.locator('main output').allInnerTexts(), { message: href })
          .toEqual([expect.stringMatching(` of ${count}$`)]);
      }
    }

    const { email, password } = demo.credentials;
    const db = systemDb(demo.runtime.database);
    const { passwordHash } = await db.user.findUniqueOrThrow({ where: { email } });
    await db.user.updateMany({ data: { passwordHash } });
    const members = await db.membership.findMany({ include: { user: true }, orderBy: { createdAt: 'asc' } });
    const roleOf = ({ role, user }) => (user.isDemo ? 'demo' : role);

    for (const [role, closed] of Object.entries(CLOSED)) {
      const { user } = members.find((member) => roleOf(member) === role);
      await page.goto('about:blank');
      await page.request.post('/api/auth/login', { data: { email: user.email, password } });
      await page.emulateMedia({ colorScheme: role === 'demo' ? 'dark' : 'light', reducedMotion: 'reduce' });
      await page.goto('/');
      await settled();

      await crawl(role);
      await openRecords(role, role === 'admin' || role === 'demo');
      for (const path of closed) {
        await visit(path);
        await expect.poll(() => (role === 'demo' ? here() === '/' : isRefused()), { message: path }).toBe(true);
      }
      await visit('/issues/open');
      const issues = page.getByRole('table', { name: 'Issues: open' });
      await issues.waitFor();
      const rowsInView = await issues.evaluate(({ parentElement, tBodies }) => {
        const { bottom } = parentElement.getBoundingClientRect();
        return [...tBodies[0].rows].filter((row) => row.getBoundingClientRect().bottom <= bottom).length;
      });
      expect.soft(rowsInView, `${role} sees rows`).toBeGreaterThanOrEqual(12);
      expect
        .soft((await page.getByRole('checkbox').count()) > 0, `${role} selects rows`)
        .toBe(role === 'admin' || role === 'editor');
      if (role === 'demo') {
        await visit('/integrations/deliveries');
        await page.getByRole('table', { name: 'Deliveries' }).waitFor();
        expect(await page.getByRole('button', { name: 'Send again' }).count()).toBe(0);
      }
      if (role !== 'admin') continue;

      await followNumbers();
      for (const [from, to] of Object.entries(REDIRECTS)) {
        await visit(from);
        await expect.poll(here, { message: from }).toBe(to);
      }
    }
    expect(problems).toEqual([]);
  },
);
