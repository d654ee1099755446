import { z } from 'zod';
import { tagName } from './assets.ts';
import { id, queryText, timestamp } from './common.ts';
import { rating } from './issues.ts';
import { channel, CHANNELS } from './notifications.ts';
import { searchHit } from './search.ts';

export const SAVED_LIMITS = { name: 100, queries: 100, matches: 20_000, views: 500, filters: 16_000 };

export const QUERY_CHANNELS = { ...CHANNELS, webhook: 'Webhooks' } as const;
const queryChannel = z.enum([...channel.options, 'webhook']);
export type QueryChannel = z.output<typeof queryChannel>;

const name = z.string().trim().min(1, 'Enter a name.').max(SAVED_LIMITS.name);
const text = queryText.regex(/\S/, 'Enter a query.');

const raisedIssue = z.object({
  name,
  rating,
  solution: z.string().trim().max(2000).default('').describe('What to do about it.'),
});
export type RaisedIssue = z.output<typeof raisedIssue>;

const actions = {
  notify: z.array(queryChannel).max(queryChannel.options.length).describe('The channels that hear of a new match.'),
  tag: tagName.nullable().describe('Added to each asset that matches.'),
  issue: raisedIssue.nullable().describe('Raised on each asset that matches, until the match ends.'),
};

export const queryTerms = z.object({
  name,
  query: text,
  notify: actions.notify.default([]),
  tag: actions.tag.default(null),
  issue: actions.issue.default(null),
});
export type QueryTerms = z.output<typeof queryTerms>;

export const acts = ({ notify, tag, issue }: Pick<QueryTerms, keyof typeof actions>): boolean =>
  notify.length > 0 || tag !== null || issue !== null;

export const SHARINGS = { private: 'Only me', shared: 'Everyone in this tenant', all: 'All customers' } as const;
const sharing = z.enum(['private', 'shared', 'all']);
export type Sharing = z.output<typeof sharing>;

export const newQuery = queryTerms.extend({
  sharing: sharing
    .optional()
    .describe('By default `shared` if it acts, and otherwise `private`. `all` is for operators.'),
});
export type NewQuery = z.output<typeof newQuery>;

export const queryChange = z
  .object({ name, query: text, sharing, ...actions })
  .partial()
  .extend({ id });
export type QueryChange = z.output<typeof queryChange>;

export const savedQuery = z.object({
  id,
  name,
  query: text,
  ...actions,
  sharing,
  inheritedFrom: z.enum(['provider', 'tier']).nullable().describe('Set on a copy, which cannot be changed here.'),
  matchesCount: z.int().nullable().describe('At its last check. Null for a query that does not act.'),
  lastMatchAt: timestamp.nullable().describe('When the newest of those matches began.'),
  checkedAt: timestamp.nullable(),
  problem: z.string().nullable().describe('Why it is not acting.'),
  createdAt: timestamp,
});
export type SavedQueryView = z.input<typeof savedQuery>;

export const queryToPreview = z.object({
  query: text,
  raisesIssue: z.boolean().default(false).describe('Such a query does not see the issues that saved queries raise.'),
});

export const queryPreview = z.object({
  total: z.int(),
  sample: z.array(searchHit).describe('The newest of the assets that match now.'),
  channels: z.array(queryChannel).describe('Those that would reach someone.'),
  warnings: z.array(z.object({ message: z.string() })),
});
export type QueryPreview = z.input<typeof queryPreview>;

export const readyQuery = z.object({ name, description: z.string(), query: text, ...actions });
export type ReadyQuery = z.output<typeof readyQuery>;

export const newView = z.object({
  table: z.string().trim().min(1).max(200).describe("The label of the console's table."),
  name,
  filters: z.string().max(SAVED_LIMITS.filters).describe("As in the page's URL."),
  isShared: z.boolean().default(false),
});
export type NewView = z.output<typeof newView>;

export const savedView = newView.extend({ id, isShared: z.boolean() });
export type SavedViewView = z.output<typeof savedView>;
