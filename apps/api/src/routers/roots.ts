import { getAsset } from '@foreshore/core/assets';
import { addRootDomain, requestVerification } from '@foreshore/core/roots';
import { asset, VERIFICATION_METHODS } from '@foreshore/shared/schemas/assets';
import { byId } from '@foreshore/shared/schemas/common';
import { z } from 'zod';
import { permitted } from '../procedures.ts';

export const add = permitted('add', 'RootAsset')
  .meta({ rest: 'POST /assets', summary: 'Add a root asset' })
  .input(z.object({ value: z.string().max(2048), type: z.literal('domain') }))
  .output(asset)
  .mutation(async ({ ctx, input }) => getAsset(ctx.db, await addRootDomain(ctx.db, input.value)));

export const verify = permitted('update', 'RootAsset')
  .meta({ rest: 'GET /assets/{id}/verify', summary: 'Look for the proof of ownership. Poll the asset for the result' })
  .input(byId.extend({ method: z.enum(VERIFICATION_METHODS) }))
  .output(asset)
  .mutation(async ({ ctx, input }) => {
    await requestVerification(ctx.db, ctx.runtime.jobs, input.id, input.method);
    return getAsset(ctx.db, input.id);
  });
