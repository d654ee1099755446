import { z } from 'zod';
import { email } from './accounts.ts';
import { id, ids, paging, searchText, timestamp } from './common.ts';
import { outcome } from './outcome.ts';

export const MAX_CONTACTS = 50;
export const MAX_CUSTOMERS_PER_IMPORT = 1000;
export const MAX_PURGE_DAYS = 730;
export const PURGE_DAYS = 90;

/** Staff are warned when this many days of a contract are left. */
export const WARNING_DAYS = [30, 7] as const;

const contact = z.object({ email, name: z.string().trim().max(200).optional() });
export type Contact = z.output<typeof contact>;

export const contacts = z.array(contact).max(MAX_CONTACTS, `A customer can have ${MAX_CONTACTS} contacts.`);

export const customerName = z.string().trim().min(1, 'Enter a name.').max(200);

export const REPORT_FREQUENCIES = { week: 'Weekly', month: 'Monthly', quarter: 'Quarterly', never: 'Never' } as const;
export const reportFrequency = z.enum(['week', 'month', 'quarter', 'never']);

export const day = z.iso.date('Give a date such as 2027-12-31.');
const line = z.string().trim().max(200).nullable();

const recordFields = z.object({
  contacts,
  tierId: id.nullable(),
  externalId: line.describe('Its id in your other systems. No two customers share one.'),
  authorisedBy: line.describe('Who, at the customer, authorised scanning.'),
  contractReference: line,
  endDate: day
    .refine((date) => date >= '2000', 'Give a date from the year 2000 on.')
    .nullable()
    .describe("The contract's last day. Scanning stops when it ends, in UTC."),
  reportEvery: reportFrequency
    .nullable()
    .describe('How often its contacts get the executive summary. Null leaves that to its tier.'),
});
export type RecordChange = Partial<z.output<typeof recordFields>>;

export const newCustomer = recordFields
  .partial()
  .extend({ name: customerName, roots: z.array(z.string().max(2048)).max(1000).default([]) });

export const customerChange = recordFields.extend({ name: customerName }).partial().extend({ id });

export const tierMove = z.object({ ids, tierId: id.nullable() });

export const tierRef = z.object({ id, name: z.string() });

export const customerRecord = recordFields.omit({ tierId: true }).extend({
  id,
  name: z.string(),
  tier: tierRef.nullable(),
  contacts: z.array(contact.extend({ email: z.string() })),
  contractEndedAt: timestamp.nullable().describe('Since when it has not been scanned.'),
});
export type CustomerRecordView = z.input<typeof customerRecord>;

export const customerImport = z.object({
  dryRun: z.boolean(),
  customersAdded: z.int(),
  customersUpdated: z.int().describe('Those that you had already, and whose record or schedule changes.'),
  rootsAdded: z.int().describe('One that lies within a verified root is added as an asset of that root.'),
  rootsApproved: z.int(),
  columns: z.array(z.object({ name: z.string(), readAs: z.string() })),
  unusedColumns: z.array(z.string()).describe('Nothing in these is stored.'),
  rows: z.array(
    z.object({
      line: z.int(),
      customer: z.string(),
      root: z.string().nullable(),
      tier: z.string().optional(),
      contacts: z.array(z.string()).optional(),
      externalId: z.string().optional(),
      authorisedBy: z.string().optional(),
      contractReference: z.string().optional(),
      endDate: day.optional(),
      reportEvery: reportFrequency.optional(),
      rescanDays: z.int().optional(),
      problem: z.string().nullable().describe('Why it was left out.'),
    }),
  ),
});
export type CustomerImport = z.output<typeof customerImport>;

export const archiving = z.object({
  id,
  purgeAfterDays: z.int().min(1).max(MAX_PURGE_DAYS).default(PURGE_DAYS),
  recipients: z
    .array(email)
    .max(MAX_CONTACTS)
    .optional()
    .describe('Who is mailed the link to the export. By default its contacts, or else its master accounts.'),
});

export const handover = z.object({
  purgeAt: timestamp,
  exportUrl: z.string().describe('It needs no login, works until the purge, and is shown only now.'),
  mails: z.array(outcome.extend({ recipient: z.string() })),
});
export type Handover = z.input<typeof handover>;

export const archivedCustomer = z.object({
  id,
  name: z.string(),
  externalId: z.string().nullable(),
  archivedAt: timestamp.nullable(),
  purgeAt: timestamp.nullable(),
  exportedAt: timestamp.nullable().describe('When the export was last fetched whole through its link.'),
});
export type ArchivedCustomer = z.input<typeof archivedCustomer>;

export const authorityQuery = paging.extend({
  tenantID: id.optional(),
  valueIncludes: searchText
    .optional()
    .describe("Part of the root, the tenant's name or id, the person or the contract."),
});

export const scanAuthority = z.object({
  id,
  tenant: z.object({ id, name: z.string(), externalId: z.string().nullable(), isDeleted: z.boolean() }),
  rootValue: z.string(),
  method: z.string().nullable(),
  approvedBy: z.string().nullable(),
  authorisedBy: z.string().nullable(),
  contractReference: z.string().nullable(),
  startedAt: timestamp,
  endedAt: timestamp.nullable(),
  endReason: z.string().nullable(),
  scanCount: z.int(),
  firstScanAt: timestamp.nullable(),
  lastScanAt: timestamp.nullable(),
});
export type ScanAuthorityView = z.input<typeof scanAuthority>;
