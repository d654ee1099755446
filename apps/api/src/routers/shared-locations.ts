import * as locations from '@foreshore/core/locations';
import type { Action } from '@foreshore/shared/abilities';
import { byId, done, OK } from '@foreshore/shared/schemas/common';
import { location, locationName, locationToken } from '@foreshore/shared/schemas/locations';
import { z } from 'zod';
import { operating } from '../procedures.ts';

// oxlint-disable-next-line typescript/explicit-function-return-type -- a builder's type is too long to write
const changing = (action: Action) =>
  operating(action).use(({ ctx, next }) =>
    ctx.system.$transaction(async (db) => {
      const result = await next({ ctx: { owner: { db, tenantId: null } } });
      if (!result.ok) throw result.error;
      return result;
    }),
  );

export const list = operating('view')
  .meta({ rest: 'GET /operator/locations', summary: "List the installation's locations" })
  .output(z.array(location))
  .query(({ ctx }) => locations.listLocations(ctx.runtime, null));

export const add = changing('add')
  .meta({ rest: 'POST /operator/locations', summary: 'Add a location that every tenant may scan from' })
  .input(locationName)
  .output(locationToken)
  .mutation(({ ctx, input }) => locations.addLocation(ctx.owner, ctx.runtime.settings, input.name));

export const rename = changing('update')
  .meta({ rest: 'PATCH /operator/locations/{id}', summary: "Rename one of the installation's locations" })
  .input(byId.extend(locationName.shape))
  .output(done)
  .mutation(({ ctx, input }) => locations.renameLocation(ctx.owner, input.id, input.name).then(() => OK));

export const replaceToken = changing('update')
  .meta({
    rest: 'POST /operator/locations/{id}/token',
    summary: "Replace the token of one of the installation's locations",
  })
  .input(byId)
  .output(locationToken)
  .mutation(({ ctx, input }) => locations.replaceToken(ctx.owner, ctx.runtime.settings, input.id));

export const revokeToken = changing('update')
  .meta({
    rest: 'DELETE /operator/locations/{id}/token',
    summary: "Revoke the token of one of the installation's locations",
  })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => locations.revokeToken(ctx.owner, input.id).then(() => OK));

export const remove = changing('delete')
  .meta({
    rest: 'DELETE /operator/locations/{id}',
    summary: "Remove one of the installation's locations that has no root assets",
  })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => locations.removeLocation(ctx.owner, input.id).then(() => OK));
