import { z } from 'zod';
import { anyOf, id, orderBy, paging, searchText, timestamp } from './common.ts';
import { selectionOf } from './selection.ts';

export const LOOKALIKE_KINDS = { homoglyph: 'Homoglyph', typo: 'Typo', ending: 'Other ending' } as const;
export const lookalikeKind = z.enum(['homoglyph', 'typo', 'ending']);
export type LookalikeKind = z.output<typeof lookalikeKind>;

const lookalikeFilter = z.object({
  valueIncludes: searchText.optional(),
  rootAssetID: anyOf(id),
  kind: anyOf(lookalikeKind),
  hasMail: z.boolean().optional(),
  isDismissed: z.boolean().optional(),
});
export type LookalikeFilter = z.output<typeof lookalikeFilter>;

export const lookalikeQuery = paging.extend({
  ...lookalikeFilter.shape,
  orderBy: orderBy(['value', 'registeredAt', 'firstSeenAt'], '-registeredAt'),
});
export type LookalikeQuery = z.output<typeof lookalikeQuery>;

export const lookalikeSelection = selectionOf(lookalikeFilter);

const lookalikeRecords = z.array(z.string()).nullable().describe('Null while DNS has not answered.');

export const lookalike = z.object({
  id,
  value: z.string().describe('In punycode.'),
  unicode: z.string().describe('As a reader would see it.'),
  kind: lookalikeKind,
  root: z.object({ id, value: z.string() }),
  registeredAt: timestamp.nullable(),
  registrar: z.string().nullable(),
  nameServers: lookalikeRecords,
  mailServers: lookalikeRecords,
  addresses: lookalikeRecords,
  problem: z.string().nullable().describe('What could not be looked up in the last search.'),
  firstSeenAt: timestamp,
  lastSeenAt: timestamp,
  dismissedAt: timestamp.nullable(),
});
export type LookalikeView = z.input<typeof lookalike>;

export const lookalikeSearch = z.object({
  root: z.object({ id, value: z.string() }),
  state: z
    .enum(['off', 'waiting', 'partial', 'searched'])
    .describe('`off`: the root is not verified or not scanned. `partial`: some names got no answer.'),
  searchedAt: timestamp.nullable(),
  tried: z.int(),
  unanswered: z.int(),
});
export type LookalikeSearchView = z.input<typeof lookalikeSearch>;
