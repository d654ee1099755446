import { z } from 'zod';
import { change, changeFilter } from './changes.ts';
import { epochSeconds, queryText } from './common.ts';
import { finding } from './webhooks.ts';

export const feedQuery = changeFilter.pick({ subject: true }).extend({
  cursor: z
    .string()
    .max(100)
    .optional()
    .describe('From the last reply. Without one, the feed starts at its beginning.'),
  start: epochSeconds.optional().describe('Epoch seconds. Leaves out what happened before.'),
  query: queryText.optional().describe('Only changes whose issue or asset matches this query.'),
  size: z.int().min(1).max(1000).default(200),
});
export type FeedQuery = z.output<typeof feedQuery>;

const place = z.object({
  cursor: z.string().describe('Store it once you have stored the changes, and send it with the next call.'),
  hasMore: z.boolean().describe('Call again at once, even if a filter has left this page empty.'),
});

export const feedPage = place.extend({ changes: z.array(change.extend({ issue: finding.nullable() })) });
export type FeedPage = z.input<typeof feedPage>;

export const ocsfFeedPage = place.extend({ events: z.array(z.record(z.string(), z.unknown())) });
export type OcsfFeedPage = z.input<typeof ocsfFeedPage>;
