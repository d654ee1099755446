import { sendDueDigests } from '@foreshore/core/providers/desk';
import { daysAgo, epoch, expect, setScene, test as base } from '../issues/support.ts';
import { client } from '../support/client.ts';
import { writtenMail } from '../support/mail.ts';
import { hire } from './support.ts';

const QUEUE = '/portfolio/fix-first';

/** Two customers with the same nine issues, of which an analyst works on both. */
const test = base.extend({
  async desk({ product, tenant, scene }, provide) {
    const other = await product.signUp('second@acme.example');
    await setScene(product, other);
    await product.db.tenant.update({ where: { id: tenant.id }, data: { name: 'North' } });
    await product.db.tenant.update({ where: { id: other.id }, data: { name: 'South' } });
    const analyst = await hire(product, tenant, {
      email: 'ana@provider.example',
      role: 'editor',
      tenantIds: [tenant.id, other.id],
    });
    await product.stopWorker();
    const rows = async (query, api = analyst) =>
      (await api.list(`${QUEUE}?${query}`)).map((row) => `${row.tenant.name} ${row.actionID}`);
    await provide({ other, analyst, rows, scene });
  },
});

test("the queue ranks all customers' actions, and its filters follow what is done to them", async ({
  product,
  tenant,
  desk,
}) => {
  const { other, analyst, rows, scene } = desk;
  const [webd, folder] = [`${tenant.id}:upgrade:Webd`, `${tenant.id}:fix:open-folder`];
  const all = await analyst.list(QUEUE);
  expect(all.map(({ rank, title }) => [rank, title])).toEqual(
    (await tenant.list('/fix-first')).flatMap(({ rank, title }) => [
      [rank * 2 - 1, title],
      [rank * 2, title],
    ]),
  );
  expect(await analyst.get(`${QUEUE}?page=3&size=3`)).toEqual(all.slice(6));
  const csv = await client(product.url, tenant.account.api_key, { Accept: 'text/csv' }).send('GET', QUEUE);
  expect(csv.body).toContain(
    'North,Upgrade Shelld on app.staging.acme.example (192.0.2.2:22),app.staging.acme.example',
  );
  expect(new Set((await other.list(QUEUE)).map((row) => row.tenant.name))).toEqual(new Set(['South']));
  expect((await other.send('GET', `${QUEUE}/row?id=${webd}`)).status).toBe(404);
  expect(await other.post(`${QUEUE}/assign`, { ids: [webd], assigneeId: null })).toMatchObject({
    changed: 0,
    skipped: { count: 1 },
  });

  await product.db.issue.updateMany({ data: { createdAt: daysAgo(8), dueAt: daysAgo(-8) } });
  await product.db.issue.updateMany({ where: { tenantId: other.id, location: '/a' }, data: { dueAt: daysAgo(-6) } });
  expect(await analyst.post(`${QUEUE}/assign`, { ids: [webd], assigneeId: analyst.id })).toEqual({ changed: 1 });
  expect(await rows('isMine=true')).toEqual(['North upgrade:Webd']);
  expect(await rows('isUnassigned=true&isKev=true')).toEqual(['South upgrade:Webd']);
  expect(await analyst.list(`${QUEUE}?isDueSoon=true`)).toMatchObject([{ tenant: { name: 'South' }, issuesCount: 2 }]);
  expect(await rows('isNew=true')).toEqual([]);

  await analyst.post(`${QUEUE}/comment`, { ids: [webd], text: 'Chase them on Friday' });
  expect(await analyst.get(`${QUEUE}/row?id=${webd}`)).toMatchObject({
    row: { assignees: [{ id: analyst.id }], unassignedCount: 0 },
    issues: Array(3).fill({ note: 'Chase them on Friday' }),
    comments: [{ isShared: false }],
  });
  expect(JSON.stringify(await tenant.get(`${QUEUE}/row?id=${webd}`))).not.toContain('Chase');

  await tenant.post(`${QUEUE}/snooze`, { ids: [webd], until: epoch(5) });
  await analyst.post(`${QUEUE}/snooze`, { ids: [folder], until: epoch(5) });
  expect(await rows('isSnoozed=true'), "a customer's snooze hides nothing from the staff").toEqual([
    'North fix:open-folder',
  ]);
  expect(await rows('isSnoozed=true', tenant)).toEqual(['North upgrade:Webd']);
  expect(await rows('')).toHaveLength(7);
  expect((await analyst.send('POST', `${QUEUE}/snooze`, { ids: [folder], until: epoch(-1) })).status).toBe(422);
  await tenant.put(`/vulnerabilities/${(await scene.find('open-folder', 'www.acme.example')).id}`, { status: 'fixed' });
  expect(await rows('isSnoozed=true')).toEqual(['North fix:open-folder']);
  await scene.see([['www.acme.example', 'open-folder', { location: '/c' }]]);
  expect(await rows('isNew=true'), 'a new issue wakes its row').toEqual(['North fix:open-folder']);

  await product.db.membership.updateMany({ where: { tenantId: other.id, isStaff: true }, data: { role: 'viewer' } });
  expect(
    await analyst.post(`${QUEUE}/assign`, { ids: [folder, `${other.id}:upgrade:Webd`], assigneeId: analyst.id }),
  ).toEqual({
    changed: 1,
    skipped: { count: 1, reasons: ['You may not change the issues of South.'] },
  });
});

test('changes and the weekly digest span the customers of their reader', async ({
  product,
  tenant,
  desk: { other, analyst },
}) => {
  const opened = '/portfolio/changes?subject=issue';
  const changes = await analyst.list(opened);
  expect(changes.map((change) => change.tenant.name)).toEqual([...Array(9).fill('South'), ...Array(9).fill('North')]);
  expect((await analyst.send('GET', `${opened}&page=2&size=7`)).body).toMatchObject({
    data: changes.slice(7, 14),
    pagination: { totalItems: 18 },
  });
  expect(await other.list(`${opened}&tenantID=${tenant.id}`)).toEqual([]);

  async function digests() {
    await Promise.all([sendDueDigests(product.runtime), sendDueDigests(product.runtime)]);
    return (await writtenMail(product)).filter(({ subject }) => subject.startsWith('Your week'));
  }
  const letAWeekPass = () => product.db.staff.updateMany({ data: { digestSentAt: daysAgo(7) } });
  expect(await digests()).toEqual([]);
  await letAWeekPass();
  const [{ to, subject, text }, ...repeats] = await digests();
  expect([to[0].address, subject, repeats]).toEqual([
    'ana@provider.example',
    'Your week at 2 customers: 18 issues found, 0 overdue',
    [],
  ]);
  for (const line of [
    'Fix first (8)',
    'South: Upgrade Shelld on app.staging.acme.example (192.0.2.2:22)',
    'No scan was completed this week',
  ])
    expect(text).toContain(line);

  await analyst.put('/portfolio/digest', { isOn: false });
  await letAWeekPass();
  expect(await digests()).toHaveLength(1);
  expect((await other.send('POST', '/portfolio/digest/send')).status).toBe(403);
});
