import { getAsset, listAssets } from '@foreshore/core/assets';
import { traceBackward } from '@foreshore/core/graph';
import { setScanMode } from '@foreshore/core/roots';
import { asset, assetQuery, scanMode } from '@foreshore/shared/schemas/assets';
import { byId, pageOf } from '@foreshore/shared/schemas/common';
import { graph } from '@foreshore/shared/schemas/graph';
import { z } from 'zod';
import { permitted } from '../procedures.ts';

export const list = permitted('view', 'Asset')
  .meta({ rest: 'GET /assets', summary: 'List assets' })
  .input(assetQuery)
  .output(pageOf(asset))
  .query(({ ctx, input }) => listAssets(ctx.db, input));

export const get = permitted('view', 'Asset')
  .meta({ rest: 'GET /assets/{id}', summary: 'Get an asset' })
  .input(byId.extend({ withMeta: z.boolean().default(false) }))
  .output(asset)
  .query(({ ctx, input }) => getAsset(ctx.db, input.id, input.withMeta));

export const update = permitted('update', 'Asset')
  .meta({ rest: 'PUT /assets/{id}', summary: 'Change an asset. Turning on a verified root starts a scan' })
  .input(byId.extend({ scanMode }))
  .output(asset)
  .mutation(async ({ ctx, input }) => {
    await setScanMode(ctx.db, input.id, input.scanMode);
    return getAsset(ctx.db, input.id);
  });

export const traceDiscoveryBackward = permitted('view', 'Asset')
  .meta({ rest: 'GET /assets/{id}/trace-discovery-backward', summary: 'How an asset was reached from the roots' })
  .input(byId.extend({ shortestPath: z.boolean().default(false) }))
  .output(graph)
  .query(({ ctx, input }) => traceBackward(ctx.db, input.id, input.shortestPath));
