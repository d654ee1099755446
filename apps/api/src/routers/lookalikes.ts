import { listLookalikes, listSearches, requestSearches, setDismissed } from '@foreshore/core/inventory/lookalikes';
import { countChanged, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { lookalike, lookalikeQuery, lookalikeSearch, lookalikeSelection } from '@foreshore/shared/schemas/lookalikes';
import { z } from 'zod';
import { permitted, permittedInSteps } from '../procedures.ts';

export const list = permitted('view', 'Asset')
  .meta({ rest: 'GET /lookalikes', summary: 'Registered domains that resemble a root domain' })
  .input(lookalikeQuery)
  .output(pageOf(lookalike))
  .query(({ ctx, input }) => listLookalikes(ctx.db, input));

export const searches = permitted('view', 'Asset')
  .meta({ rest: 'GET /lookalikes/searches', summary: 'How the last search for each root domain’s lookalikes went' })
  .input(paging)
  .output(pageOf(lookalikeSearch))
  .query(async ({ ctx, input }) => slicePage(await listSearches(ctx.db), input));

export const search = permittedInSteps('update', 'Asset')
  .meta({ rest: 'POST /lookalikes/searches', summary: 'Search for the lookalikes of every root domain now' })
  .output(z.object({ roots: z.int() }))
  .mutation(async ({ ctx }) => ({ roots: await requestSearches(ctx) }));

export const dismiss = permitted('update', 'Asset')
  .meta({ rest: 'POST /lookalikes/dismiss', summary: 'Dismiss lookalike domains' })
  .input(lookalikeSelection)
  .output(countChanged)
  .mutation(({ ctx, input }) => setDismissed(ctx.db, input, true));

export const restore = permitted('update', 'Asset')
  .meta({ rest: 'POST /lookalikes/restore', summary: 'Take back the dismissal of lookalike domains' })
  .input(lookalikeSelection)
  .output(countChanged)
  .mutation(({ ctx, input }) => setDismissed(ctx.db, input, false));
