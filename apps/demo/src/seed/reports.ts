import { startDueRuns } from '@foreshore/core/delivery/reports';
import { systemDb } from '@foreshore/db/system';
import { type Scene, until } from './scene.ts';

/** A board's report with a draft that waits for its release, an auditor's, and two for the engineers. */
export async function makeReports(scene: Scene): Promise<void> {
  const { runtime, halcyon } = scene;
  const { api } = halcyon;
  const monthly = await api.reports.create({
    name: 'Monthly summary for the board',
    type: 'executive_summary',
    params: {
      period: 'last-month',
      comment: 'The Tern Cargo acquisition and a new build server account for most of the rise.',
    },
    schedule: { every: 'month', recipients: ['board@halcyon.example'], needsRelease: true },
  });
  const attestation = await api.reports.create({
    name: 'Scans for the insurer',
    type: 'attestation',
    params: { periodDays: 90, comment: 'For the renewal of the cyber policy.\n부산 지사의 보험 갱신에도 사용합니다.' },
  });
  const all = await api.reports.create({ name: 'All open issues' });
  await api.reports.create({ name: 'Known to be exploited', params: { filter: { isKev: true } } });
  const untilGenerated = (id: string): Promise<void> =>
    until(scene, 'a report', async () => !(await api.reports.get({ id })).status.running);
  for (const { id } of [monthly, attestation, all]) {
    await api.reports.run({ id });
    await untilGenerated(id);
  }

  await systemDb(runtime.database).report.update({ where: { id: monthly.id }, data: { nextRunAt: new Date() } });
  await runtime.database.inTenant(halcyon.id, (db) => startDueRuns(db, runtime.jobs));
  await untilGenerated(monthly.id);
}
