import { z } from 'zod';
import { calendarPeriod } from '../periods.ts';
import { email } from './accounts.ts';
import { countsByRating } from './assets.ts';
import { anyOf, epochSeconds, id, timestamp } from './common.ts';
import { gapCause } from './coverage.ts';
import { grade } from './grade.ts';
import { issueFilter, rating } from './issues.ts';
import { authorisation } from './operator.ts';
import { outcome } from './outcome.ts';

export const REPORT_TYPES = {
  all_vuln: 'All vulnerabilities',
  executive_summary: 'Executive summary',
  asset_inventory: 'Asset inventory',
  attestation: 'Scan attestation',
} as const;
export const reportType = z.enum(['all_vuln', 'executive_summary', 'asset_inventory', 'attestation']);
export type ReportType = z.output<typeof reportType>;

export const MAX_COMMENT = 2000;
const comment = z.string().trim().max(MAX_COMMENT);

/** For how many whole months, besides this one, the records of scans are kept. */
export const RECORD_MONTHS = 13;

/** The period of the types that need one, when none is chosen. */
export const USUAL_DAYS: Partial<Record<ReportType, number>> = { executive_summary: 30, attestation: 365 };

/** Kept as it was given, so its moments stay epoch seconds. With no `status`, a report is of the open issues.
 * `isAssetActive: true` narrows an inventory's assets, and hides no issue. */
const reportFilter = issueFilter
  .pick({
    nameExact: true,
    nameIncludes: true,
    nameStartsWith: true,
    severityGte: true,
    severityLte: true,
    epssScoreGte: true,
    epssScoreLte: true,
    epssPercentileGte: true,
    epssPercentileLte: true,
    rating: true,
    type: true,
    status: true,
    isKev: true,
    isAssetFalsePositive: true,
    isAssetActive: true,
  })
  .extend({
    assetId: anyOf(id),
    rootAssetId: anyOf(id),
    userGroupId: anyOf(id),
    exclude: z.object({ assetId: anyOf(id) }).optional(),
    lastSeenAtGte: epochSeconds.in.optional(),
    lastSeenAtLte: epochSeconds.in.optional(),
  });
export type ReportFilter = z.output<typeof reportFilter>;

const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0);

/** In a saved filter, a field that is empty is one for which nothing was chosen. */
const withoutEmpty = (filter: ReportFilter): ReportFilter =>
  Object.fromEntries(Object.entries(filter).filter(([, value]) => !isEmpty(value)));

/** A report can be mailed to anyone, so a script's unset variable must not widen it. A draft has no roots chosen. */
const givenFilter = reportFilter.superRefine((filter, context) => {
  for (const [name, value] of Object.entries(filter)) {
    if (name !== 'rootAssetId' && isEmpty(value))
      context.addIssue({ code: 'custom', path: [name], message: 'It cannot be empty. Leave it out to match any.' });
  }
});

const USUAL_FILTER = { isAssetActive: true, isAssetFalsePositive: false };

export const reportParams = z.object({
  filter: reportFilter.overwrite(withoutEmpty).default(USUAL_FILTER),
  periodDays: z
    .int()
    .min(1)
    .max(366)
    .nullable()
    .default(null)
    .describe('Adds what changed in the last so many days, against the period before.'),
  period: calendarPeriod
    .nullable()
    .default(null)
    .describe('In place of `periodDays`: last-month, last-quarter, 2026-03, 2026-Q1 or 2026-01-15/2026-06-30. In UTC.'),
  comment: comment.default('').describe("The analyst's, for the first page."),
});

export const reportRecipients = z.array(email).min(1, 'Give at least one recipient.').max(20);

export const reportSchedule = z.object({
  every: z
    .enum(['week', 'month', 'quarter'])
    .describe('On Mondays, or on the first of the month or the quarter, at 06:00 UTC.'),
  recipients: z.array(email).max(20).default([]),
  toContacts: z.boolean().default(false).describe("Also mails the customer's contacts, as they are at that time."),
  needsRelease: z.boolean().default(false).describe('Each run waits as a draft until an analyst releases it.'),
});
export type ReportSchedule = z.output<typeof reportSchedule>;

const fields = {
  name: z.string().trim().min(1, 'Report name is required.').max(150),
  params: reportParams
    .extend({ filter: givenFilter.default(USUAL_FILTER) })
    .refine(({ period, periodDays }) => period === null || periodDays === null, {
      path: ['period'],
      message: 'Give either period or periodDays.',
    }),
  schedule: reportSchedule
    .refine(({ recipients, toContacts }) => toContacts || recipients.length > 0, {
      path: ['recipients'],
      message: 'Give at least one recipient.',
    })
    .nullable(),
};

export const newReport = z.object({
  name: fields.name,
  type: reportType.default('all_vuln'),
  params: fields.params.prefault({}),
  schedule: fields.schedule.default(null),
});
export const reportChange = z.object(fields).partial().extend({ id });

export const runRef = z.object({ id, runID: id });
export const runRelease = runRef.extend({
  comment: comment.optional().describe("Takes the place of the report's own."),
});

const listedIssue = z.object({
  id,
  name: z.string(),
  asset: z.string(),
  hostnames: z.array(z.string()).default([]),
  rating,
  score: z.number(),
  isKev: z.boolean(),
  createdAt: z.string(),
});

const periodFigures = z.object({
  opened: z.int(),
  fixed: z.int().describe('Also those that have since come back.'),
  reopened: z.int().optional().describe('Fixed issues that came back. Runs of version 0.1.0 lack it.'),
  overdue: z.int().describe('Open and past their due date at the end of the period.'),
  daysToFix: z.number().nullable().describe('The median, among those fixed.'),
  due: z.int().optional().describe('Issues with a due date that were fixed, or that fell due and stayed open.'),
  fixedOnTime: z.int().optional().describe('Those among them that were fixed by their due date.'),
});
export type PeriodFigures = z.output<typeof periodFigures>;

export const reportOutput = z.object({
  all_vuln_list: z.object({ mostSevere: z.array(listedIssue), mostRecent: z.array(listedIssue) }),
  all_vuln_stats: z.object({
    total: z.int(),
    kev: z.int(),
    overdue: z.int(),
    notRechecked: z.int().describe('Open issues that the last scan could not check again.'),
    byRating: countsByRating,
    byGroup: z.array(z.object({ id: z.string(), name: z.string(), counts: countsByRating })),
    grade: grade.optional().describe("Of all the issues of the report's assets. Runs of version 0.1.0 lack it."),
    period: z
      .object({ days: z.int(), label: z.string().optional(), current: periodFigures, previous: periodFigures })
      .nullable(),
  }),
  all_vuln_stats_target: z
    .array(z.object({ asset: z.string(), hostnames: z.array(z.string()).default([]), counts: countsByRating }))
    .describe('The ten assets that are worst off.'),
});
export type ReportOutput = z.output<typeof reportOutput>;

export const report = z.object({
  id,
  name: z.string(),
  type: z.object({ id: reportType, name: z.string() }),
  params: reportParams,
  schedule: reportSchedule.extend({ recipients: z.array(z.string()) }).nullable(),
  status: z.object({ running: z.boolean(), completed: z.boolean(), errors: z.array(z.string()) }),
  scanned: timestamp.nullable().describe('When its latest file was generated.'),
  isFromTier: z.boolean().describe('The provider schedules it, and it cannot be changed here.'),
  updated: timestamp,
  nextRunAt: timestamp.nullable(),
  drafts: z.int().describe('Runs that wait to be released.'),
});
export type ReportView = z.input<typeof report>;

export const reportRun = z.object({
  id,
  createdAt: timestamp,
  endedAt: timestamp.nullable(),
  sentTo: z.array(z.string()).describe('Whom it is addressed to.'),
  mails: z.array(outcome.extend({ recipient: z.string() })).describe('What became of each mail. Kept for 30 days.'),
  problem: z.string().nullable(),
  isHeld: z.boolean().describe('It is a draft that waits to be released.'),
  releasedBy: z.string().nullable(),
});

export const draft = z.object({
  id,
  createdAt: timestamp,
  tenant: z.object({ id, name: z.string() }),
  report: z.object({ id, name: z.string() }),
});
export type Draft = z.input<typeof draft>;

export const scanRecord = z.object({
  id,
  root: z.string(),
  state: z.enum(['completed', 'failed', 'cancelled']),
  problem: z.string().nullable(),
  startedAt: timestamp.nullable(),
  endedAt: timestamp,
  isScheduled: z.boolean(),
  portCount: z.int().describe('How many TCP ports were tried on each address.'),
  hosts: z.int().nullable().describe('Null unless the scan completed, and for scans made by version 0.1.0.'),
  hostsChecked: z.int().nullable().describe('Those that were checked in full.'),
  locations: z.array(z.string()).describe('Those whose agents ran it. Empty if the server did.'),
  isInside: z.boolean().describe("It looked from inside one of the tenant's own networks."),
  sourceAddresses: z.array(z.string()).describe('The outgoing addresses. Empty if they are not on record.'),
  authorisation,
});
export type ScanRecordView = z.input<typeof scanRecord>;

export const hostRecord = z.object({
  host: z.string(),
  hostnames: z.array(z.string()),
  root: z.string(),
  openPorts: z.array(z.int()),
  cause: gapCause.nullable().describe('Why it was not checked in full.'),
  reason: z.string().nullable(),
  scans: z.int().describe('How many scans in a row, within the period, found it so.'),
  firstScanAt: timestamp,
  lastScanAt: timestamp,
});
export type HostRecordView = z.input<typeof hostRecord>;
