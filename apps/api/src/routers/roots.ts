import { getAsset } from '@foreshore/core/inventory/assets';
import { importRoots, readEntries } from '@foreshore/core/inventory/imports';
import {
  addRoot,
  getGlobalScanConfig,
  getOverallStatus,
  getProgress,
  listProgress,
  requestRemoval,
  requestVerification,
  setGlobalScanConfig,
} from '@foreshore/core/inventory/roots';
import { addRootAt } from '@foreshore/core/locations';
import { asset, VERIFICATION_METHODS } from '@foreshore/shared/schemas/assets';
import { anyOf, byId, id } from '@foreshore/shared/schemas/common';
import { importOptions, importResult, SPREADSHEET_UPLOAD, uploadedFile } from '@foreshore/shared/schemas/imports';
import * as scanning from '@foreshore/shared/schemas/progress';
import { newRoot } from '@foreshore/shared/schemas/roots';
import { z } from 'zod';
import { permitted, permittedInSteps, requirePermission } from '../procedures.ts';
import { mayRemoveClouds } from '../rights.ts';

export const add = permitted('add', 'RootAsset')
  .meta({ rest: 'POST /assets', summary: 'Add a root asset' })
  .input(newRoot.extend({ locationId: id.nullish().describe('Where it is scanned from. By default, the server.') }))
  .output(asset.extend({ notes: z.array(z.string()).describe('What the caller may not expect.') }))
  .mutation(async ({ ctx, input }) => {
    if (input.locationId) requirePermission(ctx.caller, 'update', 'Location');
    const added = await (input.locationId ? addRootAt(ctx.db, input, input.locationId) : addRoot(ctx.db, input));
    return { ...(await getAsset(ctx.db, added.id)), notes: added.notes };
  });

export const importFile = permittedInSteps('add', 'RootAsset')
  .meta({
    rest: 'POST /assets/import',
    summary: 'Add the root assets and names in a zone file, or in a text, CSV or xlsx file',
    upload: SPREADSHEET_UPLOAD,
  })
  .input(importOptions.extend({ file: uploadedFile }))
  .output(importResult)
  .mutation(async ({ ctx, input }) => {
    const read = await readEntries(input.file, input);
    return ctx.inTenant((db) => importRoots(db, read, input.dryRun, input.name));
  });

export const remove = permitted('delete', 'RootAsset')
  .meta({ rest: 'DELETE /assets/{id}', summary: 'Remove a root asset and what only it led to, in the background' })
  .input(byId)
  .output(z.object({ assetId: id }))
  .mutation(async ({ ctx, input }) => {
    await requestRemoval(ctx.db, ctx.runtime.jobs, { ids: [input.id] }, mayRemoveClouds(ctx.caller));
    return { assetId: input.id };
  });

export const verify = permitted('update', 'RootAsset')
  .meta({ rest: 'GET /assets/{id}/verify', summary: 'Look for the proof of ownership. Poll the asset for the result' })
  .input(byId.extend({ method: z.enum(VERIFICATION_METHODS) }))
  .output(asset)
  .mutation(async ({ ctx, input }) => {
    await requestVerification(ctx.db, ctx.runtime.jobs, input.id, input.method);
    return getAsset(ctx.db, input.id);
  });

export const progress = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /progress/{id}', summary: 'How far the scanning of a root asset has come' })
  .input(byId)
  .output(scanning.progress)
  .query(({ ctx, input }) => getProgress(ctx.db, input.id));

export const allProgress = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /progress', summary: 'The progress of some root assets, or of all' })
  .input(z.object({ rootAssetID: anyOf(id) }))
  .output(z.array(scanning.progress))
  .query(({ ctx, input }) => listProgress(ctx.db, input.rootAssetID));

export const scanStatus = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /scan-status', summary: 'The state of scanning, over all root assets' })
  .output(scanning.overallStatus)
  .query(({ ctx }) => getOverallStatus(ctx.db));

export const globalScanConfig = permitted('view', 'GlobalScanConfig')
  .meta({ rest: 'GET /scan-cfg/global', summary: 'Get the global scanner settings' })
  .output(scanning.globalScanConfig)
  .query(({ ctx }) => getGlobalScanConfig(ctx.db));

export const updateGlobalScanConfig = permitted('update', 'GlobalScanConfig')
  .meta({ rest: 'PUT /scan-cfg/global', summary: 'Change the global scanner settings' })
  .input(scanning.globalScanConfig.partial())
  .output(scanning.globalScanConfig)
  .mutation(({ ctx, input }) => setGlobalScanConfig(ctx.db, input));
