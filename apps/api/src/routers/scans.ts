import { getScan, listScans, requestScan } from '@foreshore/core/scans';
import { byId, pageOf } from '@foreshore/shared/schemas/common';
import { newScan, scan, scanQuery } from '@foreshore/shared/schemas/scans';
import { permitted } from '../procedures.ts';

export const start = permitted('add', 'Scan')
  .meta({ rest: 'POST /scans', summary: 'Scan a root asset now' })
  .input(newScan)
  .output(scan)
  .mutation(({ ctx, input }) => requestScan(ctx.db, input));

export const list = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans', summary: 'List scans, newest first' })
  .input(scanQuery)
  .output(pageOf(scan))
  .query(({ ctx, input }) => listScans(ctx.db, input));

export const get = permitted('view', 'Scan')
  .meta({ rest: 'GET /scans/{id}', summary: 'Get a scan and its progress' })
  .input(byId)
  .output(scan)
  .query(({ ctx, input }) => getScan(ctx.db, input.id));
