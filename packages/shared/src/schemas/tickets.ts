import { z } from 'zod';
import { id, timestamp } from './common.ts';
import { issue, rating } from './issues.ts';
import { origin } from './notifications.ts';

const fieldName = z.string().max(100);

const trackerField = z.object({
  name: z.string(),
  label: z.string(),
  type: z.enum(['url', 'text', 'secret', 'email', 'choice']),
  hint: z.string().optional(),
  placeholder: z.string().optional(),
  isOptional: z.boolean().optional(),
  dependsOnCompany: z.boolean().optional().describe('Its choices differ from one company to the next.'),
});
export type TrackerField = z.output<typeof trackerField>;

export const trackerKind = z.object({
  id: z.string(),
  name: z.string(),
  login: z.array(trackerField),
  options: z.array(trackerField),
  company: z.object({
    option: z.string().describe('The option that a provider sets for each customer.'),
    isNeeded: z.boolean().describe('A customer without one gets no tickets.'),
  }),
});
export type TrackerKind = z.output<typeof trackerKind>;

export const choice = z.object({ id: z.string(), name: z.string() });
export type Choice = z.output<typeof choice>;

/** A choice's id or name, or free text. */
export const optionValue = z.string().trim().max(320);

export const trackerLogin = z.object({
  tracker: fieldName.describe('An id from `GET /trackers`.'),
  login: z.record(fieldName, z.string().max(2048)).default({}),
});
export type TrackerLogin = z.output<typeof trackerLogin>;

export const automaticTickets = z.object({
  minRating: rating.nullable().describe('Opens tickets for new issues of at least this rating. Null for none.'),
  kev: z.boolean().describe('Opens tickets for issues that are known to be exploited, whatever their rating.'),
  maxPerDay: z.int().min(1).max(100),
});
export type AutomaticTickets = z.output<typeof automaticTickets>;

export const fieldDefaults = z
  .record(fieldName, z.union([z.string().max(1000), z.number()]))
  .refine((fields) => Object.keys(fields).length <= 100, 'Give at most 100 fields.')
  .describe("Values for other fields of a new ticket, by their names in the tracker's API.");
export type FieldDefaults = z.output<typeof fieldDefaults>;

export const trackerChange = z
  .object({
    options: z.record(fieldName, optionValue).describe('A choice by its id or name. Empty text clears an option.'),
    automatic: automaticTickets,
    fieldDefaults,
  })
  .partial();
export type TrackerChange = z.output<typeof trackerChange>;

export const trackerSummary = z.object({
  name: z.string(),
  url: z.string().nullable(),
  isReady: z.boolean().describe('Whether tickets can be created.'),
});

export const trackerSettings = origin.extend({
  ...trackerSummary.shape,
  tracker: z.string(),
  login: z.record(z.string(), z.string()).describe('Without its secrets. Empty when it is inherited.'),
  options: z.record(z.string(), choice).describe("When it is inherited, only this tenant's own company."),
  automatic: automaticTickets,
  fieldDefaults,
});
export type TrackerSettings = z.output<typeof trackerSettings>;

export const customerCompany = z.object({
  tenantId: id,
  name: z.string(),
  company: choice.nullable(),
  hasOwnTracker: z.boolean().describe("It does not use the provider's."),
});
export type CustomerCompany = z.output<typeof customerCompany>;

export const companyMapping = z.object({
  customers: z
    .array(z.object({ tenantId: id, company: optionValue.describe('Its id or name. Empty text for none.') }))
    .min(1)
    .max(1000),
});
export type CompanyMapping = z.output<typeof companyMapping>;

export const ticket = z.object({ key: z.string(), url: z.string() });
export type TicketView = z.output<typeof ticket>;

export const filedTicket = ticket.extend({
  isNew: z.boolean().describe('False when no ticket was created, because this one is still open.'),
  added: z.int().describe('How many issues were linked to the ticket by this call.'),
});
export type FiledTicket = z.output<typeof filedTicket>;

export const mailedTicket = z.object({
  id,
  ticketKey: z.string(),
  state: z.enum(['creating', 'open', 'retesting', 'done']),
  createdAt: timestamp,
  issues: z.array(issue).describe('The 100 most severe.'),
  openIssues: z.int(),
});
