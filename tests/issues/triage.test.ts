import { expireDecisions, tenantsWithExpiries } from '@foreshore/ledger/issues';
import { days } from '@foreshore/shared/time';
import { daysAgo, epoch, expect, setScene, test } from './support.ts';

const STATUS = '/vuln-bulk-actions/update-status';

async function expireAll({ db, runtime }) {
  for (const tenantId of await tenantsWithExpiries(db)) await runtime.database.inTenant(tenantId, expireDecisions);
}

const historyOf = async (tenant, { id }) =>
  (await tenant.list(`/vulnerabilities/${id}/history`)).map(({ text, actor, note }) => [text, actor?.email, note]);

test('triage by id and by filter, with a history of who did what', async ({ product, tenant, scene }) => {
  const stranger = await product.signUp('stranger@acme.example');
  await setScene(product, stranger);
  const issue = await scene.find('no-header', 'www.acme.example');
  const { id: me, email } = tenant.account;

  const wanted = {
    filter: { alertId: ['no-header'] },
    status: 'accepted',
    note: 'Behind a proxy',
    acceptedUntil: epoch(30),
  };
  expect(await tenant.post(STATUS, wanted)).toEqual({ changed: 2 });
  expect(await tenant.post(STATUS, wanted)).toEqual({ changed: 0 });
  expect(await stranger.post(STATUS, { ids: [issue.id], status: 'fp' })).toEqual({ changed: 0 });
  expect(await stranger.issues('status=open')).toHaveLength(9);
  expect(await tenant.post('/vuln-bulk-actions/assign', { ids: [issue.id], assigneeId: me })).toEqual({ changed: 1 });
  expect(await tenant.put(`/vulnerabilities/${issue.id}`, { note: '' })).toMatchObject({
    note: null,
    assignee: { email },
  });

  await product.db.issue.update({ where: { id: issue.id }, data: { acceptedUntil: daysAgo(0.1) } });
  await expireAll(product);
  expect(await tenant.issues('status=accepted')).toHaveLength(1);
  expect(await historyOf(tenant, issue)).toEqual([
    ['Marked as open. The acceptance expired.', undefined, null],
    ['Comments removed', email, null],
    [`Assigned to ${email}`, email, null],
    [
      expect.stringMatching(
        `^Marked as accepted risk until ${daysAgo(-30).toISOString().slice(0, 10)} \\d\\d:\\d\\d UTC$`,
      ),
      email,
      'Behind a proxy',
    ],
    ['Found', undefined, null],
  ]);

  const ids = [issue.id];
  for (const [route, body, field] of [
    [STATUS, { status: 'fp' }, 'ids'],
    [STATUS, { ids, all: true, status: 'fp' }, 'ids'],
    [STATUS, { ids, status: 'fp', acceptedUntil: epoch(1) }, 'acceptedUntil'],
    [STATUS, { ids, status: 'accepted', acceptedUntil: epoch(-1) }, 'acceptedUntil'],
    ['/vuln-bulk-actions/assign', { ids, assigneeId: stranger.account.id }, 'assigneeId'],
    ['/issue-rules', { action: 'accept', reason: 'Everything' }, 'alertId'],
    ['/issue-rules', { action: 'accept', reason: 'A typo', alertId: 'no-haeder' }, 'alertId'],
    ['/issue-rules', { action: 'rerate', reason: 'No score', tag: 'x' }, 'score'],
  ]) {
    expect(Object.keys((await tenant.send('POST', route, body)).body.error.fields), JSON.stringify(body)).toEqual([
      field,
    ]);
  }
});

test("due dates come from the tenant's days, else the provider's, else the built-in ones", async ({
  product,
  tenant,
  scene,
}) => {
  const daysToFix = async () =>
    Object.fromEntries(
      (await tenant.issues()).map(({ alertId, dueAt, createdAt }) => [
        alertId,
        dueAt && (Date.parse(dueAt) - Date.parse(createdAt)) / days(1),
      ]),
    );
  expect(await daysToFix()).toMatchObject({
    'CVE-2001-0001': 3,
    'CVE-2001-0002': 7,
    'open-folder': 90,
    'has-banner': null,
  });

  await tenant.call('PATCH', '/policy', { dueDaysCritical: 1, dueDaysHigh: 2 });
  await tenant.call('PATCH', '/operator/policy', { dueDaysCritical: 14, dueDaysMedium: 0 });
  await expect.poll(daysToFix).toMatchObject({ 'CVE-2001-0001': 2, 'CVE-2001-0002': 1, 'open-folder': null });
  expect(await tenant.call('PATCH', '/policy', { dueDaysCritical: null })).toMatchObject({
    own: { dueDaysHigh: 2 },
    effective: { dueDaysCritical: 14, dueDaysLow: 180 },
  });

  // Joining KEV today gives an old issue three days from today, and a fixed one that returns at once keeps its date.
  const kev = {
    vulnerability: 'Overflow',
    added: daysAgo(0).toISOString().slice(0, 10),
    action: { due: '', name: '' },
  };
  await product.db.issue.updateMany({ data: { openedAt: daysAgo(8) } });
  await product.db.definition.update({ where: { id: 'CVE-2001-0002' }, data: { kev } });
  await tenant.call('PATCH', '/policy', {});
  await tenant.post(STATUS, {
    filter: { alertId: ['CVE-2001-0001'], assetID: [scene.ids['192.0.2.1:443']] },
    status: 'fixed',
  });
  await scene.see();
  expect(await tenant.issues('isOverdue=true')).toMatchObject([
    { alertId: 'CVE-2001-0001' },
    { alertId: 'CVE-2001-0001' },
  ]);
  expect(Date.parse((await scene.find('CVE-2001-0002', '192.0.2.1:443')).dueAt)).toBe(Date.parse(kev.added) + days(3));
});

test('standing rules cover present and future issues, and are undone with their removal', async ({
  product,
  tenant,
  scene,
}) => {
  const { ids, see, find } = scene;
  const addRule = (rule) => tenant.post('/issue-rules', { reason: 'Agreed', ...rule });
  const covered = async ({ id }) => (await tenant.issues(`ruleID=${id}&orderBy=asset`)).map(({ asset }) => asset.value);
  const remove = ({ id }) => tenant.call('DELETE', `/issue-rules/${id}`);

  // 192.0.2.1 also serves www, so it is not under staging.
  for (const [top, values] of [
    ['staging.acme.example', ['192.0.2.2:22', '192.0.2.2:443', 'app.staging.acme.example']],
    ['192.0.2.1', ['192.0.2.1:443', '192.0.2.1:443']],
    ['other.example', ['other.example']],
  ]) {
    const rule = await addRule({ action: 'suppress', assetId: ids[top] });
    expect(await covered(rule), top).toEqual(values);
    expect(await tenant.issues('status=fp')).toHaveLength(rule.issuesCount);
    await remove(rule);
  }
  expect(await tenant.issues('status=open')).toHaveLength(9);

  const rerating = await addRule({ action: 'rerate', alertId: 'cve-2001-0003', score: 2.3 });
  const accepting = await addRule({ action: 'accept', tag: 'lab', alertId: 'CVE-2001-0003', expiresAt: epoch(5) });
  expect([rerating.issuesCount, accepting.issuesCount]).toEqual([1, 0]);
  await tenant.put(`/assets/${ids['192.0.2.2']}`, { tags: ['lab'] });
  await see([
    ['192.0.2.2:443', 'CVE-2001-0003'],
    ['192.0.2.1:443', 'CVE-2001-0003'],
  ]);
  await see();
  expect(await covered(accepting)).toEqual(['192.0.2.2:22', '192.0.2.2:443']);
  const future = await find('CVE-2001-0003', '192.0.2.2:443');
  expect(future).toMatchObject({ status: { id: 'accepted' }, severity: { score: 2.3, rating: 'low' } });
  expect(Date.parse(future.dueAt) - Date.parse(future.createdAt)).toBe(days(180));
  expect((await historyOf(tenant, future))[1][0]).toBe('Score changed from 10.0 to 2.3. By a standing rule: Agreed');

  await tenant.put(`/vulnerabilities/${future.id}`, { status: 'open' });
  await tenant.put(`/issue-rules/${rerating.id}`, {
    action: 'rerate',
    alertId: 'CVE-2001-0003',
    score: 4,
    reason: 'Worse',
  });
  expect(await find('CVE-2001-0003', '192.0.2.2:443')).toMatchObject({
    status: { id: 'open' },
    severity: { score: 4 },
  });

  await product.db.issueRule.updateMany({ data: { expiresAt: daysAgo(0.1) } });
  await expireAll(product);
  expect(await tenant.issues('alertId=CVE-2001-0003&status=open&rating=critical')).toHaveLength(3);
  expect(await tenant.list('/issue-rules')).toMatchObject(
    Array.from({ length: 2 }, () => ({ isExpired: true, issuesCount: 0 })),
  );
  expect(await tenantsWithExpiries(product.db)).toEqual([]);
});
