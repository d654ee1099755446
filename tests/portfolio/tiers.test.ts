import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { lockInventory } from '@foreshore/db';
import { reviewIssues } from '@foreshore/ledger/issues';
import { days, epochOf, fromNow } from '@foreshore/shared/time';
import { slack } from '../notifications/stand-ins.ts';
import { options } from '../notifications/support.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { inTenant, joinCustomer, plantIssues } from './support.ts';

const test = base.extend({
  options,

  /** A customer on a tier, as the provider's staff and as its own admin see it. */
  async north({ product, tenant }, provide) {
    const tier = await tenant.post('/portfolio/tiers', { name: 'Gold' });
    const { id } = await tenant.post('/portfolio/customers', {
      name: 'North',
      roots: ['north.example'],
      tierId: tier.id,
      contacts: [{ email: 'ciso@north.example' }],
    });
    const staff = inTenant(product, tenant, id);
    await provide({
      id,
      staff,
      admin: await joinCustomer(product, id, 'admin@north.example'),
      root: (await staff.list('/assets'))[0],
      async setTier(terms) {
        const changed = await tenant.call('PATCH', `/portfolio/tiers/${tier.id}`, terms);
        const record = () => product.db.customerRecord.findUnique({ where: { tenantId: id }, include: { tier: true } });
        await expect.poll(async () => record().then((one) => one.appliedVersion === one.tier.version)).toBe(true);
        return changed;
      },
      /** Issues that keep their scores when they are derived again. */
      async plant(...scores) {
        await plantIssues(
          product,
          id,
          scores.map((score) => ({ score, ownScore: score, definitionId: 'high' })),
        );
        return (await staff.list('/vulnerabilities?orderBy=-severity')).map((issue) => issue.id);
      },
      statuses: async () =>
        (await staff.list('/vulnerabilities?orderBy=-severity')).map(({ status, requestedStatus }) =>
          requestedStatus ? `${status.id}, asks ${requestedStatus}` : status.id,
        ),
    });
  },
});

test("a tier's policy, rules and reports reach its customers, follow its changes, and leave with it", async ({
  tenant,
  north: { id, staff, admin, plant, setTier, statuses },
}) => {
  await plant(9.5);
  const dueDays = async () => {
    const [{ dueAt, createdAt }] = await staff.list('/vulnerabilities');
    return Math.round((new Date(dueAt) - new Date(createdAt)) / days(1));
  };
  const { rules, reports } = await setTier({
    policy: { dueDaysCritical: 2 },
    rules: [{ action: 'accept', alertId: 'high', reason: 'Known' }],
    reports: [{ every: 'month', toContacts: true }],
  });
  const [[rule], [report]] = [await admin.list('/issue-rules'), await admin.list('/reports')];
  expect([await dueDays(), await statuses()]).toEqual([2, ['accepted']]);
  expect(report).toMatchObject({ params: { period: 'last-month' }, schedule: { every: 'month', toContacts: true } });
  for (const path of [`/issue-rules/${rule.id}`, `/reports/${report.id}`])
    expect((await admin.send('DELETE', path)).status).toBe(403);
  expect((await admin.send('PATCH', `/reports/${report.id}`, { schedule: null })).status).toBe(403);

  await setTier({ rules: [{ ...rules[0], action: 'suppress' }], reports: [{ ...reports[0], every: 'quarter' }] });
  expect(await statuses()).toEqual(['fp']);
  expect(await admin.list('/reports')).toMatchObject([{ id: report.id, schedule: { every: 'quarter' } }]);

  await tenant.call('PATCH', `/portfolio/customers/${id}`, { reportEvery: 'week' });
  expect(await admin.list('/reports')).toMatchObject([{ id: report.id, schedule: { every: 'week' } }]);

  await tenant.call('PATCH', `/portfolio/customers/${id}`, { tierId: null, reportEvery: null });
  expect([await dueDays(), await statuses(), await admin.list('/reports')]).toEqual([7, ['open'], []]);
});

test('locks refuse the customer on every route, undo its own due dates, and leave the staff free', async ({
  product,
  north: { id, staff, admin, root, setTier },
}) => {
  const quietHours = [{ days: [1], from: '09:00', to: '17:00' }];
  await admin.call('PATCH', '/policy', { dueDaysHigh: 0, rescanDays: 0, quietHours });
  const exclusion = await admin.post('/exclusions', { kind: 'name', value: 'old.north.example' });
  const rule = await admin.post('/issue-rules', { action: 'accept', tag: 'lab', reason: 'A lab' });
  const scan = await product.db.scan.create({ data: { tenantId: id, rootAssetId: root.id, endedAt: new Date() } });
  const ids = [root.id];
  const locked = {
    scope: [
      ['PUT', '/scan-cfg/global', { scanMode: 'disabled' }],
      ['PUT', `/assets/${root.id}`, { scanMode: 'passive' }],
      ['POST', '/assets-bulk-actions/update-scan-mode', { all: true, scanMode: 'disabled' }],
      ['POST', '/assets-bulk-actions/update-false-positive', { all: true, falsePositive: true }],
      ['POST', '/assets-bulk-actions/update', { ids, falsePositive: true }],
      ['POST', `/assets/${root.id}/set-false-positive`],
      ['POST', '/assets-bulk-actions/remove-roots', { ids }],
      ['DELETE', `/assets/${root.id}`],
      ['POST', '/exclusions', { kind: 'subtree', value: 'north.example' }],
      ['DELETE', `/exclusions/${exclusion.id}`],
      ['DELETE', '/tenant?name=North'],
    ],
    schedule: [
      ['PATCH', '/policy', { rescanDays: 90 }],
      ['PATCH', '/policy', { quietHours: null }],
      ['POST', `/scans/${scan.id}/cancel`],
    ],
    dueDates: [
      ['PATCH', '/policy', { dueDaysCritical: 0 }],
      ['POST', '/issue-rules', { action: 'rerate', score: 0, alertId: 'high', reason: 'No due date' }],
    ],
    rules: [
      ['POST', '/issue-rules', { action: 'accept', alertId: 'high', reason: 'All' }],
      ['PUT', `/issue-rules/${rule.id}`, { action: 'accept', alertId: 'high', reason: 'All' }],
      ['DELETE', `/issue-rules/${rule.id}`],
      ['POST', '/assets-bulk-actions/update', { ids, addTags: ['lab'] }],
      ['PUT', `/techs/${root.id}/sightings/${root.id}/version`, { version: '9.9' }],
    ],
  };

  for (const [lock, calls] of Object.entries(locked)) {
    await setTier({ locks: [lock] });
    expect((await admin.get('/auth/me')).tenant.locks).toEqual([lock]);
    for (const [method, path, body] of calls) {
      const { status, body: reply } = await admin.send(method, path, body);
      expect([method, path, status, reply.error?.message]).toEqual([
        method,
        path,
        403,
        expect.stringMatching(/provider/),
      ]);
    }
  }

  expect((await admin.get('/policy')).own, 'its quiet hours stay').toEqual({ quietHours });
  await setTier({ locks: Object.keys(locked) });
  await admin.post('/assets-bulk-actions/update', { ids, addTags: ['other'] });
  await staff.call('PATCH', '/policy', { rescanDays: 3 });
  await staff.put('/scan-cfg/global', { scanMode: 'passive' });
  await setTier({ name: 'Platinum' });
  expect((await admin.get('/policy')).effective).toMatchObject({ rescanDays: 3, dueDaysHigh: 30 });
});

test('a severe risk waits for the provider, however the customer sets it aside', async ({
  product,
  tenant,
  north: { id, admin, plant, setTier, statuses },
}) => {
  await setTier({ approvalFrom: 'high' });
  const [first, second, third, low] = await plant(9.5, 8, 7, 3);
  const inAMonth = epochOf(fromNow(days(30)));

  expect(
    await admin.post('/vuln-bulk-actions/update-status', {
      ids: [first, low],
      status: 'accepted',
      acceptedUntil: inAMonth,
    }),
  ).toEqual({ changed: 1, awaitingApproval: 1 });
  await admin.put(`/vulnerabilities/${second}`, { status: 'fp' });
  expect(await admin.post('/portfolio/issues/update-status', { ids: [third], status: 'accepted' })).toEqual({
    changed: 0,
    awaitingApproval: 1,
  });
  expect(await statuses()).toEqual(['open, asks accepted', 'open, asks fp', 'open, asks accepted', 'accepted']);

  const requests = await tenant.list('/portfolio/approvals');
  const answer = (api, ids, isApproved) => api.send('POST', '/portfolio/approvals/answer', { ids, isApproved });
  expect((await answer(admin, [requests[0].id], true)).status, 'not by the customer').toBe(409);
  await admin.put(`/vulnerabilities/${third}`, { status: 'fp' });
  expect((await answer(tenant, [requests[2].id], true)).status, 'not once it has changed').toBe(409);
  await admin.put(`/vulnerabilities/${third}`, { status: 'open' });
  await answer(tenant, [requests[0].id], true);
  await answer(tenant, [requests[1].id], false);
  expect(await statuses()).toEqual(['accepted', 'open', 'open', 'accepted']);

  const longer = await admin.put(`/vulnerabilities/${first}`, { status: 'accepted', acceptedUntil: null });
  expect([epochOf(new Date(longer.acceptedUntil)), longer.requestedStatus]).toEqual([inAMonth, 'accepted']);
  await admin.put(`/vulnerabilities/${first}`, { status: 'open' });

  await product.db.issue.updateMany({ where: { id: low }, data: { ownScore: 7.5 } });
  await product.runtime.database.inTenant(id, async (db) => reviewIssues(await lockInventory(db)));
  expect(await statuses(), 'an acceptance ends when its score rises past the floor').toEqual(Array(4).fill('open'));

  await admin.post('/issue-rules', { action: 'rerate', score: 1, alertId: 'high', reason: 'Minor' });
  const terms = { action: 'accept', alertId: 'high', reason: 'Ours' };
  const rule = await admin.post('/issue-rules', terms);
  expect([rule.withheldCount, await statuses()]).toEqual([4, Array(4).fill('open')]);
  const waiting = (await tenant.list('/portfolio/approvals/rules')).find((one) => one.rule.id === rule.id);
  await answer(tenant, [waiting.id], true);
  expect(await statuses(), 'the first was opened by hand').toEqual(['open', ...Array(3).fill('accepted')]);
  await admin.put(`/issue-rules/${rule.id}`, { ...terms, action: 'suppress' });
  expect(await statuses(), 'a change undoes the approval').toEqual(Array(4).fill('open'));
});

test('a customer cannot be rid of a severe issue by way of its asset, its finding or its score', async ({
  product,
  north: { id, staff, admin, setTier },
}) => {
  await setTier({ approvalFrom: 'high' });
  await product.db.root.updateMany({
    where: { tenantId: id },
    data: { verifiedAt: new Date(), verificationStatus: 'verified' },
  });
  const typed = { name: 'Open shell', target: 'app.north.example:22', rating: 'critical' };
  const finding = await staff.post('/findings', typed);
  const lesser = await staff.post('/findings', { name: 'Old page', target: 'old.north.example', rating: 'low' });
  const [app, old] = await Promise.all(
    ['app', 'old'].map(async (name) => (await admin.list(`/assets?valueIncludes=${name}.north`))[0]),
  );
  const raising = await staff.post('/issue-rules', { action: 'rerate', score: 8, assetId: old.id, reason: 'Audited' });

  for (const [method, path, body] of [
    ['POST', `/assets/${app.id}/set-false-positive`],
    ['POST', '/assets-bulk-actions/update', { all: true, falsePositive: true }],
    ['DELETE', `/findings/${finding.id}`],
    ['PUT', `/findings/${finding.id}`, { ...typed, rating: 'low' }],
    ['PUT', `/findings/${finding.id}`, { ...typed, isFixed: true }],
    ['DELETE', '/findings/sources/pentest'],
    ['DELETE', `/issue-rules/${raising.id}`],
  ]) {
    const { status, body: reply } = await admin.send(method, path, body);
    expect([path, status, reply.error?.message]).toEqual([path, 403, expect.stringMatching(/provider's approval/)]);
  }
  const lowering = await admin.post('/issue-rules', { action: 'rerate', score: 1, assetId: old.id, reason: 'Minor' });
  expect(lowering.withheldCount).toBe(1);
  expect(await admin.list('/vulnerabilities?status=open&severityGte=7')).toHaveLength(2);

  // The note is what the provider decides on, so it is written at once. Their own remarks do not take its place.
  const asked = { all: true, exceptIds: [lesser.issueId], status: 'fp', note: 'A honeypot' };
  expect(await admin.post('/portfolio/issues/update-status', asked)).toEqual({ changed: 0, awaitingApproval: 1 });
  expect((await admin.list(`/vulnerabilities/${finding.issueId}/history`))[0]).toMatchObject({
    action: 'issue-approval-requested',
    note: asked.note,
  });
  await staff.post(`/vulnerabilities/${finding.issueId}/comments`, { text: 'I doubt it' });
  const [request] = await staff.list('/portfolio/approvals');
  expect(request.note).toBe(asked.note);
  await staff.post('/portfolio/approvals/answer', { ids: [request.id], isApproved: true });
  await admin.post(`/assets/${app.id}/set-false-positive`);
  await staff.post(`/assets/${old.id}/set-false-positive`);

  const watch = { name: 'Roots', query: 'is_root:true', issue: { name: 'Is a root', rating: 'high' } };
  const saved = `/saved-queries/${(await staff.post('/saved-queries', watch)).id}`;
  for (const [method, body] of [['DELETE'], ['PUT', { query: 'port:1' }], ['PUT', { issue: null }]])
    expect((await admin.send(method, saved, body)).body.error?.message).toMatch(/provider's approval/);
  await admin.put(saved, { name: 'All roots' });

  // The customer's word is no proof of a fix, and a request for it does not outlast the issue.
  const again = await staff.post('/findings', { ...typed, target: 'db.north.example:22' });
  const markFixed = () => admin.put(`/vulnerabilities/${again.issueId}`, { status: 'fixed' });
  expect(await markFixed()).toMatchObject({ status: { id: 'open' }, requestedStatus: 'fixed' });
  for (const isFixed of [true, false])
    await staff.put(`/findings/${again.id}`, { ...typed, target: again.target, isFixed });
  expect(await staff.list('/portfolio/approvals')).toEqual([]);
  await markFixed();
  const ids = (await staff.list('/portfolio/approvals')).map((one) => one.id);
  await staff.post('/portfolio/approvals/answer', { ids, isApproved: true });
  expect(await admin.get(`/vulnerabilities/${again.issueId}`)).toMatchObject({ status: { id: 'fixed' } });
});

test("the staff's comments on assets, reasons for rules and drafts reach the customer by no route", async ({
  product,
  north: { id, staff, admin, root, plant, setTier },
}) => {
  const [issue] = await plant(5);
  const rules = [{ action: 'accept', alertId: 'high', reason: 'Hush, tier' }];
  await setTier({ rules, reports: [{ every: 'month', toContacts: true, needsRelease: true }] });
  const terms = { action: 'rerate', score: 2, alertId: 'high', reason: 'Hush, rule' };
  const rule = await staff.post('/issue-rules', terms);
  await admin.put(`/assets/${root.id}`, { comment: 'Our shop' });
  await staff.put(`/assets/${root.id}`, { comment: 'Hush, asset' });
  const [report] = await staff.list('/reports');
  const draft = { tenantId: id, reportId: report.id, isHeld: true, endedAt: new Date(), content: { comment: 'Hush' } };
  await product.db.reportRun.create({ data: draft });

  const asset = `/assets/${root.id}`;
  const routes = [asset, '/portfolio/search', '/issue-rules', `/vulnerabilities/${issue}`];
  const mentions = async (api, route) => {
    const { status, body } = await api.send('GET', route);
    return [route, status, JSON.stringify(body).includes('Hush')];
  };
  for (const route of routes) expect(await mentions(staff, route)).toEqual([route, 200, true]);
  for (const route of [...routes, `/vulnerabilities/${issue}/history`, '/audit-log', '/changes', '/tenant/export'])
    expect(await mentions(admin, route)).toEqual([route, 200, false]);
  expect(await admin.list('/search?query=comment:hush')).toEqual([]);
  expect(await staff.get(asset)).toMatchObject({ comment: 'Our shop', internalComment: 'Hush, asset' });

  await staff.put(`/issue-rules/${rule.id}`, { ...terms, isShared: true });
  await staff.put(`/issue-rules/${rule.id}`, { ...terms, score: 3 });
  expect((await admin.list('/issue-rules')).map(({ reason }) => reason)).toEqual([terms.reason, null]);
  await staff.put(asset, { comment: 'Agreed', isShared: true });
  expect(await staff.put(asset, { comment: '' })).toMatchObject({ comment: 'Agreed', internalComment: null });

  await setTier({ reports: [] });
  expect(await product.db.reportRun.count({ where: { tenantId: id } }), 'a draft leaves with its tier').toBe(0);
});

test("the provider's and the tier's alerts go beside the customer's own", async ({
  lab,
  product,
  tenant,
  north: { id, admin, root, plant, setTier },
}) => {
  const workspace = slack(lab);
  const shared = [
    await tenant.call('PATCH', '/notify/cfg/email', { recipients: ['soc@provider.example'] }),
    await tenant.post('/slack-settings', { webhookUrl: workspace.url }),
  ];
  for (const own of shared) await tenant.put(`/integrations/${own.id}/sharing`, { isShared: true });
  await setTier({ approvalFrom: 'high', alerts: [{ minVulnRating: 'critical', toContacts: true }] });
  await admin.call('PATCH', '/notify/cfg/email', { recipients: ['it@north.example'], minVulnRating: 'low' });
  await admin.post('/slack-settings', { webhookUrl: workspace.url });
  await admin.call('PATCH', '/notify/cfg/slack', { minVulnRating: 'critical' });

  const issues = await plant(9.5, 8, 3);
  await product.db.event.createMany({
    data: issues.map((issueId) => ({ tenantId: id, action: 'issue-opened', assetId: root.id, issueId })),
  });
  await admin.put(`/vulnerabilities/${issues[1]}`, { status: 'accepted' });
  await dispatchEvents(product.runtime, id);

  const sent = await admin.list('/notify/deliveries');
  const told = (channel) => sent.filter((one) => one.channel === channel);
  expect(Object.fromEntries(told('email').map(({ recipient, title }) => [recipient, title]))).toEqual({
    'it@north.example': 'North: New issues (3)',
    'soc@provider.example': 'North: New issues (2)',
    'ciso@north.example': 'North: New issues (1)',
    [tenant.account.email]: 'North: Waiting for approval (1)',
  });
  expect(
    told('slack')
      .map(({ title }) => title)
      .toSorted(),
  ).toEqual(['North: New issues (1)', 'North: New issues (2), Waiting for approval (1)']);
});
