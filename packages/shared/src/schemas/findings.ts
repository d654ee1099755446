import { z } from 'zod';
import { megabytes } from '../bytes.ts';
import { anyOf, epochSeconds, id, person, searchText, timestamp } from './common.ts';
import { fileEncoding } from './imports.ts';
import { OWN_SOURCE, QUERY_SOURCE, rating } from './issues.ts';

export const MAX_FINDINGS_BYTES = megabytes(500);
export const MAX_FINDINGS = 250_000;
export const MAX_IMPORT_HOSTS = 70_000;
/** For each status. */
export const MAX_LISTED_FINDINGS = 1000;
export const MAX_SOURCE_LENGTH = 60;
export const MAX_FINDING_TEXT = 4000;

export const FINDING_FORMATS = { nmap: 'nmap XML', nuclei: 'nuclei JSON', nessus: 'Nessus', sarif: 'SARIF' } as const;
const findingFormat = z.enum(['nmap', 'nuclei', 'nessus', 'sarif']);
export type FindingFormat = z.output<typeof findingFormat>;

export const FINDINGS_UPLOAD = {
  maxBytes: MAX_FINDINGS_BYTES,
  types: ['application/xml', 'application/x-ndjson', 'application/json', 'application/sarif+json'],
  isStreamed: true,
};

export const sourceName = z
  .string()
  .trim()
  .toLowerCase()
  .min(1)
  .max(MAX_SOURCE_LENGTH)
  .regex(/^[^,]*$/, 'A source has no comma in its name.')
  .refine((name) => name !== OWN_SOURCE, `"${OWN_SOURCE}" stands for Foreshore's own scans. Choose another name.`)
  .refine((name) => name !== QUERY_SOURCE, `"${QUERY_SOURCE}" stands for saved queries. Choose another name.`);

export const findingImportOptions = z.object({
  dryRun: z.boolean().default(false).describe('Says what would happen, and changes nothing.'),
  source: sourceName
    .optional()
    .describe("Only a later import of the same source closes a finding. By default the scanner's name."),
  name: searchText.optional().describe("The file's name, for the history."),
  includeInfo: z.boolean().default(false).describe('Also loads results that are only informational.'),
  targets: anyOf(searchText).describe(
    'For nuclei and SARIF: hosts that were scanned, even if the file has no result for them.',
  ),
  asset: searchText
    .optional()
    .describe('For SARIF: the host of the results that name none, such as those on source code.'),
  scannedAt: epochSeconds.optional().describe('For a file that does not say when it was made, in epoch seconds.'),
  encoding: fileEncoding,
});
export type FindingImportOptions = z.output<typeof findingImportOptions>;

export const FINDING_STATUSES = [
  'new',
  'merged',
  'reopened',
  'closed',
  'existing',
  'duplicate',
  'outdated',
  'refused',
] as const;
const findingStatus = z.enum(FINDING_STATUSES);
export type FindingStatus = z.output<typeof findingStatus>;

const findingRow = z.object({
  status: findingStatus,
  name: z.string(),
  cveId: z.string().nullable(),
  rating,
  target: z.string().describe('Where the source found it.'),
  reason: z.string().nullable().describe('Why it was left out.'),
  issueId: id.nullable().describe('Null for what was left out, and in a preview for what is new.'),
});
export type FindingRow = z.output<typeof findingRow>;

export const findingCounts = z.record(findingStatus, z.int());
export type FindingCounts = z.output<typeof findingCounts>;

export const findingImportResult = z.object({
  dryRun: z.boolean(),
  source: z.string(),
  format: findingFormat,
  scannedAt: timestamp,
  counts: findingCounts.describe('A finding with several CVEs counts once for each.'),
  assetsAdded: z.int().describe('Names, addresses and open ports within the verified roots that were not known.'),
  notes: z.array(z.string()).describe('How the file was read.'),
  leftOut: z
    .array(z.object({ target: z.string(), reason: z.string(), findings: z.int() }))
    .describe("Every host or port that lies outside the tenant's scope."),
  rows: z.array(findingRow).describe(`The first ${MAX_LISTED_FINDINGS} of each status.`),
});
export type FindingImportResult = z.input<typeof findingImportResult>;

export const findingImport = z.object({
  id,
  source: z.string(),
  format: z.string(),
  fileName: z.string().nullable(),
  counts: findingCounts.nullable().describe('Null while it is being loaded, or if that was cut short.'),
  scannedAt: timestamp,
  createdBy: person.nullable(),
  createdAt: timestamp,
});
export type FindingImportView = z.input<typeof findingImport>;

export const findingSource = z.object({ source: z.string(), issuesCount: z.int().describe('That it still reports.') });
export type FindingSource = z.output<typeof findingSource>;

const paragraphs = z.string().trim().max(MAX_FINDING_TEXT).default('');

export const typedFinding = z.object({
  name: z.string().trim().min(1, 'Give it a title.').max(200),
  target: z
    .string()
    .trim()
    .min(1, 'Say where it was found.')
    .max(500)
    .describe('A host, a host with its port, or a URL.'),
  rating,
  score: z.number().min(0).max(10).nullable().default(null).describe('A CVSS score within the rating.'),
  cveId: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^CVE-\d{4}-\d{4,9}$/, 'Write it as CVE-2021-44228.')
    .nullable()
    .default(null),
  description: paragraphs,
  solution: paragraphs,
  evidence: paragraphs,
  source: sourceName.default('pentest'),
  isFixed: z.boolean().default(false).describe('Closes it.'),
});
export type TypedFinding = z.output<typeof typedFinding>;

export const typedFindingView = typedFinding.extend({ id, issueId: id });
export type TypedFindingView = z.output<typeof typedFindingView>;
