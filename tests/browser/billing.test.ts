import { namesOf, optionsFor, withBilling } from '../billing/support.ts';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { writtenMail } from '../support/mail.ts';

const names = namesOf(62);
const test = base.extend({ ...withBilling, options: optionsFor(names) });

const logIn = (page, { account }) =>
  page.request.post('/api/auth/login', { data: { email: account.email, password: PASSWORD } });
const button = (scope, name) => scope.getByRole('button', { name });

/** Stands in for a provider's page: `finish` does what the buyer would there, and returns where they are sent. */
const atProvider = (page, origin, finish) =>
  page.route(`${origin}/**`, (route) =>
    route.fulfill({ contentType: 'text/html', body: `<a href="${finish(route.request().url())}">Return</a>` }),
  );

async function reachLimit(lab, page, buyer) {
  lab.host(['buyer.example', ...names]);
  await buyer.scan();
  await logIn(page, buyer);
  await page.goto('/');
  await page.getByText('Trial asset limit reached').waitFor();
  expect((await buyer.scanned()).size).toBe(60);
}

async function order(page, method) {
  await page.getByRole('link', { name: 'Choose a plan' }).click();
  await button(page, /100 assets/).click();
  await screenshot(page, 'billing/plans');
  await button(page, 'Continue to payment').click();
  await page.getByRole('dialog').getByText('Due now').waitFor();
  await screenshot(page, 'billing/order');
  await button(page, method).click();
  await page.getByRole('link', { name: 'Return' }).click();
}

test('a trial reaches its limit, pays by card, and the scan resumes', async ({ lab, page, buyer, stripe }) => {
  await reachLimit(lab, page, buyer);
  await page.getByText('60 of 60 assets').waitFor();
  await page.getByRole('region', { name: 'New assets' }).waitFor();
  await screenshot(page, 'billing/trial');
  expect(await page.getByText('Open issues over time').count()).toBe(0);
  await page.goto('/management/root-asset-candidates');
  await page.getByText('1 candidate found so far').waitFor();
  await screenshot(page, 'billing/candidates');
  await page.goto('/assets/all');
  await button(page, 'With issues').waitFor();
  expect(await page.getByText('Active only').count()).toBe(0);

  await atProvider(page, 'https://checkout.stripe.com', (url) => stripe.pay(url).success_url);
  await order(page, 'Buy with Credit Card');
  await page.getByText('Your plan is active').waitFor();
  await button(page, 'Done').click();
  await page.getByText('Trial asset limit reached').waitFor({ state: 'detached' });
  await expect.poll(async () => (await buyer.scanned()).size, { timeout: 60_000 }).toBe(64);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'INV-000001').click()]);
  await download.saveAs(`test-results/billing/${download.suggestedFilename()}`);
  await screenshot(page, 'billing/paid');

  await button(page, 'Cancel subscription').click();
  await button(page.getByRole('dialog'), 'Cancel subscription').click();
  await page.getByText(/Cancelled\. Ends on/).waitFor();
});

test('the same by PayPal, which confirms the payment later', async ({ lab, page, buyer, paypal }) => {
  await reachLimit(lab, page, buyer);
  let subscription;
  await atProvider(page, 'https://www.paypal.com', (url) => {
    subscription = paypal.approve(url);
    return `${subscription.application_context.return_url}&subscription_id=${subscription.id}&ba_token=BA-1&token=1`;
  });
  await order(page, 'Buy with PayPal');
  await page.getByRole('dialog', { name: 'Order confirmation: PayPal' }).getByText('up to a day').waitFor();
  await page.getByText('Verifying your payment').waitFor();
  await screenshot(page, 'billing/waiting');
  expect((await buyer.status()).isTrial).toBe(true);

  await paypal.notify('PAYMENT.SALE.COMPLETED', paypal.collect(subscription));
  await page.getByText('Your plan is active').waitFor();
  await expect.poll(async () => (await buyer.scanned()).size, { timeout: 60_000 }).toBe(64);
});

test("a trial expires, and the operator's proposal brings it back", async ({
  lab,
  product,
  page,
  tenant,
  buyer,
  stripe,
}) => {
  lab.host(['buyer.example', names[0]]);
  await buyer.scan();
  await buyer.wait(15);
  await logIn(page, buyer);
  await page.goto('/offer');
  await page.waitForURL('**/account/billing');
  await page.goto('/assets/all');
  await page.getByText('Free trial finished').waitFor();
  await page.getByText('••••••.buyer.example').waitFor();
  await screenshot(page, 'billing/expired');

  await logIn(page, tenant);
  await page.goto('/operator/plans');
  await button(page, 'Edit price list').click();
  await button(page, 'Add a plan').click();
  await page.getByLabel('Assets', { exact: true }).last().fill('2000');
  await page.getByLabel('Monthly').last().fill('499.99');
  await screenshot(page, 'billing/prices');
  await button(page, 'Save').click();
  await page.getByText('Price list saved').waitFor();
  expect((await buyer.get('/market_pricing/11')).plan_schema.yearly.price_list.at(-1)).toEqual({
    key: 2000,
    value: 4999.9,
  });
  await button(page, 'Actions for buyer.example').click();
  await page.getByRole('menuitem', { name: 'Make a proposal' }).click();
  await page.getByLabel('Name').fill('Harbour plan');
  await page.getByLabel('Assets', { exact: true }).fill('750');
  await page.getByLabel('Price in dollars').fill('240');
  await button(page, 'Send').click();
  await page.getByRole('cell', { name: 'Harbour plan' }).waitFor();
  await screenshot(page, 'billing/operator');

  await page.context().clearCookies();
  const { text } = (await writtenMail(product)).find(({ subject }) => subject.includes('Harbour plan'));
  await page.goto(/http\S+token=[\w-]+/.exec(text)[0]);
  await page.getByText('Scan up to 750 assets daily').waitFor();
  await button(page, 'Buy with PayPal').waitFor();
  await screenshot(page, 'billing/offer');
  await atProvider(page, 'https://checkout.stripe.com', (url) => stripe.pay(url).success_url);
  await button(page, 'Buy with Credit Card').click();
  await page.getByRole('link', { name: 'Return' }).click();
  await page.getByText('Your plan is active').waitFor();
  expect((await buyer.plans())[0]).toMatchObject({ price: 240, price_desc: 'Custom', proposal: 1, key: 750 });
  expect(await buyer.get('/proposal')).toBeNull();
  await page.goto('/assets/all');
  await page.getByText(names[0]).waitFor();
});
