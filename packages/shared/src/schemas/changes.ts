import { z } from 'zod';
import { assetRef, assetType, hostnames } from './assets.ts';
import { anyOf, epochSeconds, id, paging, person, timestamp } from './common.ts';
import { rating } from './issues.ts';

export const CHANGES = { appeared: 'Appeared', gone: 'Went away', changed: 'Changed' } as const;
export const CHANGE_SUBJECTS = { asset: 'Assets', issue: 'Issues', technology: 'Technologies' } as const;

const changeKind = z.enum(['appeared', 'gone', 'changed']);
export type ChangeKind = z.output<typeof changeKind>;
const changeSubject = z.enum(['asset', 'issue', 'technology']);
export type ChangeSubject = z.output<typeof changeSubject>;

export const changeFilter = z.object({
  start: epochSeconds.optional(),
  end: epochSeconds.optional(),
  change: anyOf(changeKind),
  subject: anyOf(changeSubject),
  assetID: anyOf(id),
  assetType: anyOf(assetType),
  rootAssetID: anyOf(id),
});
export type ChangeFilter = z.output<typeof changeFilter>;

export const changeQuery = changeFilter.extend(paging.shape);
export type ChangeQuery = z.output<typeof changeQuery>;

export const change = z.object({
  id: z.string(),
  change: changeKind,
  subject: changeSubject,
  action: z.string(),
  text: z.string(),
  asset: assetRef,
  hostnames,
  issue: z.object({ id, name: z.string(), alertId: z.string(), rating, kev: z.boolean() }).nullable(),
  actor: person.nullable().describe('Null when the scanner saw it.'),
  createdAt: timestamp,
});
export type ChangeView = z.input<typeof change>;

export const changeSummary = z.record(changeSubject, z.record(changeKind, z.int()));
export type ChangeSummary = z.output<typeof changeSummary>;
