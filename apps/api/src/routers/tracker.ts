import { removeOwn } from '@foreshore/core/delivery/integrations';
import * as tickets from '@foreshore/core/delivery/tickets';
import { countChanged, done, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import {
  choice,
  companyMapping,
  customerCompany,
  optionValue,
  ticket,
  trackerChange,
  trackerKind,
  trackerLogin,
  trackerSettings,
  trackerSummary,
} from '@foreshore/shared/schemas/tickets';
import { z } from 'zod';
import { permittedInSteps } from '../procedures.ts';

export const kinds = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /trackers', summary: 'The ticket systems that can be connected, with the fields of each' })
  .input(paging)
  .output(pageOf(trackerKind))
  .query(({ input }) => slicePage(tickets.listTrackers(), input));

export const get = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /tracker', summary: 'The connection to a tracker, or null' })
  .output(trackerSettings.nullable())
  .query(({ ctx }) => tickets.getTracker(ctx));

export const summary = permittedInSteps('view', 'Issue')
  .meta({ rest: 'GET /tracker/summary', summary: 'Which tracker is connected, and whether tickets can be created' })
  .output(trackerSummary.nullable())
  .query(({ ctx }) => tickets.getTracker(ctx));

export const connect = permittedInSteps('add', 'Integration')
  .meta({ rest: 'POST /tracker', summary: 'Try a login at a tracker, and save it in place of any other' })
  .input(trackerLogin)
  .output(trackerSettings.nullable())
  .mutation(({ ctx, input }) => tickets.connectTracker(ctx, input).then(() => tickets.getTracker(ctx)));

export const change = permittedInSteps('update', 'Integration')
  .meta({
    rest: 'PATCH /tracker',
    summary: 'Choose where tickets go, and which open by themselves. A new place must take a test ticket',
  })
  .input(trackerChange)
  .output(z.object({ testTicket: ticket.nullable().describe('Null when the change needed none.') }))
  .mutation(async ({ ctx, input }) => ({ testTicket: await tickets.changeTracker(ctx, input) }));

export const remove = permittedInSteps('delete', 'Integration')
  .meta({ rest: 'DELETE /tracker', summary: 'Forget the connection to the tracker' })
  .output(done)
  .mutation(({ ctx }) => removeOwn(ctx, 'tracker').then(() => OK));

export const choices = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /tracker/choices', summary: 'All that the login can choose for an option' })
  .input(
    z.object({
      option: z.string().max(100),
      company: optionValue.optional().describe('Its id, for an option that depends on one.'),
    }),
  )
  .output(z.object({ choices: z.array(choice) }))
  .query(async ({ ctx, input }) => ({ choices: await tickets.trackerChoices(ctx, input.option, input.company) }));

export const test = permittedInSteps('update', 'Integration')
  .meta({ rest: 'POST /tracker/test-ticket', summary: 'File a test ticket' })
  .output(ticket)
  .mutation(({ ctx }) => tickets.postTestTicket(ctx));

export const customers = permittedInSteps('view', 'Instance')
  .meta({ rest: 'GET /tracker/customers', summary: "Every customer, with its company in this tenant's tracker" })
  .output(z.object({ customers: z.array(customerCompany) }))
  .query(async ({ ctx }) => ({ customers: await tickets.listCustomerCompanies(ctx) }));

export const mapCustomers = permittedInSteps('update', 'Instance')
  .meta({ rest: 'PUT /tracker/customers', summary: "Map customers to companies in this tenant's tracker" })
  .input(companyMapping)
  .output(countChanged)
  .mutation(async ({ ctx, input }) => ({ changed: await tickets.mapCustomers(ctx, input) }));
