import { z } from 'zod';
import { ROLES } from '../abilities.ts';
import { email } from './accounts.ts';
import { assetRef } from './assets.ts';
import { anyOf, id, orderBy, paging, searchText, timestamp } from './common.ts';
import { hostCoverage } from './coverage.ts';
import { day, tierRef } from './customers.ts';
import { grade } from './grade.ts';
import { decision, issue, issueChange, issueFilter } from './issues.ts';
import { selectionOf } from './selection.ts';

export const TREND_DAYS = 30;

export const tenantRef = z.object({ id, name: z.string() });
export type TenantRef = z.output<typeof tenantRef>;

const customers = { tenantID: anyOf(id).describe('Among your own tenants. By default, all of them.') };

export const staffForm = z.object({
  email,
  role: z.enum(ROLES),
  hasAllCustomers: z.boolean().default(false).describe('Every approved tenant, later ones too.'),
  tenantIds: z.array(id).max(10_000).default([]),
  mustUseTwoFactor: z.boolean().default(false),
});
export type StaffForm = z.output<typeof staffForm>;

export const staffMember = z.object({
  id,
  email: z.string(),
  role: z.enum(ROLES),
  hasAllCustomers: z.boolean(),
  tenants: z.array(tenantRef),
  mustUseTwoFactor: z.boolean(),
  usesTwoFactor: z.boolean(),
  isInvited: z.boolean().describe('They have not accepted the invitation yet, and have no access until they do.'),
  lastLoginAt: timestamp.nullable(),
});
export type StaffMember = z.input<typeof staffMember>;

export const customerQuery = paging.extend({
  nameIncludes: searchText.optional(),
  tierID: anyOf(id),
  externalId: searchText.optional(),
  orderBy: orderBy(['name', 'grade', 'critical', 'high', 'kev', 'overdue', 'open', 'coverage'], '-critical'),
});

export const customer = tenantRef.extend({
  tier: tierRef.nullable(),
  externalId: z.string().nullable(),
  endDate: day.nullable().describe("The contract's last day."),
  grade: grade.shape.grade,
  gradeSummary: grade.shape.summary,
  open: z.int().describe('Open issues. The four counts after it are among those.'),
  critical: z.int(),
  high: z.int(),
  kev: z.int(),
  overdue: z.int(),
  trend: z
    .array(z.int())
    .describe(`Open issues on each recorded day of the last ${TREND_DAYS}, oldest first, ending now.`),
  coverage: z.number().nullable().describe('The share of its hosts that were checked in full.'),
  hosts: hostCoverage.omit({ gaps: true }),
  roots: z.int(),
  rootsNotScanned: z.int().describe('Roots that are not verified, or are turned off.'),
  lastScanAt: timestamp.nullable(),
});
export type Customer = z.input<typeof customer>;

const queueFilter = issueFilter
  .pick({
    nameIncludes: true,
    alertId: true,
    rating: true,
    status: true,
    confidence: true,
    isKev: true,
    isOverdue: true,
    isAssigned: true,
    assigneeID: true,
    createdAtGte: true,
  })
  .extend(customers);

export const queueQuery = queueFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['severity', 'epss', 'createdAt', 'dueAt'], '-severity'),
});

export const queuedIssue = issue.extend({ tenant: tenantRef });

export const queueChange = issueChange
  .pick({ note: true, isShared: true, acceptedUntil: true })
  .extend({ ...selectionOf(queueFilter).shape, status: decision });

export const VERDICTS = { affected: 'Affected', versionUnknown: 'Version unknown', notChecked: 'Not checked' } as const;
export const verdict = z.enum(['affected', 'versionUnknown', 'notChecked']);

const version = z
  .string()
  .trim()
  .regex(/^\d[\w.+~:-]{0,63}$/, 'Enter a version such as 2.4.49.')
  .optional();

/** Give one of `query`, `cve`, `port` and `product`. */
export const exposureQuestion = z.object({
  query: searchText
    .min(1)
    .optional()
    .describe('CVEs, ports, a service, or a product with its versions, as people write them.'),
  cve: searchText.regex(/\d{4}/, 'Enter an id such as CVE-2024-12345.').optional(),
  port: z.int().min(1).max(65_535).optional(),
  product: searchText.min(2).optional().describe('Its name, a part of that, or another name for it.'),
  versionFrom: version.describe('For a product: the first affected version.'),
  versionBelow: version.describe('For a product: the first fixed version.'),
  ...customers,
});
export type ExposureQuestion = z.output<typeof exposureQuestion>;

export const exposureQuery = exposureQuestion.extend({ ...paging.shape, verdict: verdict.optional() });

export const exposure = z.object({ verdict, tenant: tenantRef, asset: assetRef.nullable(), detail: z.string() });
export type Exposure = z.output<typeof exposure>;

export const exposureTotals = z.object({
  understoodAs: z.string().describe('What was searched for.'),
  customers: z.int(),
  clearCustomers: z.int().describe('Those with no row of any kind.'),
  clearWithFailedSources: z
    .int()
    .describe('Those among them for whom a data source failed, so that names may be missing.'),
  byVerdict: z.record(verdict, z.object({ rows: z.int(), customers: z.int() })),
});
