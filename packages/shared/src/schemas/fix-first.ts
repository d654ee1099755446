import { z } from 'zod';
import { assetRef, countsByRating, hostnames } from './assets.ts';
import { id, paging, searchText, timestamp } from './common.ts';
import { CONFIDENCES, issueFilter, rating } from './issues.ts';
import { writeFilter } from './selection.ts';

export const fixQuery = issueFilter.omit({ status: true }).extend(paging.shape);
export type FixQuery = z.output<typeof fixQuery>;

/** One action, with the filter of the list in which it was seen. */
export const actionSelection = z.object({
  actionID: searchText.min(1),
  filter: writeFilter(issueFilter.omit({ status: true, actionID: true }))
    .optional()
    .describe("Takes only those of the action's open issues that match."),
});
export type ActionSelection = z.output<typeof actionSelection>;

export const fixAction = z.object({
  id: z.string().describe('List its issues with `actionID` and `status=open`.'),
  rank: z.int(),
  priority: z.int().describe('From 0 to 100.'),
  kind: z.enum(['upgrade', 'fix']),
  title: z.string(),
  effect: z.string().describe('What doing it achieves.'),
  reasons: z.array(z.string()).describe('Why it ranks where it does.'),
  solution: z.string(),
  severity: z.object({ rating, score: z.number() }).describe('Of its most severe issue.'),
  confidence: z.enum(CONFIDENCES).describe('Of the issue that sets its priority.'),
  epss: z.number().nullable().describe('The highest among its issues.'),
  issuesCount: z.int(),
  kevCount: z.int(),
  overdueCount: z.int(),
  counts: countsByRating,
  assetsCount: z.int(),
  assets: z.array(assetRef.extend({ hostnames })).describe('The first few.'),
  hostnames: z.array(z.string()).describe('The names of those assets.'),
  upgrades: z
    .array(z.object({ from: z.string(), to: z.string().nullable() }))
    .describe('Each version that runs, and the first release with every known fix for it.'),
  dueAt: timestamp.nullable().describe('The earliest among its issues.'),
  issueId: id.describe('One of its most severe issues.'),
});
export type FixAction = z.input<typeof fixAction>;
