import { byId, done, OK, pageOf, paging } from '@foreshore/shared/schemas/common';
import { streamedFile } from '@foreshore/shared/schemas/imports';
import * as schemas from '@foreshore/shared/schemas/traffic';
import * as traffic from '@foreshore/traffic/conversations';
import { permitted, permittedInSteps } from '../procedures.ts';

const viewing = permitted('view', 'Traffic');

export const list = viewing
  .meta({ rest: 'GET /traffic', summary: "List the network traffic of the tenant's addresses" })
  .input(schemas.trafficQuery)
  .output(pageOf(schemas.trafficRecord))
  .query(({ ctx, input }) => traffic.listTraffic(ctx.db, input));

export const malicious = viewing
  .meta({ rest: 'GET /traffic/malicious', summary: 'List the traffic with addresses that an indicator lists' })
  .input(schemas.trafficQuery.omit({ isMalicious: true }))
  .output(pageOf(schemas.trafficRecord))
  .query(({ ctx, input }) => traffic.listTraffic(ctx.db, { ...input, isMalicious: true }));

export const importFile = permittedInSteps('add', 'Traffic')
  .meta({
    rest: 'POST /traffic/import',
    summary: 'Load an AWS VPC flow log, a Zeek conn.log or CSV, gzipped or not',
    upload: schemas.LOG_UPLOAD,
  })
  .input(schemas.logOptions.extend({ file: streamedFile }))
  .output(schemas.logImport)
  .mutation(({ ctx: { inTenant, runtime }, input }) =>
    traffic.importLog({ inTenant, maxRecords: runtime.settings.TRAFFIC_MAX_RECORDS }, input.file, input),
  );

export const sources = viewing
  .meta({ rest: 'GET /traffic/sources', summary: 'List the exporters and the uploaded logs' })
  .input(paging)
  .output(pageOf(schemas.trafficSource))
  .query(({ ctx, input }) => traffic.listSources(ctx.db, input));

export const removeImport = permitted('delete', 'Traffic')
  .meta({ rest: 'DELETE /traffic/imports/{id}', summary: 'Remove an uploaded log with its traffic' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => traffic.removeSource(ctx.db, input.id, 'file').then(() => OK));

/** For operators only: whoever could claim an address would get the flows of the router that has it. */
export const addExporter = permitted('add', 'Instance')
  .meta({ rest: 'POST /traffic/exporters', summary: 'Give the tenant the flows that come from an address' })
  .input(schemas.newExporter)
  .output(schemas.trafficSource)
  .mutation(({ ctx, input }) => traffic.addExporter(ctx.db, input));

export const removeExporter = permitted('delete', 'Instance')
  .meta({ rest: 'DELETE /traffic/exporters/{id}', summary: 'Remove an exporter with its traffic' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => traffic.removeSource(ctx.db, input.id, 'exporter').then(() => OK));

export const settings = viewing
  .meta({ rest: 'GET /traffic/settings', summary: 'What is monitored, and the local networks' })
  .output(schemas.monitoringSettings)
  .query(({ ctx }) => traffic.getMonitoring(ctx.db, ctx.runtime.settings));

export const changeSettings = permitted('update', 'Traffic')
  .meta({ rest: 'PUT /traffic/settings', summary: 'Turn monitoring on or off, or set the local networks' })
  .input(schemas.monitoringChange)
  .output(schemas.monitoringSettings)
  .mutation(async ({ ctx, input }) => {
    await traffic.changeMonitoring(ctx.db, input);
    await traffic.wakeCollectors(ctx.db);
    return traffic.getMonitoring(ctx.db, ctx.runtime.settings);
  });
