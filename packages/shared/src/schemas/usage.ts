import { z } from 'zod';
import { calendarMonth } from '../periods.ts';
import { id, orderBy, paging } from './common.ts';

export const USAGE_RULES =
  "A host is a name that resolves to an address, or one of the customer's own addresses, that is being scanned and was seen in the last 7 days. " +
  'Names that do not resolve, the addresses of CDNs and other third parties, ports, certificates, exclusions and false positives do not count. ' +
  'Hosts are counted every hour, and each day (UTC) keeps its highest count.';

export const usageQuery = paging.extend({
  month: calendarMonth.optional().describe('Such as 2026-03. By default this month, so far.'),
  orderBy: orderBy(['name', 'peak', 'average'], 'name'),
});
export type UsageQuery = z.output<typeof usageQuery>;

export const usage = z.object({
  month: z.string(),
  name: z
    .string()
    .describe("The customer's, as it was at the month's end. So are its tier and its id in other systems."),
  tier: z.string().nullable(),
  externalId: z.string().nullable(),
  peak: z.int().describe(`The most hosts on any day. ${USAGE_RULES}`),
  average: z.number().describe('Over the days that were counted.'),
  days: z.int().describe('How many days were counted.'),
  peakDay: z.iso.date(),
  names: z.int().describe('On that day, as are `addresses` and `roots`.'),
  addresses: z.int(),
  roots: z.int(),
  isFinal: z.boolean().describe('The month has ended, and its figures no longer change.'),
  id: id.describe("The tenant's."),
});
export type Usage = z.output<typeof usage>;
