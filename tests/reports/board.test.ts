import { startDueRuns } from '@foreshore/core/delivery/reports';
import { recordDailyGrade } from '@foreshore/core/triage/grade';
import { recordDailyTotals } from '@foreshore/core/triage/statistics';
import { monthName, monthStart } from '@foreshore/shared/periods';
import { ago, days } from '@foreshore/shared/time';
import { expect, test } from '../issues/world.ts';
import { plantIssues } from '../portfolio/support.ts';
import { writtenMail } from '../support/mail.ts';
import { fetchAs, generated, pdfText, untilGenerated } from './support.ts';

const dayOfLastMonth = (day) => new Date(monthStart(new Date(), -1).getTime() + days(day));

test("the dashboard, the portfolio and the board's report have one grade", async ({ product, tenant, world }) => {
  const grades = async () => [
    (await tenant.get('/stats/grade')).grade,
    (await tenant.list('/portfolio/customers'))[0].grade,
  ];
  expect(await grades()).toEqual([null, null]);

  await tenant.scan();
  expect(await grades()).toEqual(['C', 'C']);
  await product.runtime.database.inTenant(tenant.id, async (db) => {
    await recordDailyTotals(db, dayOfLastMonth(3));
    await recordDailyGrade(db, dayOfLastMonth(3));
  });
  delete world.site.pages['/secret'];
  await tenant.scan();
  // Last month one issue was fixed on time, one late, and one fell due and stayed open.
  const [opened, due] = [dayOfLastMonth(1), dayOfLastMonth(10)];
  await product.db.issue.updateMany({ data: { createdAt: opened, openedAt: opened, dueAt: due } });
  const fixes = await product.db.event.findMany({ where: { action: 'issue-closed' } });
  for (const [index, { id }] of fixes.entries())
    await product.db.event.updateMany({ where: { id }, data: { createdAt: dayOfLastMonth(5 + 10 * index) } });
  await product.db.issue.updateMany({ where: { status: 'open' }, data: { isKev: true } });

  const { stats, text } = await generated({ product, tenant }, 'board', { period: 'last-month' }, 'executive_summary');
  expect([stats.grade.grade, ...(await grades())]).toEqual(['F', 'F', 'F']);
  expect(stats.period).toMatchObject({
    label: monthName(opened),
    current: { opened: 3, fixed: 2, due: 3, fixedOnTime: 1 },
    previous: { opened: 0, due: 0 },
  });
  expect(text).toMatch(
    /The grade is F.*not evidence of a breach.*flaws that attackers have used elsewhere.*on acme\.example/,
  );
  expect(text).toMatch(
    /twelve months.* 3 \w+ C 1 \w+ F .*33% Fixed on time.*What was fixed.*Public file.*Checked in full: 3 of 3/,
  );
  expect(text).not.toMatch(new RegExp(`KEV|${world.host.address}`));

  const narrowed = await generated({ product, tenant }, 'narrowed', { filter: { rating: ['low'] } });
  expect(narrowed.stats).toMatchObject({ total: 0, grade: { grade: 'F' } });

  await tenant.post('/vuln-bulk-actions/update-status', {
    ids: (await tenant.issues('status=open')).map(({ id }) => id),
    status: 'accepted',
  });
  expect(await tenant.get('/stats/grade')).toMatchObject({ grade: 'A', accepted: 1 });
  await product.db.scan.updateMany({ data: { endedAt: ago(days(50)) } });
  expect((await tenant.get('/stats/grade')).limits).toMatchObject([{ cause: 'stale', grade: 'C' }]);
});

test('a host that a fix took away still counts as checked', async ({ product, tenant, world }) => {
  world.site.headers.Server = 'new';
  await tenant.scan();
  await product.db.issue.updateMany({ data: { status: 'fixed', closedAt: new Date() } });
  await product.db.asset.updateMany({ where: { value: 'acme.example' }, data: { isExcluded: true } });
  await product.db.asset.create({
    data: { tenantId: tenant.id, type: 'domain', value: 'unverified.example', isRoot: true },
  });
  await product.db.asset.updateMany({ where: { value: 'www.acme.example' }, data: { isExposed: false } });

  // One of three is checked now, and two of four with the name that has gone.
  expect(await tenant.get('/stats/grade')).toMatchObject({
    grade: 'C',
    limits: [{ text: '2 of 3 hosts not checked in full' }],
  });
});

test('a held run goes to the contacts only when released, with the figures of its draft', async ({
  product,
  tenant,
}) => {
  const { db, runtime } = product;
  const schedule = { every: 'quarter', toContacts: true, needsRelease: true };
  const { id, nextRunAt } = await tenant.put('/reports', { name: 'Quarterly', type: 'executive_summary', schedule });
  expect(nextRunAt).toMatch(/-(01|04|07|10)-01T06/);
  const critical = { definitionId: 'old-server', score: 9.5 };
  await plantIssues(product, tenant.id, [critical]);
  await db.report.update({ where: { id }, data: { nextRunAt: ago(days(1)) } });
  await runtime.database.inTenant(tenant.id, (inTenant) => startDueRuns(inTenant, runtime.jobs));
  await untilGenerated(tenant, id);
  const subjects = async () =>
    (await writtenMail(product)).map(({ subject }) => subject).filter((one) => one.endsWith('Quarterly'));
  await expect.poll(subjects).toEqual([expect.stringMatching(/^To release/)]);

  const [{ id: runId }] = await tenant.list('/portfolio/drafts');
  const release = () =>
    tenant.send('POST', `/reports/${id}/runs/${runId}/release`, { comment: '서버를 먼저 업그레이드하십시오' });
  const draftStatus = async () => (await fetchAs({ product, tenant }, `/reports/${id}/pdf?runID=${runId}`)).status;
  expect([await draftStatus(), (await tenant.send('GET', `/reports/${id}/pdf`)).status]).toEqual([200, 409]);
  expect((await release()).body.error.message).toContain('no contacts');

  await db.customerRecord.create({ data: { tenantId: tenant.id, contacts: [{ email: 'ceo@acme.example' }] } });
  await db.report.update({ where: { id }, data: { tierItemId: id } });
  expect([await draftStatus(), (await release()).status]).toEqual([409, 403]);
  expect([await tenant.list('/portfolio/drafts'), await tenant.list(`/reports/${id}/runs`)]).toEqual([[], []]);

  await db.membership.updateMany({ data: { isStaff: true } });
  await plantIssues(product, tenant.id, [{ ...critical, location: '/later' }]);
  expect((await Promise.all([release(), release()])).map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([
    200, 409,
  ]);
  await expect
    .poll(() => tenant.list(`/reports/${id}/runs`), { timeout: 60_000 })
    .toMatchObject([
      { releasedBy: tenant.account.email, mails: [{ recipient: 'ceo@acme.example', state: 'written' }] },
    ]);
  expect(await pdfText({ product, tenant }, `/reports/${id}/pdf`, 'released')).toMatch(/Of 1 issue.*서버를 ?먼저/);
  expect(await subjects()).toHaveLength(2);
});
