import { gate } from '../engine/support.ts';
import { sceneFixtures } from '../issues/support.ts';
import { worldFixtures } from '../issues/world.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { watch } from './support.ts';

function controlsOf(page) {
  return {
    click: (role, name) => page.getByRole(role, { name }).last().click(),
    rows: (table) => page.getByRole('table', { name: table }).locator('tbody tr'),
    see: (text) => page.getByText(text).first().waitFor(),
  };
}

test.extend(sceneFixtures)(
  'from what to fix first to triage, a rule and due dates',
  async ({ product, tenant, scene, signedInPage: page }) => {
    const { problems, settled } = watch(page, product.url);
    const { click, rows, see } = controlsOf(page);

    await page.goto('/issues');
    await expect.poll(() => rows('Unique vulnerabilities').count()).toBe(6);
    await settled();
    await screenshot(page, 'issues-overview');

    await click('tab', 'Fix first');
    await see('Upgrade Webd on 2 assets to 2.4.10 or later');
    await screenshot(page, 'issues-fix-first');
    await rows('Fix first').first().press('Enter');
    await see('Upgrade Webd from 2.4.9 to 2.4.10 or later.');
    await screenshot(page, 'issues-action');
    await click('link', 'View the issues');
    await expect.poll(() => rows('Issues').count()).toBe(3);

    await rows('Issues').first().press('x');
    await click('button', 'Select all 3');
    await click('button', 'Mark as');
    await click('menuitem', 'Accepted risk');
    await page.getByLabel('Until (optional)').fill('2099-01-31');
    await page.getByLabel('Note (optional)').fill('Behind <b>the WAF</b>');
    await screenshot(page, 'issues-mark-as');
    await page.keyboard.press('Enter');
    await see('Status has been updated successfully');
    expect((await tenant.issues('status=accepted')).map(({ software, note }) => `${software.name}: ${note}`)).toEqual(
      Array(3).fill('Webd: Behind <b>the WAF</b>'),
    );

    await click('tab', /^All/);
    await expect.poll(() => rows('Issues').count()).toBe(9);
    await screenshot(page, 'issues-list');
    await rows('Issues').filter({ hasText: 'Traversal' }).first().press('Enter');
    await click('button', 'Assign');
    await click('menuitem', tenant.account.email);
    await see('The assignee has been updated');
    await page.getByRole('textbox', { name: 'Comment' }).fill('The vendor has been asked.');
    await click('button', 'Add comment');
    const notes = page.getByRole('list', { name: 'Comments' }).getByRole('listitem');
    await expect.poll(() => notes.count()).toBe(2);
    expect(await notes.allInnerTexts()).toEqual(
      ['Behind <b>the WAF</b>', 'The vendor has been asked.'].map((text) =>
        expect.stringContaining(`${text}\n${tenant.account.email}`),
      ),
    );
    await screenshot(page, 'issues-drawer');
    await click('tab', 'History');
    await see('“Behind <b>the WAF</b>”');
    await see(`Assigned to ${tenant.account.email}`);
    await screenshot(page, 'issues-history');
    await page.keyboard.press('Escape');

    await click('tab', 'Rules');
    await click('button', 'New rule');
    await page.getByLabel('Reason').fill('Staging holds no data');
    await click('button', 'Save rule');
    await see('Give a check or CVE, a tag or an asset.');
    await page.getByLabel('Check or CVE').fill('lack');
    await click('option', '100% of replies lack a header');
    await page.getByLabel('Asset, with all under it').fill('staging');
    await click('option', /^staging\.acme/);
    await screenshot(page, 'issues-rule');
    await click('button', 'Save rule');
    await see('100% of replies lack a header, under staging.acme.example');
    await screenshot(page, 'issues-rules');
    await rows('Standing rules').getByRole('link', { name: '1', exact: true }).click();
    await expect
      .poll(() => rows('Issues').allInnerTexts())
      .toEqual([expect.stringMatching(/app\.staging.*Accepted risk/s)]);

    expect(await tenant.list('/issue-rules')).toMatchObject([{ assetId: scene.ids['staging.acme.example'] }]);

    await click('tab', 'Due dates');
    await page.getByLabel('Medium').fill('45');
    await click('button', /^Save$/);
    await see('Settings saved');
    await screenshot(page, 'issues-due-dates');
    expect((await tenant.get('/policy')).own).toEqual({ dueDaysMedium: 45 });
    expect(problems.filter((problem) => !problem.includes('422'))).toEqual([]);
  },
);

test.extend(worldFixtures)(
  'scan now, cancel, coverage, changes, a retest and quiet hours',
  async ({ product, tenant, world, controls, signedInPage: page }) => {
    const { problems, visit } = watch(page, product.url);
    const { click, rows, see } = controlsOf(page);
    await tenant.scan();
    world.site.pages['/secret'] = { status: 503 };
    await tenant.scan();

    const mayReport = gate();
    controls.afterReading = () => mayReport.opened;
    await page.goto('/scans');
    await click('button', 'Scan now');
    await click('button', 'Start scan');
    await see('2 running');
    await screenshot(page, 'scans-running');
    await click('button', 'Cancel scan');
    await click('button', 'Stop the scan');
    await see('The scan has been cancelled');
    mayReport.open();
    await visit('/scans/history');
    await expect.poll(() => rows('Scans').first().innerText()).toContain('Cancelled');
    await screenshot(page, 'scans-history');

    await click('tab', 'Coverage');
    await see('Public file: It answered 503');
    await screenshot(page, 'scans-coverage');
    await click('button', 'Partly checked · 2');
    await expect.poll(() => rows('Coverage').count()).toBe(2);

    await click('tab', 'Changes');
    await see('Old server');
    await screenshot(page, 'scans-changes');
    delete world.site.pages['/secret'];
    await rows('Changes').filter({ hasText: 'Public file' }).first().press('Enter');
    await click('button', 'Retest now');
    await see('it is gone.');
    const places = page.getByRole('list', { name: 'Places' });
    await places.getByText('The check ran again and found nothing.').scrollIntoViewIfNeeded();
    expect(await places.innerText()).toContain(`${world.host.address}:80\nGone`);
    await screenshot(page, 'scans-retest');
    expect(await tenant.issues('status=fixed')).toHaveLength(1);

    await visit('/scans/schedule');
    await page.getByLabel('Time zone').fill('Europe/Paris');
    await click('button', 'Add a period');
    await click('button', 'Sat');
    await click('button', /^Save$/);
    await see('Settings saved');
    await screenshot(page, 'scans-schedule');
    expect((await tenant.get('/policy')).own).toEqual({
      timeZone: 'Europe/Paris',
      quietHours: [{ days: [1, 2, 3, 4, 5, 6], from: '09:00', to: '17:00' }],
    });
    expect(problems).toEqual([]);
  },
);
