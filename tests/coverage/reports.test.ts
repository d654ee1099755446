import { startDueRuns } from '@foreshore/core/delivery/reports';
import { ago, days } from '@foreshore/shared/time';
import { expect, test } from '../issues/world.ts';
import { generated, regenerated } from '../reports/support.ts';
import { writtenMail } from '../support/mail.ts';

test('a report keeps the issues of a host that has been unreachable for over a week', async ({
  product,
  tenant,
  world,
}) => {
  await tenant.scan();
  world.unplug();
  await tenant.scan();
  await product.db.issue.updateMany({ data: { lastSeenAt: ago(days(9)), dueAt: ago(days(1)) } });
  await product.db.asset.updateMany({ data: { lastSeenAt: ago(days(9)) } });

  const { stats, text } = await generated({ product, tenant }, 'unreachable');
  expect(stats).toMatchObject({ total: 3, overdue: 3, notRechecked: 3 });
  expect(text).toContain('Not checked in full: 3 of 3 hosts');
  expect(text).toContain('The host did not answer');
  expect((await generated({ product, tenant }, 'old inventory', {}, 'asset_inventory')).text).toContain(
    'leaves out 4 assets',
  );
});

test('a report on a group that is empty or deleted does not look clean', async ({ product, tenant, world }) => {
  await tenant.scan();
  const port = await tenant.asset(`${world.host.address}:80`);
  const full = await tenant.post('/groups', { name: 'Servers', assets: [{ id: port.id }] });
  const empty = await tenant.post('/groups', { name: 'Spare', assets: [{ id: port.id }] });
  await product.db.groupAsset.deleteMany({ where: { groupId: empty.id } });
  const ofGroups = (name, ...groups) =>
    generated({ product, tenant }, name, { filter: { userGroupId: groups.map(({ id }) => id) } }, 'executive_summary');
  const spare = await ofGroups('empty group', empty);
  expect(spare.text).toMatch(/Covers the group Spare.*Nothing has been checked/);

  await tenant.call('DELETE', `/groups/${empty.id}`);

  expect((await regenerated({ product, tenant }, spare.id)).errors).toEqual([
    expect.stringContaining('has been deleted'),
  ]);
  expect((await tenant.send('GET', `/reports/${spare.id}/issues`)).status).toBe(409);
  expect((await ofGroups('two groups', full, empty)).text).toMatch(
    /also names 1 group, since deleted.*Of 1 issue.*Checked in full: 1 of 1 host/,
  );
});

test('fixed issues are not to be fixed first, and a fix still counts when the issue comes back', async ({
  product,
  tenant,
  world,
}) => {
  await tenant.scan();
  delete world.site.pages['/secret'];
  await tenant.scan();
  await product.db.issue.updateMany({ where: { status: 'fixed' }, data: { isKev: true } });

  const { text } = await generated({ product, tenant }, 'fixed', { filter: { status: ['fixed'] }, periodDays: 7 });
  expect(text).toContain('2 issues have been fixed');
  expect(text).not.toMatch(/first|Old server|Solution/);

  await product.db.event.updateMany({ data: { createdAt: ago(days(10)) } });
  await product.db.issue.updateMany({
    data: { createdAt: ago(days(13)), openedAt: ago(days(13)), dueAt: ago(days(12)) },
  });
  world.site.pages['/secret'] = 'Secret';
  await tenant.scan();

  expect(
    (await generated({ product, tenant }, 'came back', { periodDays: 7 }, 'executive_summary')).stats.period,
  ).toMatchObject({
    previous: { opened: 3, fixed: 2, reopened: 0, overdue: 1, daysToFix: expect.closeTo(3, 1) },
    current: { opened: 0, fixed: 0, reopened: 2 },
  });
});

test('a scheduled report reaches each recipient once', async ({ product, tenant }) => {
  await product.stopWorker();
  const schedule = { every: 'week', recipients: ['board@acme.example', 'Board@Acme.example'] };
  const { id } = await tenant.put('/reports', { name: 'Weekly', type: 'executive_summary', schedule });
  const due = ago(days(1));
  await product.db.report.update({ where: { id }, data: { nextRunAt: due } });
  expect((await tenant.call('PATCH', `/reports/${id}`, { schedule })).nextRunAt).toBe(due.toISOString());

  const startDue = () => product.runtime.database.inTenant(tenant.id, (db) => startDueRuns(db, product.runtime.jobs));
  await Promise.all([startDue(), startDue()]);
  await tenant.post(`/reports/${id}/send`, { recipients: ['board@acme.example'] });
  await product.startWorker();

  await expect.poll(async () => (await tenant.get(`/reports/${id}`)).status.completed, { timeout: 60_000 }).toBe(true);
  expect(await tenant.list(`/reports/${id}/runs`)).toMatchObject([{ sentTo: ['board@acme.example'] }]);
  await expect
    .poll(async () => (await writtenMail(product)).filter(({ subject }) => subject.endsWith('Weekly')))
    .toHaveLength(1);
});
