import * as locations from '@foreshore/core/locations';
import { lockInventory } from '@foreshore/db';
import { byId, done, OK } from '@foreshore/shared/schemas/common';
import { location, locationName, locationToken, scanAddresses } from '@foreshore/shared/schemas/locations';
import { z } from 'zod';
import { permitted, permittedInSteps } from '../procedures.ts';

export const list = permittedInSteps('view', 'Location')
  .meta({ rest: 'GET /locations', summary: "List the tenant's locations and the installation's" })
  .output(z.array(location))
  .query(({ ctx }) => locations.listLocations(ctx.runtime, ctx.tenantId));

export const addresses = permittedInSteps('view', 'Location')
  .meta({ rest: 'GET /scan-addresses', summary: 'The addresses that scans come from, for firewalls to allow' })
  .output(scanAddresses)
  .query(({ ctx }) => locations.listScanAddresses(ctx.runtime, ctx.tenantId));

export const add = permitted('add', 'Location')
  .meta({ rest: 'POST /locations', summary: "Add a location of the tenant's own" })
  .input(locationName)
  .output(locationToken)
  .mutation(({ ctx, input }) => locations.addLocation(ctx, ctx.runtime.settings, input.name));

export const rename = permitted('update', 'Location')
  .meta({ rest: 'PATCH /locations/{id}', summary: 'Rename a location' })
  .input(byId.extend(locationName.shape))
  .output(done)
  .mutation(({ ctx, input }) => locations.renameLocation(ctx, input.id, input.name).then(() => OK));

export const replaceToken = permitted('update', 'Location')
  .meta({ rest: 'POST /locations/{id}/token', summary: "Replace a location's token" })
  .input(byId)
  .output(locationToken)
  .mutation(({ ctx, input }) => locations.replaceToken(ctx, ctx.runtime.settings, input.id));

export const revokeToken = permitted('update', 'Location')
  .meta({ rest: 'DELETE /locations/{id}/token', summary: "Revoke a location's token" })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => locations.revokeToken(ctx, input.id).then(() => OK));

export const remove = permitted('delete', 'Location')
  .meta({ rest: 'DELETE /locations/{id}', summary: 'Remove a location that has no root assets' })
  .input(byId)
  .output(done)
  .mutation(async ({ ctx, input }) => {
    await lockInventory(ctx.db);
    await locations.removeLocation(ctx, input.id);
    return OK;
  });
