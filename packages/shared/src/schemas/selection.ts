import { z } from 'zod';
import { invalid } from '../errors.ts';
import { ids } from './common.ts';

/** What a bulk action applies to. Exactly one of `ids`, `filter` and `all` is given. */
export interface Selection<Filter> {
  ids?: string[];
  filter?: Filter;
  all?: true;
  exceptIds?: string[];
}

type Condition = [path: string[], value: unknown];

/** The values that are set in a filter, nested ones included. */
function conditionsOf(value: unknown, path: string[] = []): Condition[] {
  if (value === undefined) return [];
  if (!(value instanceof Object) || Array.isArray(value) || value instanceof Date) return [[path, value]];
  return Object.entries(value).flatMap(([name, inner]) => conditionsOf(inner, [...path, name]));
}

/** Flags that keep the usual list when they are false. */
const OFF_BY_DEFAULT = new Set([
  'isRootCandidate',
  'isDeclined',
  'isFalsePositive',
  'isAssetFalsePositive',
  'scannableOnly',
]);

function narrows([[name = ''], value]: Condition): boolean {
  if (name.startsWith('exclude')) return Array.isArray(value) && value.length > 0;
  return value !== false || !OFF_BY_DEFAULT.has(name);
}

/** Whether a filter leaves anything out that a list with no filter has. */
export const isNarrowing = (filter: object): boolean => conditionsOf(filter).some(narrows);

const isBlank = (value: unknown): boolean => typeof value === 'string' && value.trim() === '';

/** A filter for a write. A script's unset variable or misspelt name must not widen it. */
export const writeFilter = <Filter extends z.ZodObject>(filter: Filter): Filter =>
  filter.strict().superRefine((given, context) => {
    for (const [path, value] of conditionsOf(given)) {
      if ([value].flat().some(isBlank)) context.addIssue({ code: 'custom', path, message: 'It cannot be empty.' });
    }
  }) as Filter;

/** The input of a bulk action on the rows that `filter` lists. */
export const selectionOf = <Filter extends z.ZodObject>(
  filter: Filter,
): z.ZodObject<{
  ids: z.ZodOptional<typeof ids>;
  filter: z.ZodOptional<Filter>;
  all: z.ZodOptional<z.ZodLiteral<true>>;
  exceptIds: z.ZodOptional<typeof ids>;
}> =>
  z.object({
    ids: ids.optional(),
    filter: writeFilter(filter)
      .refine(isNarrowing, 'The filter has no condition. To change everything, send "all": true in its place.')
      .optional()
      .describe('All that match, in place of `ids`. An empty list matches nothing, and an empty string is refused.'),
    all: z.literal(true).optional().describe('Everything, in place of `ids` or `filter`.'),
    exceptIds: ids.optional().describe('Left out of what `filter` or `all` selects.'),
  });

/** The selection's filter, which is empty for `all`. Undefined if it gives ids. */
export function filterOf<Filter extends object>(selection: Selection<Filter>): Partial<Filter> | undefined {
  if ([selection.ids, selection.filter, selection.all].filter(Boolean).length !== 1)
    throw invalid('ids', 'Give one of ids, a filter and "all": true.');
  if (selection.ids && selection.exceptIds) throw invalid('exceptIds', 'It goes with a filter or "all": true.');
  return selection.all ? {} : selection.filter;
}

const MAX_REASONS = 5;

export const bulkResult = z.object({
  changed: z.int().describe('What was already as wanted does not count.'),
  awaitingApproval: z.int().optional().describe('Issues that stay as they are until the provider approves.'),
  skipped: z
    .object({ count: z.int(), reasons: z.array(z.string()).describe(`The first ${MAX_REASONS} that differ.`) })
    .optional()
    .describe('Present if the action does not suit some of what was selected.'),
});
export type BulkResult = z.output<typeof bulkResult>;

/** `objections` has one reason for each row that was skipped. */
export const toBulkResult = (changed: number, objections: string[]): BulkResult =>
  objections.length > 0
    ? { changed, skipped: { count: objections.length, reasons: [...new Set(objections)].slice(0, MAX_REASONS) } }
    : { changed };
