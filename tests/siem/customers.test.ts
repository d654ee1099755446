import { deliver, dispatchEvents, dueDeliveries } from '@foreshore/core/delivery/notifications';
import { purgeDueCustomers } from '@foreshore/core/providers/customers';
import { expect } from 'vitest';
import { ABSENT, openLedger } from '../ledger/support.ts';
import { receiver } from '../notifications/stand-ins.ts';
import { found, test as base } from './support.ts';

const heard = ({ received }) =>
  received
    .splice(0)
    .map(({ body }) => `${body.unmapped.check_id} ${body.metadata.event_code} ${body.status_code}`)
    .toSorted();

/** A customer with the open issues `leak`, `queued` and `late`, two SIEMs of its provider, and one of its own. */
const test = base.extend({
  async scene({ lab, product, tenant }, provide) {
    await product.stopWorker();
    const customer = await product.signUp('customer@acme.example');
    await tenant.call('PATCH', `/operator/tenants/${customer.id}`, { isApproved: true });
    await product.db.membership.create({
      data: {
        tenantId: customer.id,
        userId: (await tenant.get('/auth/me')).id,
        role: 'admin',
        isStaff: true,
        approved: true,
      },
    });
    const ledger = await openLedger(product, customer);
    for (const id of ['queued', 'late', 'old']) await ledger.define(id);

    const [all, narrow, own] = ['all', 'narrow', 'own'].map((name) => receiver(lab, `${name}.example`));
    for (const [{ url }, query] of [
      [all, ''],
      [narrow, 'check:leak'],
    ]) {
      const { id } = await tenant.post('/webhooks', { url, format: 'ocsf', query });
      await tenant.put(`/integrations/${id}/sharing`, { isShared: true });
    }
    await customer.post('/webhooks', { url: own.url, format: 'ocsf' });

    const dispatch = () => dispatchEvents(product.runtime, customer.id);
    async function send() {
      for (const { tenantId, id } of await dueDeliveries(product.runtime)) await deliver(product.runtime, tenantId, id);
    }
    for (const id of ['leak', 'queued', 'late', 'old']) await ledger.check(ledger.one.home, found('Payroll'), id);
    await ledger.check(ledger.one.home, ABSENT, 'old');
    await dispatch();
    await send();
    for (const { received } of [all, narrow, own]) received.length = 0;

    // One fix waits to be delivered, and another is still in the outbox.
    await ledger.check(ledger.one.home, ABSENT, 'queued');
    await dispatch();
    await ledger.check(ledger.one.home, ABSENT, 'late');

    const { name } = await product.db.tenant.findUniqueOrThrow({ where: { id: customer.id } });
    await provide({ customer, all, narrow, own, send, remove: () => customer.call('DELETE', '/tenant', { name }) });
  },
});

const ALL_CLOSED = ['late issue.closed fixed', 'leak issue.withdrawn withdrawn', 'queued issue.closed fixed'];

test("a provider's SIEM hears once that an archived customer's issues have gone, and that they are back", async ({
  product,
  tenant,
  scene: { customer, all, narrow, own, send },
}) => {
  const archive = () => tenant.post(`/portfolio/customers/${customer.id}/archive`, { recipients: [] });
  await archive();
  await send();
  expect(narrow.received.map(({ body }) => body)).toMatchObject([
    {
      activity_name: 'Close',
      status: 'Suppressed',
      message: 'leak on www.acme.example. The customer was archived.',
      metadata: { tenant_uid: customer.id },
    },
  ]);
  expect([heard(all), heard(own)]).toEqual([ALL_CLOSED, []]);

  await tenant.post(`/portfolio/archived/${customer.id}/restore`);
  await send();
  expect([heard(all), heard(own)]).toEqual([['leak issue.reopened open'], []]);

  await archive();
  await product.db.tenant.update({ where: { id: customer.id }, data: { purgeAt: new Date() } });
  await purgeDueCustomers(product.runtime);
  await send();
  expect(heard(all)).toEqual(['leak issue.withdrawn withdrawn']);
});

test('a withdrawal that still waits when the customer returns is not sent after its reopening', async ({
  tenant,
  scene: { customer, all, send },
}) => {
  await tenant.post(`/portfolio/customers/${customer.id}/archive`, { recipients: [] });
  await tenant.post(`/portfolio/archived/${customer.id}/restore`);
  await send();
  expect(heard(all)).toEqual(['late issue.closed fixed', 'leak issue.reopened open', 'queued issue.closed fixed']);
});

test('the news of a deleted customer outlives it, and keeps no evidence', async ({ product, tenant, scene }) => {
  await scene.remove();
  expect(JSON.stringify(await product.db.delivery.findMany())).not.toContain('Payroll');
  const { body } = await tenant.send('GET', '/tenant/export');
  expect([body.includes('"table":"integrations"'), body.includes('www.acme')]).toEqual([true, false]);
  await scene.send();
  expect([scene.all, scene.narrow, scene.own].map(heard)).toEqual([ALL_CLOSED, ['leak issue.withdrawn withdrawn'], []]);
});

test('the names that an ended trial hides stay hidden in that news', async ({ product, scene }) => {
  await product.db.tenant.update({
    where: { id: scene.customer.id },
    data: { kind: 'trial', planExpiredAt: new Date() },
  });
  await scene.remove();
  await scene.send();
  expect(scene.all.received.map(({ text }) => text).join()).not.toContain('www.acme');
  expect(heard(scene.all)).toEqual(ALL_CLOSED);
});
