import * as campaigns from '@foreshore/core/providers/campaigns';
import * as schemas from '@foreshore/shared/schemas/campaigns';
import { byId, done, id, OK, pageOf } from '@foreshore/shared/schemas/common';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { downloadOf } from '../http/download.ts';
import { signedIn } from '../procedures.ts';

export const list = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns', summary: 'Your campaigns, the open ones first' })
  .input(schemas.campaignQuery)
  .output(pageOf(schemas.campaign))
  .query(({ ctx, input }) => campaigns.listCampaigns(ctx.runtime, ctx.caller, input));

export const create = signedIn('add', 'Campaign')
  .meta({ rest: 'POST /campaigns', summary: 'Start a campaign for CVEs, a product or a template' })
  .input(schemas.newCampaign)
  .output(schemas.campaign)
  .mutation(({ ctx, input }) => campaigns.createCampaign(ctx.runtime, ctx.caller, input));

export const get = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns/{id}', summary: 'A campaign, with its progress' })
  .input(byId)
  .output(schemas.campaign)
  .query(({ ctx, input }) => campaigns.getCampaign(ctx.runtime, ctx.caller, input.id));

export const update = signedIn('update', 'Campaign')
  .meta({ rest: 'PUT /campaigns/{id}', summary: 'Change, start, close or reopen a campaign' })
  .input(schemas.campaignChange)
  .output(schemas.campaign)
  .mutation(({ ctx, input }) => campaigns.changeCampaign(ctx.runtime, ctx.caller, input));

export const remove = signedIn('delete', 'Campaign')
  .meta({ rest: 'DELETE /campaigns/{id}', summary: 'Remove a campaign that has told nobody anything' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => campaigns.removeCampaign(ctx.runtime, ctx.caller, input.id).then(() => OK));

export const customers = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns/{id}/customers', summary: "Each customer's verdict, the worst first" })
  .input(schemas.verdictQuery)
  .output(pageOf(schemas.campaignCustomer))
  .query(({ ctx, input }) => campaigns.listCustomers(ctx.runtime, ctx.caller, input));

export const assets = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns/{id}/assets', summary: "Each asset's verdict, with its evidence and its time" })
  .input(schemas.verdictQuery)
  .output(pageOf(schemas.campaignAsset))
  .query(({ ctx, input }) => campaigns.listAssets(ctx.runtime, ctx.caller, input));

export const check = signedIn('update', 'Campaign')
  .meta({ rest: 'POST /campaigns/{id}/check', summary: 'Probe again what bears on a campaign, ahead of other work' })
  .input(schemas.someCustomers)
  .output(bulkResult)
  .mutation(({ ctx, input }) => campaigns.checkAgain(ctx.runtime, ctx.caller, input));

export const preview = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns/{id}/preview', summary: 'The mail that one customer would get, and its recipients' })
  .input(schemas.oneCustomer)
  .output(schemas.advisoryPreview)
  .query(({ ctx, input }) => campaigns.previewAdvisory(ctx.runtime, ctx.caller, input));

export const send = signedIn('update', 'Campaign')
  .meta({ rest: 'POST /campaigns/{id}/advisories', summary: 'Mail each customer its own advisory or statement' })
  .input(schemas.mailing)
  .output(bulkResult)
  .mutation(({ ctx, input }) => campaigns.sendAdvisories(ctx.runtime, ctx.caller, input));

export const openTickets = signedIn('update', 'Campaign')
  .meta({ rest: 'POST /campaigns/{id}/tickets', summary: 'Open a ticket for each customer that is or may be affected' })
  .input(schemas.someCustomers)
  .output(bulkResult)
  .mutation(({ ctx, input }) => campaigns.openTickets(ctx.runtime, ctx.caller, input));

export const statement = signedIn('view', 'Campaign')
  .meta({
    rest: 'GET /campaigns/{id}/statement',
    summary: 'For a clear customer, a dated statement of what was checked',
  })
  .input(schemas.oneCustomer.extend({ messageID: id.optional().describe('The one that this message carried.') }))
  .output(downloadOf('application/pdf'))
  .query(async ({ ctx, input }) => {
    const { name, pdf } = await campaigns.statementPdf(ctx.runtime, ctx.caller, input);
    return { name, content: () => [pdf] };
  });

export const messages = signedIn('view', 'Campaign')
  .meta({ rest: 'GET /campaigns/{id}/messages', summary: 'Who was told what, and when' })
  .input(schemas.messageQuery)
  .output(pageOf(schemas.campaignMessage))
  .query(({ ctx, input }) => campaigns.listMessages(ctx.runtime, ctx.caller, input));
