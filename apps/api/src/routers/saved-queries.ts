import * as saved from '@foreshore/core/inventory/saved';
import { byId, done, OK, pageOf, paging } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/saved';
import { z } from 'zod';
import { permitted, permittedInSteps } from '../procedures.ts';
import { sharingPowersOf } from '../rights.ts';

export const list = permitted('view', 'SavedQuery')
  .meta({ rest: 'GET /saved-queries', summary: "List your private queries, the tenant's, and those that it inherits" })
  .input(paging)
  .output(pageOf(schemas.savedQuery))
  .query(({ ctx, input }) => saved.listQueries(ctx.db, input));

export const library = permitted('view', 'SavedQuery')
  .meta({ rest: 'GET /saved-queries/library', summary: 'List the ready-made queries' })
  .output(z.array(schemas.readyQuery))
  .query(() => saved.READY_QUERIES);

export const preview = permittedInSteps('view', 'SavedQuery')
  .meta({ rest: 'GET /saved-queries/preview', summary: 'What a query would act on if it were saved now' })
  .input(schemas.queryToPreview)
  .output(schemas.queryPreview)
  .query(({ ctx, input }) => saved.previewQuery(ctx, input));

export const get = permitted('view', 'SavedQuery')
  .meta({ rest: 'GET /saved-queries/{id}', summary: 'Read a saved query' })
  .input(byId)
  .output(schemas.savedQuery)
  .query(({ ctx, input }) => saved.getQuery(ctx.db, input.id));

export const add = permitted('add', 'SavedQuery')
  .meta({ rest: 'POST /saved-queries', summary: 'Save a query, with what it does about a new match' })
  .input(schemas.newQuery)
  .output(schemas.savedQuery)
  .mutation(async ({ ctx: { db, caller }, input }) =>
    saved.getQuery(db, await saved.addQuery(db, sharingPowersOf(caller), input)),
  );

export const change = permitted('update', 'SavedQuery')
  .meta({ rest: 'PUT /saved-queries/{id}', summary: 'Change what is given of a saved query' })
  .input(schemas.queryChange)
  .output(schemas.savedQuery)
  .mutation(async ({ ctx: { db, caller }, input }) =>
    saved.getQuery(db, await saved.changeQuery(db, sharingPowersOf(caller), input)),
  );

export const remove = permitted('delete', 'SavedQuery')
  .meta({ rest: 'DELETE /saved-queries/{id}', summary: 'Remove a saved query, and withdraw its issues' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => saved.removeQuery(ctx.db, sharingPowersOf(ctx.caller), input.id).then(() => OK));
