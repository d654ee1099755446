import { startProvider } from '../accounts/identity-provider.ts';
import { codeOf, LOGO } from '../accounts/support.ts';
import { setScene } from '../issues/support.ts';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { linkIn, withSmtp } from '../support/mail.ts';

const OWNER = 'owner@acme.example';
const settings = { TERMS_URL: 'https://provider.example/terms', KNOWLEDGE_BASE_URL: 'https://provider.example/help' };
const test = base
  .extend(withSmtp)
  .extend({ options: { settings, catalogue: { probes: [], interpreters: [], checks: [] } } });

function driver(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    button,
    press: (name) => button(name).click(),
    follow: (name, role = 'link') => page.getByRole(role, { name }).click(),
    fill: async (fields) => {
      for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
    },
    /** Waits for the text. Set `PICTURES=1` to save the screen as well. */
    see: async (text) => {
      await page.getByText(text).first().waitFor();
      if (process.env.PICTURES) await screenshot(page, `accounts/${text.replaceAll(/\W+/g, '-')}`);
    },
  };
}

test(
  'a person signs up, turns on two-factor, resets their password and signs in through a provider',
  { timeout: 600_000 },
  async ({ lab, product, smtp, page, onTestFinished }) => {
    const provider = await startProvider(lab, product, 'OIDC');
    onTestFinished(provider.close);
    const { press, follow, fill, see } = driver(page);

    await page.goto('/auth/signup');
    await see('Terms of Service');
    expect(await page.getByText('Privacy Policy').count()).toBe(0);
    await fill({ 'Work email': OWNER, Password: PASSWORD, 'First name': 'Ada' });
    await press('Sign up');
    await see('Confirm your email address');
    await smtp.next(OWNER);
    await press('Resend confirmation');
    const { search } = linkIn(await smtp.next(OWNER));
    await page.goto(`/auth/exchange${search}`);
    await page.waitForURL('**/onboarding');

    await page.goto('/account');
    await page.getByRole('switch', { name: 'Two-factor authentication' }).click();
    await see('Scan this with');
    const secret = await page.getByRole('figure', { name: 'Secret' }).locator('code').innerText();
    await fill({ '6-digit code': await codeOf(secret) });
    await see('Keep these recovery codes');
    await page.mouse.click(5, 5);
    const [recoveryCode] = (await page.getByLabel('Recovery codes', { exact: true }).innerText()).split('\n');
    await press('I have saved them');
    await see('10 codes left');
    await follow('Logout');

    expect((await smtp.next(OWNER)).text).toContain('API key was replaced');

    await follow('Forgot password?');
    await see('We will send you a link');
    await fill({ 'Work email': OWNER });
    await press('Reset password');
    await see('Check your email');
    await page.goto(linkIn(await smtp.next(OWNER)).href);
    await fill({ 'New password': 'the second password', 'Confirm password': 'another' });
    await press('Change password');
    await see('Passwords do not match.');
    await fill({ 'Confirm password': 'the second password' });
    await press('Change password');
    await page.waitForURL('**/auth/login');

    await page.goto('/events/info');
    await fill({ 'Work email': OWNER, Password: PASSWORD });
    await press('Log in');
    await see('Wrong email or password.');
    await fill({ Password: 'the second password' });
    await press('Log in');
    await see('Back to Login page');
    await fill({ '6-digit code': await codeOf(secret, 1) });
    await see('Two-factor turned on');
    await press('Log out');

    provider.person = { sub: '1', email: OWNER, email_verified: true };
    await press('Continue with single sign-on');
    await press('Use a recovery code');
    await fill({ 'Recovery code': recoveryCode });
    await press('Log in');
    await page.getByRole('navigation', { name: 'Main' }).waitFor();

    await page.goto(`/user-service${search}`);
    await see('This link has expired or was already used.');
  },
);

test(
  'a master runs the account, and the member they invite sees only what their role allows',
  { timeout: 600_000 },
  async ({ product, tenant, smtp, signedInPage: page }) => {
    await setScene(product, tenant);
    const { button, press, follow, fill, see } = driver(page);

    await page.goto('/account/general?modal=contactus');
    await fill({ Message: 'Please approve our range.' });
    await press('Send');
    await see('Department is required.');
    await follow('Department', 'combobox');
    await follow('Service Desk', 'option');
    await page.route('**/contact.send', (route) => route.fulfill({ status: 429, body: 'From a proxy' }), { times: 1 });
    await press('Send');
    await see('Too many requests. Please try again later.');
    await press('Send');
    await see('Your message has been sent.');
    expect((await smtp.next(OWNER)).text).toContain('Please approve our range.');
    expect(await page.getByRole('link', { name: 'Knowledge base' }).getAttribute('href')).toBe(
      settings.KNOWLEDGE_BASE_URL,
    );

    await follow('Scan mode', 'combobox');
    await follow('Passive', 'option');
    await expect.poll(async () => (await tenant.get('/scan-cfg/global')).scanMode).toBe('passive');
    await press('Change password');
    await fill({ 'Current password': 'wrong', 'New password': PASSWORD, 'Confirm password': PASSWORD });
    await press('Save');
    await see('The current password is wrong.');
    await press('Cancel');

    await follow('Team Members', 'tab');
    await press('Invite member');
    await fill({ Email: 'pat@acme.example' });
    await see('Only views.');
    await press('Invite');
    await follow('Role of pat@acme.example', 'combobox');
    await follow('Editor', 'option');
    await see('Role changed');

    await follow('Groups', 'tab');
    await press('Create group');
    await fill({ 'Group name': 'Staging' });
    await press('Next');
    await fill({ 'Add an asset': 'acme' });
    await see('Root asset: acme.example');
    expect(await button('Next').isDisabled()).toBe(true);
    await page.getByRole('option', { name: 'staging.acme.example', exact: true }).click();
    await see('Include children');
    await press('Next');
    await page.getByRole('checkbox', { name: 'pat@acme.example' }).check();
    await see('(creator)');
    await press('Finish');
    await see('owner@acme.example, pat@acme.example');

    await follow('API Keys', 'tab');
    await press('New key');
    await fill({ Name: 'Export' });
    await press('Create');
    await see('It is not shown again.');
    await press('Done');
    await see('Read-only');

    await follow('Branding', 'tab');
    const style = page.getByRole('region', { name: 'This tenant' });
    await style.getByLabel('Name').fill('Acme Watch');
    await style.getByLabel('Colour').fill('#7a1fa2');
    await style
      .getByLabel('Logo')
      .setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer: Buffer.from(LOGO, 'base64') });
    await style.getByAltText('Preview').waitFor();
    await style.getByRole('button', { name: 'Save' }).click();
    await expect.poll(() => page.title()).toBe('Account | Acme Watch');
    await see('Style saved');
    expect(
      await page
        .locator('html')
        .evaluate((html) => getComputedStyle(html).getPropertyValue('--mui-palette-primary-main')),
    ).toBe('#7a1fa2');

    await follow('Integrations');
    await see('Documentation');
    await page.getByText(tenant.account.api_key).waitFor();
    await follow('Events');
    await follow('Info', 'tab');
    await see('Group created: Staging');
    await page.getByText('Group created: Staging').click();
    await see('Message id');

    await page.goto(linkIn(await smtp.next('pat@acme.example')).href);
    await fill({ 'New password': PASSWORD, 'Confirm password': PASSWORD });
    await see('Join acme.example');
    await press('Join');
    await follow(/^Assets$/);
    await follow(/^Group/, 'button');
    await follow('Staging', 'menuitemcheckbox');
    await page.keyboard.press('Escape');
    await see('1–4 of 4');
    expect(await page.getByRole('link', { name: /^(Events|Integrations)$/ }).count()).toBe(0);
    await follow(/^pat$/);
    await see('Parent account email');
    expect(await page.getByRole('tab').allInnerTexts()).toEqual(['General', 'API Keys']);

    await product.db.user.updateMany({ data: { mustUseTwoFactor: true } });
    await page.reload();
    await see('The operator requires it for your account.');
    expect(new URL(page.url()).pathname).toBe('/auth/2fa/setup');
  },
);
