import { Prisma, type Report, type ReportRun, takeLock, type TenantDb } from '@foreshore/db';
import { inTenant, type Jobs, type Runtime } from '@foreshore/runtime';
import { isOutage } from '@foreshore/runtime/outages';
import { unique } from '@foreshore/shared/collections';
import { conflict, messageOf, UserError } from '@foreshore/shared/errors';
import { renderReportJob } from '@foreshore/shared/jobs/reports';
import { reportOutput, type ReportOutput, type reportRun, reportSchedule } from '@foreshore/shared/schemas/reports';
import { storable, truncate } from '@foreshore/shared/text';
import { fromNow, seconds } from '@foreshore/shared/time';
import type { z } from 'zod';
import { brandOf } from '../branding/index.ts';
import { mailsOfRuns, type Outgoing, queueDeliveries } from '../notifications/index.ts';
import { gatherContent, type RunContent } from './content.ts';
import { analystIn, analystsOf, draftNotice } from './drafts.ts';
import { requireReport } from './reports.ts';
import { nextSending, NO_RECIPIENTS, recipientsOf } from './schedule.ts';
import { scopeOf } from './scope.ts';
import { verdictOf } from './verdict.ts';

const LEASE = seconds(30);
const MAX_ATTEMPTS = 3;

/** Every run that was mailed is kept. Of the others, this many. */
const UNSENT_KEPT = 10;

const NEWEST_FIRST = { createdAt: 'desc' } as const;
const SUCCEEDED = { endedAt: { not: null }, problem: null };

const fileNameOf = ({ name }: Report): string => `${name.replaceAll(/[\p{Cc}/\\]/gu, ' ')}.pdf`;

async function queueRun(
  db: TenantDb,
  jobs: Jobs,
  reportId: string,
  recipients: string[],
  isHeld = false,
): Promise<void> {
  const { tenantId } = db;
  // Whoever is about to get this report from a run that is under way does not get it twice.
  await takeLock(db, `report ${reportId}`);
  const underWay = await db.reportRun.findMany({
    where: { tenantId, reportId, isHeld, endedAt: null },
    select: { sentTo: true },
  });
  const sentTo = unique(recipients).filter((to) => !underWay.some((run) => run.sentTo.includes(to)));
  if (underWay.length > 0 && sentTo.length === 0) return;
  const { id } = await db.reportRun.create({ data: { tenantId, reportId, sentTo, isHeld }, select: { id: true } });
  db.afterCommit(() => jobs.enqueue(renderReportJob, { tenantId, runId: id }));
}

/** Starts generating, unless that is under way. */
export async function startRun(db: TenantDb, jobs: Jobs, reportId: string): Promise<void> {
  await requireReport(db, reportId);
  await queueRun(db, jobs, reportId, []);
}

/** Generates the report afresh and mails it. */
export async function sendRun(db: TenantDb, jobs: Jobs, reportId: string, recipients: string[]): Promise<void> {
  const report = await requireReport(db, reportId);
  if (report.type !== 'attestation') await scopeOf(db, report);
  await queueRun(db, jobs, reportId, recipients);
}

export async function startDueRuns(db: TenantDb, jobs: Jobs): Promise<void> {
  const { tenantId } = db;
  const due = { tenantId, nextRunAt: { lte: new Date() } };
  for (const { id, ...report } of await db.report.findMany({ where: due })) {
    const schedule = reportSchedule.parse(report.schedule);
    const nextRunAt = nextSending(schedule.every);
    const { count } = await db.report.updateMany({ where: { ...due, id }, data: { nextRunAt } });
    if (count === 0) continue;
    const recipients = await recipientsOf(db, schedule);
    if (recipients.length > 0 || schedule.needsRelease) await queueRun(db, jobs, id, recipients, schedule.needsRelease);
    else await db.reportRun.create({ data: { tenantId, reportId: id, problem: NO_RECIPIENTS, endedAt: new Date() } });
  }
}

/** A draft goes to the analysts, and any other run to its recipients. */
async function mailsOf(
  db: TenantDb,
  runtime: Runtime,
  { report, run, content }: { report: Report; run: ReportRun; content: RunContent },
): Promise<Outgoing[]> {
  const subject = `${run.isHeld ? 'To release: ' : ''}${content.customer}: ${report.name}`;
  const grade = content.type === 'attestation' ? undefined : content.output.all_vuln_stats.grade;
  const blocks = run.isHeld
    ? draftNotice(runtime, report)
    : [`The report for ${content.customer} is attached.`, grade?.grade ? grade.summary : [], verdictOf(content)].flat();
  const mailed = { runId: run.id, isDraft: run.isHeld, filename: fileNameOf(report), subject, blocks };
  const recipients = run.isHeld ? (await analystsOf(db, report)).map(({ email }) => email) : run.sentTo;
  return recipients.map((recipient) => ({ title: subject, message: { channel: 'email', recipient, report: mailed } }));
}

/** Returns false if another worker has ended it, or it has been deleted. */
async function endRun(
  db: TenantDb,
  { id, reportId, isHeld }: ReportRun,
  result:
    | { problem: string; isHeld: false }
    | { output?: ReportOutput; content?: Prisma.InputJsonObject; pdf: Uint8Array<ArrayBuffer> },
): Promise<boolean> {
  const where = { tenantId: db.tenantId, reportId };
  const { count } = await db.reportRun.updateMany({
    where: { ...where, id, isHeld, endedAt: null },
    data: { content: Prisma.DbNull, ...result, endedAt: new Date() },
  });
  const old = await db.reportRun.findMany({
    where: { ...where, isHeld: false, sentTo: { isEmpty: true } },
    select: { id: true },
    orderBy: NEWEST_FIRST,
    skip: UNSENT_KEPT,
  });
  await db.reportRun.deleteMany({ where: { ...where, id: { in: old.map((run) => run.id) } } });
  return count > 0;
}

/** Gathers, renders, stores and mails a run. One whose worker dies is taken up again when its lease ends. */
export async function generateRun(
  runtime: Runtime,
  tenantId: string,
  id: string,
  render: (content: RunContent) => Promise<Buffer>,
): Promise<void> {
  const place = { runtime, tenantId };
  const [run] = await inTenant(place, (db) =>
    db.reportRun.updateManyAndReturn({
      where: { tenantId, id, endedAt: null, OR: [{ attempts: 0 }, { heldUntil: { lte: new Date() } }] },
      data: { heldUntil: fromNow(LEASE), attempts: { increment: 1 } },
    }),
  );
  if (!run) return;
  const extend = (db: TenantDb): Promise<unknown> =>
    db.reportRun.updateMany({ where: { tenantId, id }, data: { heldUntil: fromNow(LEASE) } });
  const renewal = setInterval(() => void inTenant(place, extend).catch(() => {}), LEASE / 6);

  try {
    if (run.attempts > MAX_ATTEMPTS) throw new Error('The worker stopped during every attempt');
    const brand = await brandOf(runtime, tenantId);
    const report = await inTenant(place, (db) => requireReport(db, run.reportId));
    const released = run.content as RunContent | null;
    const content = released ?? (await inTenant(place, (db) => gatherContent(db, report, brand)));
    const result = {
      pdf: new Uint8Array(await render(content)),
      ...(content.type !== 'attestation' && { output: content.output }),
      ...(run.isHeld && { content: content as unknown as Prisma.InputJsonObject }),
    };
    await inTenant(place, async (db) => {
      if (await endRun(db, run, result))
        await queueDeliveries(db, runtime.jobs, await mailsOf(db, runtime, { report, run, content }));
    });
  } catch (error) {
    if (!(error instanceof UserError)) runtime.log.error({ err: error, tenantId }, 'Could not generate a report');
    const mayPass = isOutage(error) || (run.sentTo.length > 0 && !(error instanceof UserError));
    const willRetry = mayPass && run.attempts < MAX_ATTEMPTS;
    if (!willRetry)
      await inTenant(place, (db) =>
        endRun(db, run, { problem: truncate(storable(messageOf(error)), 500), isHeld: false }),
      );
  } finally {
    clearInterval(renewal);
  }
}

/** Only analysts see drafts. */
const readableRuns = async (db: TenantDb, report: Report): Promise<Prisma.ReportRunWhereInput> => ({
  tenantId: db.tenantId,
  reportId: report.id,
  ...(!(await analystIn(db, report)) && { isHeld: false }),
});

export async function listRuns(db: TenantDb, reportId: string): Promise<z.input<typeof reportRun>[]> {
  const runs = await db.reportRun.findMany({
    where: await readableRuns(db, await requireReport(db, reportId)),
    omit: { pdf: true, output: true, content: true },
    orderBy: NEWEST_FIRST,
  });
  const mails = await mailsOfRuns(
    db,
    runs.map(({ id }) => id),
  );
  return runs.map((run) => ({
    ...run,
    mails: mails.filter(({ runId, isDraft }) => runId === run.id && !isDraft),
  }));
}

export async function outputOf(db: TenantDb, reportId: string): Promise<ReportOutput | null> {
  const run = await db.reportRun.findFirst({
    where: { tenantId: db.tenantId, reportId, isHeld: false, ...SUCCEEDED },
    select: { output: true },
    orderBy: NEWEST_FIRST,
  });
  return reportOutput.nullable().parse(run?.output ?? null);
}

/** The file of one run, or of the latest that is no draft. */
export async function pdfOf(
  db: TenantDb,
  reportId: string,
  runId?: string,
): Promise<{ name: string; pdf: Uint8Array }> {
  const report = await requireReport(db, reportId);
  const run = await db.reportRun.findFirst({
    where: { ...(await readableRuns(db, report)), ...(runId ? { id: runId } : { isHeld: false }), ...SUCCEEDED },
    select: { pdf: true },
    orderBy: NEWEST_FIRST,
  });
  if (!run?.pdf)
    throw conflict(runId ? 'That run has no file.' : 'The report has not been generated yet. Run it first.');
  return { name: fileNameOf(report), pdf: run.pdf };
}
