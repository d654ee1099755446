import {
  changeTags,
  countAssets,
  getAsset,
  listAssets,
  listDependencies,
  listRelated,
  listRelations,
  listTags,
  mapPoints,
  setComment,
} from '@foreshore/core/inventory/assets';
import { surfaceGraph, traceBackward, traceForward } from '@foreshore/core/inventory/graph';
import { setFalsePositive, setScanMode } from '@foreshore/core/inventory/roots';
import { assignRoot } from '@foreshore/core/locations';
import { invalid } from '@foreshore/shared/errors';
import {
  asset,
  assetCounts,
  assetFilter,
  assetQuery,
  comment,
  relatedQuery,
  scanMode,
  tag,
  tagNames,
} from '@foreshore/shared/schemas/assets';
import { isShared } from '@foreshore/shared/schemas/comments';
import { anyOf, byId, id, MAX_PAGE_SIZE, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { forwardOptions, graph } from '@foreshore/shared/schemas/graph';
import { assetMetadata } from '@foreshore/shared/schemas/metadata';
import {
  assetRelation,
  dependency,
  dependencyQuery,
  mapPoint,
  mapQuery,
  relationQuery,
} from '@foreshore/shared/schemas/relations';
import { z } from 'zod';
import { permitted, requirePermission } from '../procedures.ts';
import { assetCsv } from './asset-csv.ts';

const viewing = permitted('view', 'Asset');
const updating = permitted('update', 'Asset');

export const list = viewing
  .meta({ rest: 'GET /assets', summary: 'List assets', csv: assetCsv })
  .input(assetQuery)
  .output(pageOf(asset))
  .query(({ ctx, input }) => listAssets(ctx.db, input));

export const counts = viewing
  .meta({ rest: 'GET /assets/counts', summary: 'Count the matching assets by type' })
  .input(assetFilter)
  .output(assetCounts)
  .query(({ ctx, input }) => countAssets(ctx.db, input));

export const get = viewing
  .meta({ rest: 'GET /assets/{id}', summary: 'Get an asset' })
  .input(byId.extend({ withMeta: z.boolean().default(false) }))
  .output(asset)
  .query(({ ctx, input }) => getAsset(ctx.db, input.id, input.withMeta));

export const meta = viewing
  .meta({ rest: 'GET /meta/{id}', summary: 'What scans have learnt of an asset, by kind' })
  .input(byId.extend({ withMeta: z.boolean().default(true) }))
  .output(assetMetadata)
  .query(async ({ ctx, input }) => (await getAsset(ctx.db, input.id, input.withMeta)).metadata ?? {});

export const customMeta = viewing
  .meta({ rest: 'GET /assets/{id}/custom-meta', summary: 'What people have said of an asset' })
  .input(byId)
  .output(asset.pick({ comment: true, internalComment: true, tags: true }))
  .query(({ ctx, input }) => getAsset(ctx.db, input.id));

export const update = updating
  .meta({ rest: 'PUT /assets/{id}', summary: 'Change an asset. Turning on a verified root starts a scan' })
  .input(
    byId.extend({
      scanMode: scanMode.optional(),
      tags: tagNames.optional(),
      comment: comment.optional(),
      isShared,
      locationId: id.nullish().describe('For a root: where it is scanned from. Null for the server.'),
    }),
  )
  .output(asset)
  .mutation(async ({ ctx: { db, caller }, input }) => {
    const selection = { ids: [input.id] };
    if (!input.scanMode && !input.tags && input.comment === undefined && input.locationId === undefined)
      throw invalid('body', 'Give a scanMode, tags, a comment or a locationId.');
    if (input.locationId !== undefined) {
      requirePermission(caller, 'update', 'Location');
      await assignRoot(db, input.id, input.locationId);
    }
    if (input.scanMode) await setScanMode(db, selection, input.scanMode);
    if (input.tags) await changeTags(db, selection, input);
    if (input.comment !== undefined) await setComment(db, selection, input.comment, input.isShared);
    return getAsset(db, input.id);
  });

export const markFalsePositive = updating
  .meta({ rest: 'POST /assets/{id}/set-false-positive', summary: 'Archive an asset, and what only it leads to' })
  .input(byId)
  .output(asset)
  .mutation(async ({ ctx, input }) => {
    await setFalsePositive(ctx.db, ctx.runtime.jobs, { ids: [input.id] }, true);
    return getAsset(ctx.db, input.id);
  });

export const unmarkFalsePositive = updating
  .meta({ rest: 'POST /assets/{id}/unset-false-positive', summary: 'Restore an asset, and what followed it' })
  .input(byId)
  .output(asset)
  .mutation(async ({ ctx, input }) => {
    await setFalsePositive(ctx.db, ctx.runtime.jobs, { ids: [input.id] }, false);
    return getAsset(ctx.db, input.id);
  });

export const relations = viewing
  .meta({ rest: 'GET /assets/{id}/relations', summary: 'List the links to and from an asset' })
  .input(relationQuery)
  .output(pageOf(assetRelation))
  .query(({ ctx, input }) => listRelations(ctx.db, input));

export const related = viewing
  .meta({
    rest: 'GET /assets/{id}/relatedAssets',
    summary: 'List the assets that are linked to an asset',
    csv: assetCsv,
  })
  .input(relatedQuery)
  .output(pageOf(asset))
  .query(({ ctx, input }) => listRelated(ctx.db, input));

export const dependencies = viewing
  .meta({ rest: 'GET /dependencies', summary: "List other people's names that the assets rely on" })
  .input(dependencyQuery)
  .output(pageOf(dependency))
  .query(({ ctx, input }) => listDependencies(ctx.db, input));

export const traceDiscoveryBackward = viewing
  .meta({ rest: 'GET /assets/{id}/trace-discovery-backward', summary: 'How an asset was reached from the roots' })
  .input(byId.extend({ shortestPath: z.boolean().default(false) }))
  .output(graph)
  .query(({ ctx, input }) => traceBackward(ctx.db, input.id, input.shortestPath));

export const traceDiscoveryForward = viewing
  .meta({ rest: 'GET /assets/{id}/trace-discovery-forward', summary: 'What an asset led to' })
  .input(byId.extend(forwardOptions.shape))
  .output(graph)
  .query(({ ctx, input }) => traceForward(ctx.db, input.id, input));

export const surface = viewing
  .meta({ rest: 'GET /graph', summary: 'What the root assets led to, as one graph' })
  .input(forwardOptions.extend({ rootAssetID: anyOf(id) }))
  .output(graph)
  .query(({ ctx, input }) => surfaceGraph(ctx.db, input));

export const map = viewing
  .meta({ rest: 'GET /map', summary: 'Where the matching addresses are' })
  .input(mapQuery)
  .output(z.array(mapPoint))
  .query(({ ctx, input }) => mapPoints(ctx.db, input));

export const tags = permitted('view', 'Tag')
  .meta({ rest: 'GET /tags', summary: 'List tags' })
  .input(paging.extend({ size: paging.shape.size.unwrap().default(MAX_PAGE_SIZE) }))
  .output(pageOf(tag))
  .query(async ({ ctx, input }) => slicePage(await listTags(ctx.db), input));
