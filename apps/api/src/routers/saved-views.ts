import { listViews, removeView, saveView } from '@foreshore/core/inventory/saved';
import { byId, done, OK } from '@foreshore/shared/schemas/common';
import { newView, savedView } from '@foreshore/shared/schemas/saved';
import { z } from 'zod';
import { permitted } from '../procedures.ts';
import { sharingPowersOf } from '../rights.ts';

export const list = permitted('view', 'SavedQuery')
  .meta({ rest: 'GET /saved-views', summary: "List your private views of the console's tables, and the shared ones" })
  .output(z.array(savedView))
  .query(({ ctx }) => listViews(ctx.db));

export const save = permitted('add', 'SavedQuery')
  .meta({ rest: 'POST /saved-views', summary: "Save a table's filters, in place of any view of the same name" })
  .input(newView)
  .output(savedView)
  .mutation(({ ctx, input }) => saveView(ctx.db, sharingPowersOf(ctx.caller), input));

export const remove = permitted('delete', 'SavedQuery')
  .meta({ rest: 'DELETE /saved-views/{id}', summary: 'Remove a saved view' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => removeView(ctx.db, sharingPowersOf(ctx.caller), input.id).then(() => OK));
