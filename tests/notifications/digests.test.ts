import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  dispatchEvents,
  raiseFailingFeeds,
  raiseOverdueIssues,
  tenantsToDispatch,
} from '@foreshore/core/delivery/notifications';
import { ago, days } from '@foreshore/shared/time';
import { Webhook } from 'standardwebhooks';
import { expect } from 'vitest';
import { forkProgram } from '../support/bundle.ts';
import { receiver, slack, teams } from './stand-ins.ts';
import { faults, HOSTILE, test } from './support.ts';

const titlesOf = (deliveries, channel = 'email') =>
  deliveries.filter((one) => one.channel === channel).map(({ title }) => title);

/** Spares the wait for the recurring job's next turn. */
const notifyNow = ({ runtime }) => runtime.jobs.enqueue({ name: 'notify' }, {});

test('500 info and 3 high issues, and one 429, give one digest of 3; an identical rescan gives none', async ({
  lab,
  product,
  tenant,
  flush,
}) => {
  const [inSlack, inTeams] = [slack(lab), teams(lab)];
  await tenant.post('/slack-settings', { webhookUrl: inSlack.url });
  await tenant.post('/teams-settings', { webhookUrl: inTeams.url });
  inSlack.replies.push([429, 'rate_limited', { 'Retry-After': '1' }]);
  Object.assign(faults, { high: 3, info: 500 });

  await tenant.scan();
  const sent = await flush();

  expect(sent.find(({ channel }) => channel === 'slack')).toMatchObject({
    title: 'acme.example: New issues (3)',
    state: 'delivered',
    attempts: 2,
  });
  expect([inSlack.received.length, inTeams.received.length], 'the test message and the digest').toEqual([2, 2]);
  const lines = inSlack.received[1].body.blocks[1].elements[1].elements;
  expect(lines.map(({ elements: [label, name] }) => [label.text, name.text])).toEqual(
    Array.from({ length: 3 }, () => ['High ', `high fault ${HOSTILE}`]),
  );
  expect(inSlack.received[1].body.blocks.at(-1).elements[0].text).not.toContain('channel');

  const folder = join(product.runtime.settings.DATA_DIR, 'mail');
  const mail = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join();
  const { id, title, recipient } = sent.find(({ channel }) => channel === 'email');
  expect([title, recipient]).toEqual(['acme.example: New issues (3), First scan (1)', 'owner@acme.example']);
  expect(mail).toContain(`<${id}@foreshore>`);
  expect(await tenant.list('/notify/deliveries?state=written')).toMatchObject([
    { id, deliveredAt: null, problem: expect.stringMatching(/^No mail server/) },
  ]);

  await tenant.scan();
  expect(await flush()).toEqual([]);
  expect(
    JSON.stringify([
      await tenant.get('/slack-settings'),
      await tenant.list('/notify/deliveries'),
      await product.db.integration.findMany(),
    ]),
  ).not.toContain('secret-path');
});

test('a burst waits for its scan and for quiet', async ({ product, tenant, flush }) => {
  await tenant.scan();
  expect(await tenantsToDispatch(product.runtime)).toEqual([]);
  await product.db.event.updateMany({ data: { createdAt: ago(days(2)) } });
  await notifyNow(product);
  await expect.poll(() => product.db.delivery.count({ where: { state: 'written' } })).toBe(1);
  expect(titlesOf(await flush())).toEqual(['acme.example: First scan (1)']);
});

test('what is overdue, failing or new is told once, and a false positive never', async ({
  lab,
  product,
  tenant,
  flush,
}) => {
  await tenant.call('PATCH', '/notify/cfg/email', { assets: true });
  faults.high = 1;
  await tenant.scan();
  await flush();

  await product.db.issue.updateMany({ data: { dueAt: ago(days(1)) } });
  await product.db.feed.updateMany({ where: { name: 'kev' }, data: { state: 'failed', updatedAt: ago(days(2)) } });
  for (const raise of [raiseOverdueIssues, raiseFailingFeeds, raiseOverdueIssues, raiseFailingFeeds])
    await raise(product.runtime);
  expect(titlesOf(await flush())).toEqual(['acme.example: Overdue issues (1), Feeds that keep failing (1)']);

  lab.zone('acme.example', { A: ['203.0.113.10', '203.0.113.77', '203.0.113.78'] });
  await tenant.scan();
  await product.db.asset.updateMany({ where: { value: '203.0.113.78' }, data: { isFalsePositive: true } });
  expect(titlesOf(await flush())).toEqual(['acme.example: New assets and ports (1)']);

  const { id: assetId } = await tenant.asset('acme.example');
  await product.db.event.create({ data: { tenantId: tenant.id, assetId, action: 'root-asset-proof-missing' } });
  expect(titlesOf(await flush())).toEqual(['acme.example: Proof of ownership is missing (1)']);

  faults.isBroken = true;
  lab.dns.fail('acme.example', 'SERVFAIL');
  const told = [];
  for (let scan = 0; scan < 4; scan++) told.push(titlesOf(await tenant.scan().then(() => flush())));
  expect(told).toEqual([['acme.example: Falling coverage (1)'], [], ['acme.example: Scans that keep failing (1)'], []]);
});

test('webhooks are signed, can be sent again under the same id, and stop at a 410', async ({ lab, tenant, flush }) => {
  const inbox = receiver(lab, 'siem.example');
  const { secret } = await tenant.post('/webhooks', { url: inbox.url, events: ['issue.opened', 'issue.closed'] });
  Object.assign(faults, { high: 1, info: 1 });
  await tenant.scan();
  const delivery = (await flush()).find(({ channel }) => channel === 'webhook');
  await tenant.post(`/notify/deliveries/${delivery.id}/redeliver`);
  await flush();

  const payloads = inbox.received.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
  expect(payloads.map(({ type, data }) => [type, data.tenant.name, data.items.length])).toEqual([
    ['test', 'acme.example', 0],
    ['issue.opened', 'acme.example', 2],
    ['issue.opened', 'acme.example', 2],
  ]);
  expect(inbox.received.slice(1).map(({ headers }) => headers['webhook-id'])).toEqual([delivery.id, delivery.id]);

  inbox.replies.push([410]);
  faults.high = 0;
  await tenant.scan();
  expect(await flush()).toMatchObject([{ title: 'issue.closed (1)', state: 'failed' }]);
  expect((await tenant.list('/webhooks'))[0].problem).toBe('The endpoint answered 410');
});

test('a provider connects Slack once, and approved tenants inherit it under their own name', async ({
  lab,
  product,
  tenant,
  flush,
}) => {
  const workspace = slack(lab);
  const { id } = await tenant.post('/slack-settings', { webhookUrl: workspace.url });
  await tenant.put(`/integrations/${id}/sharing`, { isShared: true });
  lab.host('north.example');
  const north = await product.signUp('owner@north.example');
  expect(await north.get('/slack-settings')).toBeNull();
  expect((await north.send('PATCH', '/notify/cfg/email', { recipients: ['stranger@else.example'] })).status).toBe(422);

  await tenant.call('PATCH', `/operator/tenants/${north.id}`, { isApproved: true });
  await north.call('DELETE', '/slack-settings');
  faults.high = 1;
  await north.scan();

  expect(titlesOf(await flush(north.id), 'slack')).toEqual(['north.example: New issues (1)']);
  expect(await north.get('/slack-settings')).toMatchObject({ id: null, isInherited: true });
});

test('killing the worker in the middle of sending loses nothing', async ({ lab, product, tenant, flush }) => {
  const workspace = slack(lab);
  await tenant.post('/slack-settings', { webhookUrl: workspace.url });
  faults.high = 2;
  await tenant.scan();
  await product.stopWorker();
  await dispatchEvents(product.runtime, tenant.id);

  const doomed = await forkProgram('tests/notifications/doomed-sender.ts', product.runtime.settings);
  await once(doomed, 'message');
  doomed.kill('SIGKILL');
  await once(doomed, 'exit');
  await product.db.delivery.updateMany({ data: { nextAttemptAt: new Date() } });
  await product.startWorker();
  await notifyNow(product);

  expect((await flush()).find(({ channel }) => channel === 'slack')).toMatchObject({ state: 'delivered', attempts: 2 });
  expect(workspace.received, 'the test message and the digest').toHaveLength(2);
});
