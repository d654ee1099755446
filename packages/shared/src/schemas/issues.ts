import { z } from 'zod';
import { RATINGS } from '../severity.ts';
import { assetRef, assetType, hostnames, tag } from './assets.ts';
import { comment, MAX_COMMENT_LENGTH, newComment } from './comments.ts';
import { anyOf, epochSeconds, id, orderBy, paging, person, queryText, searchText, timestamp } from './common.ts';
import { locationRef } from './locations.ts';
import { ruleReason } from './rules.ts';
import { selectionOf } from './selection.ts';

export const ISSUE_STATUSES = {
  open: 'Open',
  fixed: 'Fixed',
  accepted: 'Accepted risk',
  fp: 'False positive',
  withdrawn: 'Withdrawn',
} as const;
export const ISSUE_TYPES = ['cve', 'dast', 'other'] as const;
export const CONFIDENCES = ['confirmed', 'version', 'possible'] as const;

/** The `source` of what Foreshore found itself. */
export const OWN_SOURCE = 'scanner';
/** The source of the issues that saved queries raise. */
export const QUERY_SOURCE = 'saved-query';

export const CHECK_GROUPS = {
  'vulnerable-software': 'Vulnerable software',
  'web-app': 'Web app vulnerabilities',
  'attack-surface': 'Attack surface reduction',
  'information-leakage': 'Information leakage',
  encryption: 'Encryption weaknesses',
  misconfiguration: 'Misconfigurations',
} as const;
export type CheckGroup = keyof typeof CHECK_GROUPS;

/** The statuses that a person can choose. */
export const decision = z.enum(['open', 'fixed', 'accepted', 'fp']);
export type Decision = z.output<typeof decision>;
export const issueStatus = z.enum([...decision.options, 'withdrawn']);
export const rating = z.enum(RATINGS);

export const capturedRequest = z.object({
  requestMethod: z.string(),
  requestURL: z.string(),
  requestTimestamp: z.iso.datetime(),
  roundTripTime: z.number().describe('Milliseconds.'),
  requestHeaders: z.record(z.string(), z.string()),
  responseStatus: z.int(),
  responseHeaders: z.record(z.string(), z.string()),
  requestBody: z.string(),
  responseBody: z.string(),
  cookieParams: z.array(z.string()),
});
export type CapturedRequest = z.output<typeof capturedRequest>;

const kevEntry = z.object({
  vulnerability: z.string(),
  added: z.string(),
  action: z.object({ due: z.string(), name: z.string() }),
});

export const affectedSoftware = z.object({
  name: z.string(),
  version: z.string(),
  fixedIn: z.string().nullable(),
  isStated: z.boolean().optional().describe("The version is a person's statement, which no scan has confirmed."),
});
export type AffectedSoftware = z.output<typeof affectedSoftware>;

const reference = z.object({ id: z.string(), url: z.string() });

export const assignee = person.extend({ isStaff: z.boolean().describe("One of the provider's people.") });

/** What all the issues of one check or CVE share. */
const definition = z.object({
  name: z.string(),
  alertId: z.string().describe("The check's id, or the CVE's."),
  type: z.enum(ISSUE_TYPES),
  group: z.string(),
  severity: z.object({ rating, score: z.number(), version: z.string().nullable() }),
  kev: z.boolean(),
  epss: z.object({ score: z.number(), percentile: z.number() }).nullable(),
  cve: reference.nullable(),
  cwes: z.array(reference),
  euvd: reference.nullable(),
});
export type DefinitionView = z.input<typeof definition>;

export const issue = z.object({
  id,
  ...definition.shape,
  status: z.object({ id: issueStatus, name: z.string() }),
  confidence: z.enum(CONFIDENCES),
  source: z.string().describe('`scanner`, or the name of an import. It is the first of `sources`.'),
  sources: z.array(z.string()).describe('All that have reported it, those that still do first.'),
  software: affectedSoftware.nullable(),
  targets: z.array(z.string()),
  asset: assetRef.extend({ tags: z.array(tag), rootAsset: assetRef.nullable(), location: locationRef.nullable() }),
  hostnames,
  isNew: z.boolean().describe('It was last seen on the day (UTC) that it was found.'),
  isPossiblyFixed: z.boolean().describe('It has not been seen for 7 days.'),
  isUnreachable: z.boolean().describe('The last attempt to check it again did not get through, or could not tell.'),
  isOverdue: z.boolean(),
  dueAt: timestamp.nullable(),
  assignee: person.nullable(),
  note: z.string().nullable().describe('The latest comment that you can read.'),
  acceptedUntil: timestamp.nullable(),
  requestedStatus: z
    .enum(['accepted', 'fp', 'fixed'])
    .nullable()
    .describe("A status that waits for the provider's approval."),
  jiraIssueUrl: z.string().nullable().describe('Its ticket, in whichever tracker.'),
  ticketKey: z.string().nullable(),
  createdAt: timestamp,
  lastSeenAt: timestamp,
  closedAt: timestamp.nullable(),
});
export type IssueView = z.input<typeof issue>;

export const retest = z.object({
  requestedAt: timestamp,
  state: z.enum(['running', 'present', 'gone', 'unknown']),
  reason: z.string().nullable(),
});
export type Retest = z.input<typeof retest>;

const sighting = z.object({
  place: z.string().describe('The address and port, or the asset, where it was looked for.'),
  probe: z.string().describe('What looks for it there.'),
  state: z.enum(['present', 'unknown', 'absent', 'withdrawn']),
  reason: z.string().nullable().describe('Why it is not present, or could not be checked.'),
  checkedAt: timestamp,
  source: z.string(),
  evidence: z.string().nullable().describe("Of an import. The scanner's is on the issue."),
  findingId: id.nullable().describe('Of a finding that was typed in.'),
});
export type SightingView = z.input<typeof sighting>;

export const issueDetail = issue.extend({
  kev: kevEntry.nullable(),
  description: z.string(),
  solution: z.string(),
  references: z.array(z.string()),
  evidence: z.string(),
  requests: z.array(capturedRequest),
  closedReason: z.string().nullable(),
  sightings: z.array(sighting).describe('Each place where it has been seen.'),
  notes: z.array(comment).describe('The last 200 comments, oldest first.'),
  baseScore: z.number().describe('The score before any standing rule.'),
  rules: z.array(z.object({ id, action: z.string(), reason: ruleReason })).describe('The standing rules that apply.'),
  retest: retest.nullable().describe('The retest of the last hour.'),
});
export type IssueDetail = z.input<typeof issueDetail>;

export const uniqueIssue = z.object({
  id: z.string().describe('The same as `alertId`.'),
  ...definition.shape,
  issuesCount: z.int(),
  assetsCount: z.int(),
  lastSeenAt: timestamp,
});
export type UniqueIssue = z.input<typeof uniqueIssue>;

const score = z.number().min(0).max(10).optional();
const probability = z.number().min(0).max(1).optional();
const flag = z.boolean().optional();

export const issueFilter = z.object({
  query: queryText.optional(),
  assetID: anyOf(id),
  assetType: anyOf(assetType),
  assetValueIncludes: searchText.optional(),
  rootAssetID: anyOf(id),
  techID: anyOf(id),
  userGroupID: anyOf(id),
  tags: anyOf(searchText).describe('Of the asset.'),
  exclude: z.strictObject({ assetID: anyOf(id) }).optional(),
  alertId: anyOf(searchText).describe('A CVE also finds the issues that list it as possible.'),
  actionID: searchText.optional().describe('The id of an action of the fix-first list.'),
  nameExact: searchText.optional(),
  nameIncludes: searchText.optional().describe('Part of the name or of the `alertId`.'),
  nameStartsWith: searchText.optional(),
  type: anyOf(z.enum(ISSUE_TYPES)),
  group: anyOf(z.literal(Object.keys(CHECK_GROUPS))),
  rating: anyOf(rating),
  status: anyOf(issueStatus),
  confidence: anyOf(z.enum(CONFIDENCES)),
  source: anyOf(searchText).describe('`scanner`, or the name of an import.'),
  assigneeID: anyOf(id),
  ruleID: anyOf(id),
  severityGte: score,
  severityLte: score,
  epssScoreGte: probability,
  epssScoreLte: probability,
  epssPercentileGte: probability,
  epssPercentileLte: probability,
  isKev: flag,
  isNew: flag,
  isPossiblyFixed: flag,
  isUnreachable: flag,
  isOverdue: flag,
  isAssigned: flag,
  isAssetActive: flag,
  isAssetFalsePositive: flag,
  lastSeenAtGte: epochSeconds.optional(),
  lastSeenAtLte: epochSeconds.optional(),
  createdAtGte: epochSeconds.optional(),
  createdAtLte: epochSeconds.optional(),
  closedAtGte: epochSeconds.optional(),
  closedAtLte: epochSeconds.optional(),
  dueAtGte: epochSeconds.optional(),
  dueAtLte: epochSeconds.optional(),
});
export type IssueFilter = z.output<typeof issueFilter>;

export const issueQuery = issueFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['lastSeenAt', 'createdAt', 'severity', 'epss', 'name', 'asset', 'dueAt', 'status'], '-lastSeenAt'),
});
export type IssueQuery = z.output<typeof issueQuery>;

export const uniqueIssueQuery = issueFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['severity', 'epss', 'name', 'assetsCount', 'issuesCount', 'lastSeenAt'], '-severity'),
});
export type UniqueIssueQuery = z.output<typeof uniqueIssueQuery>;

export const issueSelection = selectionOf(issueFilter);
export type IssueSelection = z.output<typeof issueSelection>;

export const issueChange = z.object({
  status: decision.optional(),
  acceptedUntil: epochSeconds
    .nullable()
    .optional()
    .describe(
      'With the status `accepted`: when that ends, in epoch seconds, or null for never. By default an earlier date stays.',
    ),
  note: z
    .string()
    .trim()
    .max(MAX_COMMENT_LENGTH)
    .optional()
    .describe('It is added to the comments. An empty note removes them all.'),
  isShared: newComment.shape.isShared,
  assigneeId: id.nullable().optional().describe('A member of the tenant, or null for nobody.'),
});
export type IssueChange = z.output<typeof issueChange>;

export const issueEvent = z.object({
  id: z.string(),
  action: z.string(),
  actor: person.nullable().describe('Null when the system did it.'),
  text: z.string(),
  note: z.string().nullable(),
  isNoteInternal: z.boolean(),
  createdAt: timestamp,
});
export type IssueEvent = z.input<typeof issueEvent>;
