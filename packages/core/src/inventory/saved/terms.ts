import { and, type SavedQuery, type Sql } from '@foreshore/db';
import { invalid } from '@foreshore/shared/errors';
import { leavesOf } from '@foreshore/shared/query/tree';
import { queryTerms, type QueryTerms, SAVED_LIMITS, type Sharing } from '@foreshore/shared/schemas/saved';
import { onAssets } from '../../query/compile.ts';
import type { Context, Query } from '../../query/field.ts';
import { FIELDS } from '../../query/fields/index.ts';
import { readQuery } from '../../query/read.ts';
import { assetCondition } from '../assets/filter.ts';

/** A row whose terms have their types. */
export type Saved = Omit<SavedQuery, keyof QueryTerms> & QueryTerms;

export const asSaved = (row: SavedQuery): Saved => ({ ...row, ...queryTerms.parse(row) });

export function sharingOf({ ownerId, isForAll }: Saved): Sharing {
  if (ownerId) return 'private';
  return isForAll ? 'all' : 'shared';
}

export const TOO_MANY = `More than ${SAVED_LIMITS.matches.toLocaleString('en')} assets match, which is too many to act on. Narrow the query.`;

/** As much of a saved query as decides what matches. */
export interface Question {
  query: string;
  issue: unknown;
}

/** Throws a 422 for a query that cannot be read, or that its own issue would keep matching or stop matching. */
export function checkTerms({ query, issue }: Question): Query {
  const tree = readQuery(query, 'assets');
  if (issue && leavesOf(tree).some(({ field }) => field === FIELDS.has_issues || field === FIELDS.has_own_issues))
    throw invalid('query', 'The issue that this query raises would itself count for has_issues. Use status:open.');
  return tree;
}

/** The condition on `assets a`. A query that raises issues does not see those of saved queries, or it could feed itself. */
export const matching = (
  tenantId: string,
  { query, issue }: Question,
  options: Pick<Context, 'now' | 'matchesUnknown'> = {},
): Sql =>
  and(
    assetCondition({ tenantId }, {}),
    onAssets(readQuery(query, 'assets', options.now), {
      ...options,
      tenant: tenantId,
      isRequired: true,
      ignoresRaised: Boolean(issue),
    }),
  );
