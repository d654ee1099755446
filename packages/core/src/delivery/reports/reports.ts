import { Prisma, type Report, type TenantDb } from '@foreshore/db';
import { conflict, forbidden, invalid, notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import {
  type newReport,
  REPORT_TYPES,
  type reportChange,
  reportParams,
  reportSchedule,
  reportType,
  type ReportView,
} from '@foreshore/shared/schemas/reports';
import type { z } from 'zod';
import { nextSending } from './schedule.ts';
import { scopeOf } from './scope.ts';

const MAX_REPORTS = 500;

export async function requireReport(db: TenantDb, id: string): Promise<Report> {
  const report = await db.report.findFirst({ where: { tenantId: db.tenantId, id } });
  if (!report) throw notFound('Report');
  return report;
}

export const issueFilterOfReport = async (db: TenantDb, id: string): Promise<IssueFilter> =>
  (await scopeOf(db, await requireReport(db, id))).issues;

async function viewOf(db: TenantDb, report: Report): Promise<ReportView> {
  const latest = (
    where: Prisma.ReportRunWhereInput,
  ): Promise<{ endedAt: Date | null; problem: string | null } | null> =>
    db.reportRun.findFirst({
      where: { tenantId: db.tenantId, reportId: report.id, ...where },
      select: { endedAt: true, problem: true },
      orderBy: { createdAt: 'desc' },
    });
  const last = await latest({});
  const type = reportType.parse(report.type);
  return {
    ...report,
    type: { id: type, name: REPORT_TYPES[type] },
    params: reportParams.parse(report.params),
    schedule: reportSchedule.nullable().parse(report.schedule),
    status: {
      running: last?.endedAt === null,
      completed: Boolean(last?.endedAt),
      errors: last?.problem ? [last.problem] : [],
    },
    scanned: (await latest({ endedAt: { not: null }, problem: null, isHeld: false }))?.endedAt ?? null,
    drafts: await db.reportRun.count({
      where: { tenantId: db.tenantId, reportId: report.id, isHeld: true, endedAt: { not: null } },
    }),
    isFromTier: report.tierItemId !== null,
    updated: report.updatedAt,
  };
}

export const getReport = async (db: TenantDb, id: string): Promise<ReportView> =>
  viewOf(db, await requireReport(db, id));

export async function listReports(db: TenantDb, paging: Paging): Promise<Page<ReportView>> {
  const where = { tenantId: db.tenantId };
  const reports = await db.report.findMany({
    where,
    orderBy: [{ updatedAt: 'desc' }, { id: 'asc' }],
    skip: offsetOf(paging),
    take: paging.size,
  });
  const views: ReportView[] = [];
  for (const report of reports) views.push(await viewOf(db, report));
  return toPage(views, paging, await db.report.count({ where }));
}

function scheduleColumns(
  schedule: z.output<typeof reportSchedule> | null,
): Pick<Prisma.ReportUncheckedCreateInput, 'schedule' | 'nextRunAt'> {
  return { schedule: schedule ?? Prisma.DbNull, nextRunAt: schedule && nextSending(schedule.every) };
}

const ATTESTATION_FILTERS = new Set(['rootAssetId', 'isAssetActive', 'isAssetFalsePositive']);

/** An attestation that ignored a filter would tell its reader of more than was meant. */
function checkFilter(type: string, params: z.output<typeof reportParams> | undefined): void {
  const [unfit] = Object.entries(params?.filter ?? {}).filter(
    ([name, value]) => value !== undefined && !ATTESTATION_FILTERS.has(name),
  );
  if (type === 'attestation' && unfit)
    throw invalid(`params.filter.${unfit[0]}`, 'An attestation can be narrowed only to root assets.');
}

export async function createReport(
  db: TenantDb,
  { schedule, ...fields }: z.output<typeof newReport>,
): Promise<ReportView> {
  const { tenantId } = db;
  checkFilter(fields.type, fields.params);
  if ((await db.report.count({ where: { tenantId } })) >= MAX_REPORTS)
    throw conflict(`A tenant can have ${MAX_REPORTS} reports.`);
  return viewOf(db, await db.report.create({ data: { tenantId, ...fields, ...scheduleColumns(schedule) } }));
}

/** The provider's own schedule is changed where it was set, or it would be put back. */
async function changeableReport(db: TenantDb, id: string): Promise<Report> {
  const report = await requireReport(db, id);
  if (report.tierItemId)
    throw forbidden("The provider schedules this report, on the tier or in the customer's record.");
  return report;
}

export async function changeReport(
  db: TenantDb,
  { id, schedule, ...fields }: z.output<typeof reportChange>,
): Promise<ReportView> {
  const data = { ...fields, ...(schedule !== undefined && scheduleColumns(schedule)), updatedAt: new Date() };
  const report = await changeableReport(db, id);
  checkFilter(report.type, fields.params);
  // Saving leaves the next sending as it is, or it could skip one that is due or bring back one that has just gone.
  const saved = reportSchedule.nullable().parse(report.schedule);
  if (saved && saved.every === schedule?.every) delete data.nextRunAt;
  await db.report.updateMany({ where: { tenantId: db.tenantId, id }, data });
  return getReport(db, id);
}

export async function removeReport(db: TenantDb, id: string): Promise<void> {
  await changeableReport(db, id);
  await db.report.deleteMany({ where: { tenantId: db.tenantId, id } });
}
