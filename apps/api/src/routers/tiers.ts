import { changeTier, createTier, listTiers, removeTier } from '@foreshore/core/providers/tiers';
import { byId, done, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { newTier, tier, tierChange } from '@foreshore/shared/schemas/tiers';
import { signedIn } from '../procedures.ts';

// A tier reaches customers that a staff admin may not serve, so only operators change one.

export const list = signedIn('view', 'Customer')
  .meta({ rest: 'GET /portfolio/tiers', summary: 'List the tiers' })
  .input(paging)
  .output(pageOf(tier))
  .query(async ({ ctx, input }) => slicePage(await listTiers(ctx.runtime), input));

export const add = signedIn('add', 'Instance')
  .meta({ rest: 'POST /portfolio/tiers', summary: 'Add a tier' })
  .input(newTier)
  .output(tier)
  .mutation(({ ctx, input }) => createTier(ctx.runtime, ctx.caller.id, input));

export const change = signedIn('update', 'Instance')
  .meta({ rest: 'PATCH /portfolio/tiers/{id}', summary: 'Change a tier, for all its customers' })
  .input(tierChange)
  .output(tier)
  .mutation(({ ctx, input }) => changeTier(ctx.runtime, ctx.caller.id, input));

export const remove = signedIn('delete', 'Instance')
  .meta({ rest: 'DELETE /portfolio/tiers/{id}', summary: 'Remove a tier that has no customers' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => removeTier(ctx.runtime, ctx.caller.id, input.id).then(() => OK));
