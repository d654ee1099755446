import { checkRecipients } from '@foreshore/core/delivery/integrations';
import * as reports from '@foreshore/core/delivery/reports';
import { listIssues } from '@foreshore/core/triage/issues';
import { countAttempt } from '@foreshore/runtime/limits';
import { byId, done, id, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { issue } from '@foreshore/shared/schemas/issues';
import {
  hostRecord,
  newReport,
  report,
  REPORT_TYPES,
  reportChange,
  reportOutput,
  reportRecipients,
  reportRun,
  reportType,
  runRef,
  runRelease,
  scanRecord,
} from '@foreshore/shared/schemas/reports';
import { hours } from '@foreshore/shared/time';
import { downloadOf } from '../http/download.ts';
import { permitted, permittedInSteps } from '../procedures.ts';

const SENDINGS = { name: 'report-sendings', count: 20, window: hours(1) };

export const types = permitted('view', 'Report')
  .meta({ rest: 'GET /reports/types', summary: 'List the types of report' })
  .input(paging)
  .output(pageOf(report.shape.type))
  .query(({ input }) =>
    slicePage(
      reportType.options.map((type) => ({ id: type, name: REPORT_TYPES[type] })),
      input,
    ),
  );

export const list = permitted('view', 'Report')
  .meta({ rest: 'GET /reports', summary: 'List reports' })
  .input(paging)
  .output(pageOf(report))
  .query(({ ctx, input }) => reports.listReports(ctx.db, input));

export const get = permitted('view', 'Report')
  .meta({ rest: 'GET /reports/{id}', summary: 'Get a report, with its status and the output of its latest run' })
  .input(byId)
  .output(report.extend({ output: reportOutput.nullable() }))
  .query(async ({ ctx, input }) => ({
    ...(await reports.getReport(ctx.db, input.id)),
    output: await reports.outputOf(ctx.db, input.id),
  }));

export const create = permittedInSteps('add', 'Report')
  .meta({ rest: 'PUT /reports', summary: 'Create a report' })
  .input(newReport)
  .output(report)
  .mutation(async ({ ctx, input }) => {
    await checkRecipients(ctx, input.schedule?.recipients ?? []);
    return ctx.inTenant((db) => reports.createReport(db, input));
  });

export const change = permittedInSteps('update', 'Report')
  .meta({ rest: 'PATCH /reports/{id}', summary: "Change a report's name, parameters or schedule" })
  .input(reportChange)
  .output(report)
  .mutation(async ({ ctx, input }) => {
    await checkRecipients(ctx, input.schedule?.recipients ?? []);
    return ctx.inTenant((db) => reports.changeReport(db, input));
  });

export const remove = permitted('delete', 'Report')
  .meta({ rest: 'DELETE /reports/{id}', summary: 'Delete a report and its runs' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => reports.removeReport(ctx.db, input.id).then(() => OK));

export const run = permitted('update', 'Report')
  .meta({ rest: 'POST /reports/{id}', summary: 'Generate the report. Poll it until status.running is false' })
  .input(byId)
  .output(report)
  .mutation(({ ctx, input }) =>
    reports.startRun(ctx.db, ctx.runtime.jobs, input.id).then(() => reports.getReport(ctx.db, input.id)),
  );

export const send = permittedInSteps('update', 'Report')
  .meta({ rest: 'POST /reports/{id}/send', summary: 'Generate the report and mail it, at most 20 times an hour' })
  .input(byId.extend({ recipients: reportRecipients }))
  .output(done)
  .mutation(async ({ ctx, input }) => {
    await checkRecipients(ctx, input.recipients);
    await countAttempt(ctx.runtime, SENDINGS, ctx.tenantId);
    await ctx.inTenant((db) => reports.sendRun(db, ctx.runtime.jobs, input.id, input.recipients));
    return OK;
  });

export const runs = permitted('view', 'Report')
  .meta({ rest: 'GET /reports/{id}/runs', summary: "List a report's runs, newest first" })
  .input(byId.extend(paging.shape))
  .output(pageOf(reportRun))
  .query(async ({ ctx, input }) => slicePage(await reports.listRuns(ctx.db, input.id), input));

export const release = permitted('update', 'Report')
  .meta({
    rest: 'POST /reports/{id}/runs/{runID}/release',
    summary: 'Release a draft to its recipients, with a comment',
  })
  .input(runRelease)
  .output(done)
  .mutation(({ ctx, input }) => reports.releaseDraft(ctx.db, ctx.runtime.jobs, input).then(() => OK));

export const discard = permitted('update', 'Report')
  .meta({ rest: 'DELETE /reports/{id}/runs/{runID}', summary: 'Discard a draft' })
  .input(runRef)
  .output(done)
  .mutation(({ ctx, input }) => reports.discardDraft(ctx.db, input).then(() => OK));

export const pdf = permitted('view', 'Report')
  .meta({ rest: 'GET /reports/{id}/pdf', summary: 'The file of the latest run, or of an earlier one' })
  .input(byId.extend({ runID: id.optional() }))
  .output(downloadOf('application/pdf'))
  .query(async ({ ctx, input }) => {
    const file = await reports.pdfOf(ctx.db, input.id, input.runID);
    return { name: file.name, content: () => [file.pdf] };
  });

export const issues = permitted('view', 'Report')
  .meta({
    rest: 'GET /reports/{id}/issues',
    summary: "Every issue that the report's filter matches now. Ask for CSV to get them all",
  })
  .input(byId.extend(paging.shape))
  .output(pageOf(issue))
  .query(async ({ ctx, input: { id: reportId, ...page } }) =>
    listIssues(ctx.db, { ...(await reports.issueFilterOfReport(ctx.db, reportId)), ...page, orderBy: '-severity' }),
  );

export const scans = permitted('view', 'Report')
  .meta({
    rest: 'GET /reports/{id}/scans',
    summary: "Every scan in an attestation's period. Ask for CSV to get them all",
  })
  .input(byId.extend(paging.shape))
  .output(pageOf(scanRecord))
  .query(async ({ ctx: { db }, input }) =>
    reports.listScanRecords(db, reports.recordScopeOf(await reports.requireReport(db, input.id)), input),
  );

export const hosts = permitted('view', 'Report')
  .meta({
    rest: 'GET /reports/{id}/hosts',
    summary: "Every host in an attestation's period, with how far it was checked",
  })
  .input(byId.extend(paging.shape))
  .output(pageOf(hostRecord))
  .query(async ({ ctx: { db }, input }) =>
    reports.listHostRecords(db, reports.recordScopeOf(await reports.requireReport(db, input.id)), input),
  );
