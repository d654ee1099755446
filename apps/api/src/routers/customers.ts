import * as customers from '@foreshore/core/providers/customers';
import { byId, countChanged, done, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/customers';
import { importOptions, SPREADSHEET_UPLOAD, uploadedFile } from '@foreshore/shared/schemas/imports';
import { tenantRef } from '@foreshore/shared/schemas/portfolio';
import { z } from 'zod';
import { downloadOf } from '../http/download.ts';
import { anyone, operating, requirePermission, signedIn } from '../procedures.ts';

export const add = signedIn('add', 'Customer')
  .meta({ rest: 'POST /portfolio/customers', summary: 'Create a customer that has no login of its own' })
  .input(schemas.newCustomer)
  .output(tenantRef)
  .mutation(({ ctx, input }) => customers.addCustomer(ctx.runtime, ctx.caller, input));

export const importFile = signedIn('add', 'Customer')
  .meta({
    rest: 'POST /portfolio/customers/import',
    summary: 'Create or update the customers in a CSV or xlsx file, with their roots and records',
    upload: SPREADSHEET_UPLOAD,
  })
  .input(
    importOptions.pick({ dryRun: true, encoding: true }).extend({
      file: uploadedFile,
      approve: z.boolean().default(false).describe('For an operator: approve the roots that have an authoriser.'),
    }),
  )
  .output(schemas.customerImport)
  .mutation(async ({ ctx, input }) => {
    if (input.approve) requirePermission(ctx.caller, 'update', 'Instance');
    const sheet = await customers.readCustomerSheet(input.file, input);
    return customers.importCustomers(ctx.runtime, ctx.caller, sheet, input);
  });

export const get = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/customers/{id}', summary: "A customer's record", revealsNoAssets: true })
  .input(byId)
  .output(schemas.customerRecord)
  .query(({ ctx, input }) => customers.getCustomer(ctx.runtime, ctx.caller, input.id));

export const change = signedIn('update', 'Customer')
  .meta({ rest: 'PATCH /portfolio/customers/{id}', summary: "Change a customer's record" })
  .input(schemas.customerChange)
  .output(schemas.customerRecord)
  .mutation(({ ctx, input }) => customers.changeCustomer(ctx.runtime, ctx.caller, input));

export const setTier = signedIn('update', 'Customer')
  .meta({ rest: 'POST /portfolio/customers/set-tier', summary: 'Move customers to a tier' })
  .input(schemas.tierMove)
  .output(countChanged)
  .mutation(async ({ ctx, input }) => ({ changed: await customers.moveToTier(ctx.runtime, ctx.caller, input) }));

export const archive = signedIn('delete', 'Customer')
  .meta({
    rest: 'POST /portfolio/customers/{id}/archive',
    summary: 'Archive a customer: stop its scans, mail and logins, and hand over its export',
  })
  .input(schemas.archiving)
  .output(schemas.handover)
  .mutation(({ ctx, input }) => customers.archiveCustomer(ctx.runtime, ctx.caller, input));

export const archived = signedIn('view', 'Customer')
  .meta({ rest: 'GET /portfolio/archived', summary: 'Your archived customers, the next to be purged first' })
  .input(paging)
  .output(pageOf(schemas.archivedCustomer))
  .query(async ({ ctx, input }) => slicePage(await customers.listArchived(ctx.runtime, ctx.caller), input));

export const restore = signedIn('update', 'Customer')
  .meta({ rest: 'POST /portfolio/archived/{id}/restore', summary: 'Restore an archived customer' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => customers.restoreCustomer(ctx.runtime, ctx.caller, input.id).then(() => OK));

export const exportArchived = signedIn('view', 'Customer')
  .meta({ rest: 'GET /portfolio/archived/{id}/export', summary: "An archived customer's data, as JSON lines" })
  .input(byId)
  .output(downloadOf('application/x-ndjson'))
  .query(({ ctx, input }) => customers.exportArchived(ctx.runtime, ctx.caller, input.id));

export const handover = anyone
  .meta({ rest: 'GET /handover', summary: 'The same export, by the link that the customer was given' })
  .input(z.object({ token: z.string().max(200) }))
  .output(downloadOf('application/x-ndjson'))
  .query(({ ctx, input }) => customers.exportByToken(ctx.runtime, input.token));

export const authorities = operating('view')
  .meta({ rest: 'GET /operator/authorities', summary: 'Who authorised which scans, also in deleted tenants' })
  .input(schemas.authorityQuery)
  .output(pageOf(schemas.scanAuthority))
  .query(({ ctx, input }) => customers.listAuthorities(ctx.system, input));
