import { tenantSummaryOf } from '@foreshore/core/operator/administration';
import { deleteTenant, exportTenant } from '@foreshore/core/providers/portfolio';
import { done } from '@foreshore/shared/schemas/common';
import { day } from '@foreshore/shared/schemas/customers';
import { tenantSummary } from '@foreshore/shared/schemas/operator';
import { z } from 'zod';
import { downloadOf } from '../http/download.ts';
import { permittedInSteps } from '../procedures.ts';

export const get = permittedInSteps('view', 'GlobalScanConfig')
  .meta({ rest: 'GET /tenant', summary: 'The tenant, with its standing, quotas and usage' })
  .output(
    tenantSummary.extend({
      isScanningPaused: z.boolean().describe('For this tenant, or for all.'),
      endDate: day.nullable().describe('The last day of its contract with the provider.'),
    }),
  )
  .query(({ ctx }) => tenantSummaryOf(ctx.runtime, ctx.tenantId));

export const exportData = permittedInSteps('view', 'Tenant')
  .meta({ rest: 'GET /tenant/export', summary: 'All that is stored for the tenant, as JSON lines' })
  .output(downloadOf('application/x-ndjson'))
  .query(({ ctx }) => ({
    name: `foreshore_${ctx.tenantId}.jsonl`,
    content: () => exportTenant(ctx.runtime, ctx.tenantId),
  }));

export const remove = permittedInSteps('delete', 'Tenant')
  .meta({ rest: 'DELETE /tenant', summary: 'Delete the tenant and all its data, for good' })
  .input(z.object({ name: z.string().max(255).describe("The tenant's name, as a safeguard.") }))
  .output(done)
  .mutation(async ({ ctx, input }) => {
    await deleteTenant(ctx.runtime, ctx.caller.id, ctx.tenantId, input.name);
    return { ok: true };
  });
