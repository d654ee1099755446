import { startScan } from '@foreshore/core/inventory/roots';
import { areCvesLoaded } from '@foreshore/feeds/status';
import { cancelScan, gapsOfScan, getScan, listScans, scanActivity, scanSchedule } from '@foreshore/ledger/schedule';
import { byId, pageOf } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/scans';
import { permitted } from '../procedures.ts';

export const start = permitted('add', 'Scan')
  .meta({ rest: 'POST /scans', summary: 'Scan a root asset, or one host, now' })
  .input(schemas.newScan)
  .output(schemas.scan)
  .mutation(({ ctx, input }) => startScan(ctx.db, input));

export const list = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans', summary: 'List scans, newest first' })
  .input(schemas.scanQuery)
  .output(pageOf(schemas.scan))
  .query(({ ctx, input }) => listScans(ctx.db, input));

export const get = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans/{id}', summary: 'Get a scan and its progress' })
  .input(byId)
  .output(schemas.scan)
  .query(({ ctx, input }) => getScan(ctx.db, input.id));

export const activity = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans/{id}/activity', summary: 'What a running scan has done and has left, by probe' })
  .input(byId)
  .output(schemas.scanActivity)
  .query(({ ctx, input }) => scanActivity(ctx.db, input.id));

export const gaps = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans/{id}/gaps', summary: "The first 1,000 of a scan's hosts that are not checked in full" })
  .input(byId)
  .output(schemas.scanGap.array())
  .query(async ({ ctx, input }) => gapsOfScan(ctx.db, input.id, await areCvesLoaded(ctx.runtime.database)));

export const cancel = permitted('update', 'Scan')
  .meta({ rest: 'POST /scans/{id}/cancel', summary: 'Cancel a scan. What it has found so far stays' })
  .input(byId)
  .output(schemas.scan)
  .mutation(({ ctx, input }) => cancelScan(ctx.db, input.id));

export const schedule = permitted('view', 'Scan')
  .meta({ rest: 'GET /scan-schedule', summary: 'When the next scan is due, and whether quiet hours are in force' })
  .output(schemas.scanSchedule)
  .query(({ ctx }) => scanSchedule(ctx.db));
