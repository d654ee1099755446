import type { Report, ReportRun, TenantDb } from '@foreshore/db';
import type { Jobs, Runtime } from '@foreshore/runtime';
import { conflict, forbidden, notFound } from '@foreshore/shared/errors';
import { renderReportJob } from '@foreshore/shared/jobs/reports';
import { reportSchedule, type runRef, type runRelease } from '@foreshore/shared/schemas/reports';
import type { z } from 'zod';
import { consoleLink, type MailBlock } from '../mail/index.ts';
import { requireReport } from './reports.ts';
import { NO_RECIPIENTS, recipientsOf } from './schedule.ts';

/** Those who may read and release a report's drafts: editors and admins, and for a tier's report only the provider's. */
export const analystsOf = (db: TenantDb, { tierItemId }: Report): Promise<{ id: string; email: string }[]> =>
  db.$queryRaw`
    SELECT user_id AS id, email_of(user_id) AS email FROM memberships
    WHERE tenant_id = ${db.tenantId}::uuid AND approved AND NOT is_invited AND role <> 'viewer' AND (is_staff OR ${tierItemId === null})`;

export const analystIn = async (db: TenantDb, report: Report): Promise<{ email: string } | undefined> =>
  (await analystsOf(db, report)).find(({ id }) => id === db.actorId);

export const draftNotice = ({ settings }: Runtime, { id, tenantId }: Report): MailBlock[] => [
  'The attached draft waits for your comment. Its recipients get nothing until you release it.',
  { button: 'Review the draft', url: consoleLink(settings, `/reports/${id}`, { tenant: tenantId }) },
];

async function requireDraft(
  db: TenantDb,
  { id, runID }: z.output<typeof runRef>,
): Promise<{ report: Report; run: Omit<ReportRun, 'pdf'>; analyst: string }> {
  const report = await requireReport(db, id);
  const analyst = await analystIn(db, report);
  if (!analyst) throw forbidden("Only the provider's staff may release or discard this report.");
  // Locked, so that two analysts cannot both release it.
  await db.$executeRaw`SELECT FROM report_runs WHERE tenant_id = ${db.tenantId}::uuid AND id = ${runID}::uuid FOR UPDATE`;
  const run = await db.reportRun.findFirst({
    where: { tenantId: db.tenantId, reportId: id, id: runID },
    omit: { pdf: true },
  });
  if (!run) throw notFound('Run');
  if (!run.isHeld || !run.endedAt) throw conflict('That run is not waiting to be released.');
  return { report, run, analyst: analyst.email };
}

/** Has a draft printed again, with the same figures and the analyst's comment, and mailed to the recipients as they are now. */
export async function releaseDraft(db: TenantDb, jobs: Jobs, input: z.output<typeof runRelease>): Promise<void> {
  const { tenantId } = db;
  const { report, run, analyst } = await requireDraft(db, input);
  const schedule = reportSchedule.nullable().parse(report.schedule);
  const sentTo = schedule ? await recipientsOf(db, schedule) : run.sentTo;
  if (sentTo.length === 0) throw conflict(NO_RECIPIENTS);
  const content = { ...(run.content as object), ...(input.comment !== undefined && { comment: input.comment }) };
  await db.reportRun.updateMany({
    where: { tenantId, id: run.id },
    data: { isHeld: false, releasedBy: analyst, content, sentTo, pdf: null, endedAt: null, attempts: 0 },
  });
  db.afterCommit(() => jobs.enqueue(renderReportJob, { tenantId, runId: run.id }));
}

export async function discardDraft(db: TenantDb, input: z.output<typeof runRef>): Promise<void> {
  const { run } = await requireDraft(db, input);
  await db.reportRun.deleteMany({ where: { tenantId: db.tenantId, id: run.id } });
}
