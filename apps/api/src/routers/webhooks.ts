import { addWebhook, changeWebhook, listWebhooks, removeWebhook, testWebhook } from '@foreshore/core/delivery/webhooks';
import { byId, done, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { webhook, webhookChange, webhookForm } from '@foreshore/shared/schemas/webhooks';
import { z } from 'zod';
import { permittedInSteps } from '../procedures.ts';

export const list = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /webhooks', summary: "List webhooks, the provider's too" })
  .input(paging)
  .output(pageOf(webhook))
  .query(async ({ ctx, input }) => slicePage(await listWebhooks(ctx), input));

export const add = permittedInSteps('add', 'Integration')
  .meta({
    rest: 'POST /webhooks',
    summary: 'Send a test event, and add a webhook or a SIEM. A signing secret is shown only now',
  })
  .input(webhookForm)
  .output(
    byId.extend({
      secret: z.string().nullable().describe('Null for a SIEM, whose messages are not signed.'),
      testProblem: z.string().nullable().describe('Null when the endpoint took the test event.'),
    }),
  )
  .mutation(({ ctx, input }) => addWebhook(ctx, input));

export const change = permittedInSteps('update', 'Integration')
  .meta({ rest: 'PATCH /webhooks/{id}', summary: 'Change a webhook, and turn it on again' })
  .input(webhookChange.extend(byId.shape))
  .output(done)
  .mutation(({ ctx, input: { id, ...given } }) => changeWebhook(ctx, id, given).then(() => OK));

export const remove = permittedInSteps('delete', 'Integration')
  .meta({ rest: 'DELETE /webhooks/{id}', summary: 'Remove a webhook' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => removeWebhook(ctx, input.id).then(() => OK));

export const test = permittedInSteps('update', 'Integration')
  .meta({ rest: 'POST /webhooks/{id}/test', summary: 'Send a test event' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => testWebhook(ctx, input.id).then(() => OK));
