import { expect } from 'vitest';
import { ABSENT } from '../ledger/support.ts';
import { receiver } from '../notifications/stand-ins.ts';
import { found, test } from './support.ts';

const heard = (events) =>
  events
    .map(({ metadata, unmapped, status_code: status }) => `${unmapped.check_id} ${metadata.event_code} ${status}`)
    .toSorted();
const taken = ({ received }) => received.splice(0).map(({ body }) => body);

test("receivers hear of the issues that leave with their asset or come back, and people don't", async ({
  lab,
  product,
  tenant,
  ledger,
  flush,
}) => {
  for (const id of ['port', 'old', 'late']) await ledger.define(id);
  const queries = ['', 'name:www* root:acme.example check:port', 'kev:true'];
  const [all, named, other] = queries.map((_, index) => receiver(lab, `hook${index}.example`));
  for (const [index, { url }] of [all, named, other].entries())
    await tenant.post('/webhooks', { url, format: 'ocsf', query: queries[index] });
  await tenant.call('PATCH', '/notify/cfg/email', { enabled: true });
  await ledger.check(ledger.one.service, found('Payroll'), 'port');
  for (const id of ['leak', 'old', 'late']) await ledger.check(ledger.one.home, found('Payroll'), id);
  await ledger.check(ledger.one.home, ABSENT, 'old');
  await flush();
  for (const inbox of [all, named, other]) taken(inbox);
  await product.db.delivery.deleteMany();

  let { cursor } = await tenant.get('/changes/feed');
  async function pulled() {
    const page = await tenant.get(`/changes/feed/ocsf?subject=issue&cursor=${cursor}`);
    ({ cursor } = page);
    return heard(page.events);
  }

  // This fix is still in the outbox when its asset leaves.
  await ledger.check(ledger.one.home, ABSENT, 'late');
  await tenant.post(`/assets/${ledger.name.id}/set-false-positive`);
  await flush();
  expect(heard(taken(all))).toEqual([
    'late issue.closed fixed',
    'leak issue.withdrawn withdrawn',
    'port issue.withdrawn withdrawn',
  ]);
  expect(heard(taken(named))).toEqual(['port issue.withdrawn withdrawn']);
  expect(await pulled()).toEqual([
    'late issue.set-aside fixed',
    'leak issue.set-aside withdrawn',
    'old issue.set-aside fixed',
    'port issue.set-aside withdrawn',
  ]);

  await tenant.post(`/assets/${ledger.name.id}/unset-false-positive`);
  await flush();
  expect(heard(taken(all))).toEqual(['leak issue.reopened open', 'port issue.reopened open']);
  expect(heard(taken(named))).toEqual(['port issue.reopened open']);
  expect(await pulled()).toEqual(['leak issue.restored open', 'port issue.restored open']);
  expect((await ledger.history()).slice(1)).toEqual([
    'Its asset was set as a false positive',
    'Its asset is no longer a false positive',
  ]);

  const issue = await ledger.issue('port');
  await tenant.call('DELETE', `/assets/${ledger.name.rootAssetId}`);
  await expect.poll(() => product.db.issue.count()).toBe(0);
  await flush();
  expect(heard(taken(all))).toEqual(['leak issue.withdrawn withdrawn', 'port issue.withdrawn withdrawn']);
  expect(taken(named)).toMatchObject([
    {
      activity_name: 'Close',
      status: 'Suppressed',
      message: 'port on 192.0.2.1:443. Its asset was removed.',
      finding_info: { uid: issue.id },
      resources: [{ uid: ledger.one.port.id, type: 'port' }],
    },
  ]);
  expect(await pulled()).toEqual([
    'late issue.removed fixed',
    'leak issue.removed withdrawn',
    'old issue.removed fixed',
    'port issue.removed withdrawn',
  ]);
  expect(taken(other)).toEqual([]);
  expect(await product.db.delivery.count({ where: { message: { path: ['channel'], not: 'webhook' } } })).toBe(0);
  expect(JSON.stringify(await product.db.event.findMany({ select: { data: true } }))).not.toMatch(/Payroll|kev:true/);

  // With the root gone, an ended trial still may not learn the names that lay under it.
  await product.db.tenant.update({ where: { id: tenant.id }, data: { kind: 'trial', planExpiredAt: new Date() } });
  const { changes } = await tenant.get('/changes/feed?subject=issue');
  expect(changes).toHaveLength(4);
  expect(JSON.stringify(changes)).not.toMatch(/www|192\.0\.2/);
});
