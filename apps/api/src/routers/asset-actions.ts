import {
  type AssetChange,
  changeTags,
  idsOf,
  resultOf,
  selectAssets,
  setComment,
} from '@foreshore/core/inventory/assets';
import {
  approveCandidates as approve,
  declineCandidates as decline,
  requestRemoval,
  setFalsePositive,
  setScanMode,
} from '@foreshore/core/inventory/roots';
import { lockInventory } from '@foreshore/db';
import { invalid } from '@foreshore/shared/errors';
import { assetSelection, comment, scanMode, tagNames } from '@foreshore/shared/schemas/assets';
import { isShared } from '@foreshore/shared/schemas/comments';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { z } from 'zod';
import { permitted } from '../procedures.ts';
import { mayRemoveClouds } from '../rights.ts';

export const approveCandidates = permitted('update', 'RootAssetCandidate')
  .meta({ rest: 'POST /assets-bulk-actions/approve-candidates', summary: 'Make candidates roots that wait for proof' })
  .input(assetSelection)
  .output(bulkResult)
  .mutation(async ({ ctx, input }) => resultOf(await approve(ctx.db, input)));

export const declineCandidates = permitted('update', 'RootAssetCandidate')
  .meta({ rest: 'POST /assets-bulk-actions/decline-candidates', summary: 'Decline candidates for good' })
  .input(assetSelection)
  .output(bulkResult)
  .mutation(async ({ ctx, input }) => resultOf(await decline(ctx.db, input)));

export const removeRoots = permitted('delete', 'RootAsset')
  .meta({ rest: 'POST /assets-bulk-actions/remove-roots', summary: 'Remove roots, and what only they led to' })
  .input(assetSelection)
  .output(bulkResult)
  .mutation(async ({ ctx, input }) =>
    resultOf(await requestRemoval(ctx.db, ctx.runtime.jobs, input, mayRemoveClouds(ctx.caller))),
  );

export const updateFalsePositive = permitted('update', 'Asset')
  .meta({ rest: 'POST /assets-bulk-actions/update-false-positive', summary: 'Set or unset assets as false positives' })
  .input(assetSelection.extend({ falsePositive: z.boolean() }))
  .output(bulkResult)
  .mutation(async ({ ctx, input }) =>
    resultOf(await setFalsePositive(ctx.db, ctx.runtime.jobs, input, input.falsePositive)),
  );

export const updateScanMode = permitted('update', 'ScanMode')
  .meta({ rest: 'POST /assets-bulk-actions/update-scan-mode', summary: 'Set the scan mode of assets' })
  .input(assetSelection.extend({ scanMode }))
  .output(bulkResult)
  .mutation(async ({ ctx, input }) => resultOf(await setScanMode(ctx.db, input, input.scanMode)));

export const update = permitted('update', 'Asset')
  .meta({ rest: 'POST /assets-bulk-actions/update', summary: 'Change the tags, comment or mark of assets' })
  .input(
    assetSelection.extend({
      addTags: tagNames.optional(),
      removeTags: tagNames.optional(),
      comment: comment.optional(),
      isShared,
      falsePositive: z.boolean().optional(),
    }),
  )
  .output(bulkResult)
  .mutation(async ({ ctx: { db, runtime }, input }) => {
    const { addTags, removeTags, comment: text, falsePositive } = input;
    if (!addTags && !removeTags && text === undefined && falsePositive === undefined)
      throw invalid('body', 'Give addTags, removeTags, a comment or falsePositive.');
    // One step can change what a filter selects for the next.
    const { assets, skipped } = await selectAssets(await lockInventory(db), input);
    const selection = { ids: idsOf(assets) };
    const changes: AssetChange[] = [{ changedIds: [], skipped }];
    if (text !== undefined) changes.push(await setComment(db, selection, text, input.isShared));
    if (addTags || removeTags) changes.push(await changeTags(db, selection, input));
    if (falsePositive !== undefined) changes.push(await setFalsePositive(db, runtime.jobs, selection, falsePositive));
    return resultOf(...changes);
  });
