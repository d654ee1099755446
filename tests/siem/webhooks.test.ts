import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { Webhook } from 'standardwebhooks';
import { expect } from 'vitest';
import { tenantRows } from '../api/support.ts';
import { ABSENT } from '../ledger/support.ts';
import { receiver } from '../notifications/stand-ins.ts';
import { sentinel, splunk } from './stand-ins.ts';
import { found, recipe, test } from './support.ts';

const bodiesOf = ({ received }) => received.splice(0).map(({ body }) => body);

test('secret headers are sent, never shown or stored in the clear, and do not follow a new address', async ({
  lab,
  product,
  tenant,
  refusal,
}) => {
  const [inbox, other] = [receiver(lab, 'hooks.example'), receiver(lab, 'other.example')];
  const headers = { Authorization: 'Bearer hush-9z' };
  for (const [bad, message] of [
    [{ 'Webhook-Signature': 'x' }, /sets Webhook-Signature itself/],
    [{ 'X-Key': 'a\r\nX-More: b' }, /one line/],
    [{ 'X Key': 'a' }, /header's name/],
    [{ A: 'a', a: 'b' }, /twice/],
  ])
    expect(await refusal('POST', '/webhooks', { url: inbox.url, headers: bad })).toMatch(message);
  expect(await refusal('POST', '/webhooks', { url: inbox.url, query: 'sevrity:high' })).toMatch(/no field "sevrity"/);

  const { id } = await tenant.post('/webhooks', { url: inbox.url, headers });
  await tenant.call('PATCH', `/webhooks/${id}`, { events: ['issue.kev'], query: 'kev:true' });
  await tenant.post(`/webhooks/${id}/test`);
  expect(inbox.received.map((request) => request.headers.authorization)).toEqual(Array(2).fill('Bearer hush-9z'));
  const listed = await tenant.list('/webhooks');
  expect(listed).toMatchObject([{ format: 'batch', headerNames: ['Authorization'], query: 'kev:true' }]);
  expect(JSON.stringify([listed, await tenantRows(product, tenant.id)])).not.toMatch(/hush-9z|secret-path/);

  for (const url of [other.url, `${inbox.url}/another`])
    expect(await refusal('PATCH', `/webhooks/${id}`, { url })).toMatch(/give the headers again/);
  expect([inbox.received.length, other.received.length]).toEqual([2, 0]);
  await tenant.call('PATCH', `/webhooks/${id}`, { url: other.url, headers: {} });
  expect(other.received.map((request) => request.headers.authorization)).toEqual([undefined]);
});

test('each finding leaves by itself with its evidence and advice, if it matches, and with no comment', async ({
  lab,
  product,
  tenant,
  ledger,
  flush,
}) => {
  await ledger.define('minor', { score: 2 });
  const [single, ocsf, old] = ['single', 'ocsf', 'old'].map((name) => receiver(lab, `${name}.example`));
  const { secret } = await tenant.post('/webhooks', { url: single.url, format: 'single', query: 'severity:>=high' });
  await tenant.post('/webhooks', { url: ocsf.url, format: 'ocsf', query: 'check:minor' });
  // As release 0.1.0 stored one.
  await product.db.integration.create({
    data: {
      tenantId: tenant.id,
      kind: 'webhook',
      settings: { host: 'old.example', events: ['issue.opened'] },
      sealed: product.runtime.secrets.seal(JSON.stringify({ url: old.url, secret })),
    },
  });
  for (const inbox of [single, ocsf]) inbox.received.length = 0;

  await ledger.check(ledger.one.home, found('It says root.', 2));
  await ledger.check(ledger.one.files, found('Minor.'), 'minor');
  const issue = await ledger.issue();
  await tenant.post(`/vulnerabilities/${issue.id}/comments`, { text: 'Between us' });
  await flush();

  const payloads = single.received.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
  expect(payloads.map(({ type, data }) => [type, data.items.length])).toEqual(Array(2).fill(['issue.opened', 1]));
  expect(payloads.map(({ data }) => data.items[0]).find((item) => item.issue.id === issue.id)).toMatchObject({
    hostnames: ['www.acme.example'],
    issue: { evidence: 'It says root.', solution: 'What to do.', dueAt: expect.stringContaining(issue.dueAt) },
  });
  expect(bodiesOf(old).map(({ data }) => data.items.map((item) => 'evidence' in item.issue))).toEqual([
    [false, false, false],
  ]);
  expect(JSON.stringify(await product.db.delivery.findMany())).not.toContain('Between us');

  const steps = [
    () => ledger.change({ status: 'accepted', note: 'Between us' }, 'minor'),
    () => ledger.change({ status: 'open' }, 'minor'),
    () => ledger.check(ledger.one.files, ABSENT, 'minor'),
  ];
  for (const step of steps) await step().then(flush);
  const events = bodiesOf(ocsf);
  expect(events.map((event) => [event.metadata.event_code, event.type_uid, event.status])).toEqual([
    ['issue.opened', 200_201, 'New'],
    ['issue.dismissed', 200_203, 'Suppressed'],
    ['issue.reopened', 200_202, 'New'],
    ['issue.closed', 200_203, 'Resolved'],
  ]);
  expect(JSON.stringify(events)).not.toContain('Between us');

  // Saving a query tells no person, but a receiver must know of each issue that it will see closed.
  const raised = { name: 'Is a root', rating: 'high' };
  await tenant.post('/saved-queries', { name: 'Roots', query: 'is_root:true', issue: raised });
  await flush();
  expect(bodiesOf(single).at(-1)).toMatchObject({ type: 'issue.opened', data: { items: [{ issue: raised }] } });
});

test('Splunk and Sentinel name what is wrong, and then get every finding once, within their limits', async ({
  lab,
  product,
  tenant,
  ledger,
  flush,
  refusal,
}) => {
  const { columns } = JSON.parse(recipe('json', 'streamDeclarations')).properties.streamDeclarations[
    'Custom-Foreshore'
  ];
  const [hec, azure] = [
    splunk(lab),
    sentinel(
      lab,
      columns.map(({ name }) => name),
    ),
  ];
  const add = ({ form }, change) => refusal('POST', '/webhooks', { ...form, ...change });
  [hec.needsChannel, azure.hasRole] = [true, false];
  expect(await add(hec)).toMatch(/Turn off indexer acknowledgement/);
  expect(await add(azure)).toMatch(/Monitoring Metrics Publisher/);
  [hec.needsChannel, azure.hasRole] = [false, true];
  expect(await add(hec, { token: 'wrong' })).toBe('Splunk answered 403: Invalid token.');
  expect(await add(hec, { index: 'main' })).toBe('Splunk answered 400: Incorrect index.');
  expect(await add(hec, { token: '' })).toBe('Token is required.');
  expect(await add(azure, { clientSecret: 'wrong' })).toMatch(/AADSTS7000215/);
  expect(await add(azure, { url: 'https://splunk.example' })).toMatch(/ingest\.monitor\.azure\.com/);
  expect(await tenant.list('/webhooks')).toEqual([]);

  const ofSplunk = await tenant.post('/webhooks', { ...hec.form, url: `${hec.form.url}/services/collector/raw` });
  const ofAzure = await tenant.post('/webhooks', azure.form);
  expect(await refusal('PATCH', `/webhooks/${ofSplunk.id}`, { url: 'https://other.example' })).toMatch(/token again/);
  expect(await refusal('PATCH', `/webhooks/${ofAzure.id}`, { directoryId: azure.form.clientId })).toMatch(
    /secret again/,
  );
  const stored = JSON.stringify([await tenant.list('/webhooks'), await tenantRows(product, tenant.id)]);
  expect([stored.includes(hec.form.token), stored.includes(azure.form.clientSecret)]).toEqual([false, false]);

  [hec.requests, hec.busyFor, azure.requests, azure.limitedFor] = [[], 1, [], 1];
  await ledger.define('long', { description: 'é'.repeat(8000), solution: 'Mend it. '.repeat(900) });
  await ledger.check(ledger.one.home, found('x'.repeat(2000), 160), 'long');
  await flush();
  const [indexed, rows] = [hec.requests.flat(), azure.requests.flat()];
  for (const events of [indexed.map(({ event }) => event), rows.map(({ Ocsf }) => Ocsf)])
    expect([events.length, new Set(events.map((event) => event.finding_info.uid)).size]).toEqual([160, 160]);
  expect(indexed[0]).toMatchObject({ index: 'easm', time: indexed[0].event.time / 1000 });
  expect(Object.values(rows[0])).not.toContain(undefined);

  // A client secret that has expired loses nothing.
  azure.secret = 'renewed';
  await ledger.check(ledger.one.files, found('Late.'));
  await dispatchEvents(product.runtime, tenant.id);
  const where = { problem: { contains: 'AADSTS' }, state: 'pending' };
  await expect.poll(() => product.db.delivery.count({ where })).toBe(1);
  await tenant.call('PATCH', `/webhooks/${ofAzure.id}`, { clientSecret: 'renewed' });
  expect(await tenant.list('/webhooks')).toMatchObject([{ problem: null }, { problem: null }]);
});

test('syslog goes through the guard, and only to a server whose certificate holds', async ({ lab, refusal }) => {
  const inside = lab.host('inside.example', '10.0.0.5').tls(6514, (socket) => socket.resume());
  lab.host('logs.example').tls(6514, (socket) => socket.resume(), { certificate: { selfSigned: true } });
  lab.host('shut.example').tls(6514, (socket) => socket.resume().end());
  const add = (url, more) => refusal('POST', '/webhooks', { kind: 'syslog', url, ...more });

  expect([await add('inside.example'), inside.connections]).toEqual([expect.stringMatching(/private or reserved/), 0]);
  expect(await add('logs.example:6514')).toMatch(/self.signed/);
  expect(await add('shut.example')).toMatch(/ended the connection early/);
  expect(await add('udp://logs.example')).toMatch(/such as tls:/);
  expect(await add('logs.example', { authority: 'not one' })).toMatch(/as PEM/);
});

test("an ended trial's assets do not leave, not even by what a filter lets through", async ({
  lab,
  product,
  tenant,
  ledger,
  flush,
}) => {
  const [hec, filtered] = [splunk(lab), receiver(lab, 'filtered.example')];
  await tenant.post('/webhooks', hec.form);
  await tenant.post('/webhooks', { url: filtered.url, query: 'name:www*' });
  await ledger.check(ledger.one.home, found('Payroll'));
  await product.db.tenant.update({ where: { id: tenant.id }, data: { kind: 'trial', planExpiredAt: new Date() } });
  await flush();

  const { cursor, changes } = await tenant.get('/changes/feed?subject=issue');
  const pulled = [changes, await tenant.get('/changes/feed/ocsf'), await tenant.get(`/changes/feed?cursor=${cursor}`)];
  expect([changes.length, hec.requests[1][0].event.finding_info.title]).toEqual([1, 'leak']);
  expect(JSON.stringify([hec.requests, pulled])).not.toMatch(/www|Payroll|192\.0\.2/);
  expect(bodiesOf(filtered).map(({ type }) => type)).toEqual(['test']);
  expect((await tenant.send('GET', '/changes/feed?query=name:www*')).status).toBe(403);
});
