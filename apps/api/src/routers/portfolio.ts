import * as portfolio from '@foreshore/core/providers/portfolio';
import { usageStatement } from '@foreshore/core/providers/usage';
import { pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/portfolio';
import { draft } from '@foreshore/shared/schemas/reports';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { usage as usageRow, usageQuery } from '@foreshore/shared/schemas/usage';
import { signedIn } from '../procedures.ts';

export const customers = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/customers',
    summary: 'Your tenants, each with its open issues, trend and coverage',
    revealsNoAssets: true,
  })
  .input(schemas.customerQuery)
  .output(pageOf(schemas.customer))
  .query(({ ctx, input }) => portfolio.listCustomers(ctx.runtime, ctx.caller, input));

export const usage = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/usage',
    summary: "A month's usage statement: each customer's peak and average number of hosts",
    revealsNoAssets: true,
  })
  .input(usageQuery)
  .output(pageOf(usageRow))
  .query(({ ctx, input }) => usageStatement(ctx.runtime, ctx.caller, input));

export const drafts = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/drafts', summary: 'The reports that wait for you to release them' })
  .input(paging)
  .output(pageOf(draft))
  .query(({ ctx, input }) => portfolio.listDrafts(ctx.runtime, ctx.caller, input));

export const issues = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/issues', summary: 'The issues of all your tenants, as one list' })
  .input(schemas.queueQuery)
  .output(pageOf(schemas.queuedIssue))
  .query(({ ctx, input }) => portfolio.listQueue(ctx.runtime, ctx.caller, input));

export const updateStatus = signedIn('update', 'Portfolio')
  .meta({
    rest: 'POST /portfolio/issues/update-status',
    summary: 'Set the status of issues, in each tenant where you may',
  })
  .input(schemas.queueChange)
  .output(bulkResult)
  .mutation(({ ctx, input }) => portfolio.changeQueued(ctx.runtime, ctx.caller, input));

export const exposure = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/exposure',
    summary: 'Search all your tenants by CVE, port, service, or product and version range',
  })
  .input(schemas.exposureQuery)
  .output(pageOf(schemas.exposure))
  .query(async ({ ctx, input }) => {
    const { rows } = await portfolio.findExposures(ctx.runtime, ctx.caller, input);
    return slicePage(
      rows.filter(({ verdict }) => !input.verdict || verdict === input.verdict),
      input,
    );
  });

export const exposureTotals = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/exposure/totals', summary: 'The same search, counted' })
  .input(schemas.exposureQuestion)
  .output(schemas.exposureTotals)
  .query(({ ctx, input }) => portfolio.countExposures(ctx.runtime, ctx.caller, input));
