import { QUERY_CHANNELS, type QueryChannel, type QueryTerms } from '@foreshore/shared/schemas/saved';
import type { Rating } from '@foreshore/shared/severity';
import { capitalised } from '../../../ui/format.ts';

export const CHANNEL_NAMES = Object.keys(QUERY_CHANNELS) as QueryChannel[];

/** A query's terms as the form holds them. */
export interface Values extends Record<QueryChannel, boolean> {
  name: string;
  query: string;
  tag: string;
  raisesIssue: boolean;
  issueName: string;
  rating: Rating;
  solution: string;
}

export function valuesOf({ name = '', query = '', notify = [], tag, issue }: Partial<QueryTerms> = {}): Values {
  return {
    name,
    query,
    ...(Object.fromEntries(CHANNEL_NAMES.map((one) => [one, notify.includes(one)])) as Record<QueryChannel, boolean>),
    tag: tag ?? '',
    raisesIssue: Boolean(issue),
    issueName: issue?.name ?? '',
    rating: issue?.rating ?? 'medium',
    solution: issue?.solution ?? '',
  };
}

export function termsOf(values: Values): QueryTerms {
  const { name, query, tag, raisesIssue, issueName, rating, solution } = values;
  return {
    name,
    query: query.trim(),
    notify: CHANNEL_NAMES.filter((one) => values[one]),
    tag: tag.trim() || null,
    issue: raisesIssue ? { name: issueName.trim() || name, rating, solution } : null,
  };
}

/** Empty for a query that does nothing. */
export function describeActions({ notify, tag, issue }: QueryTerms): string {
  const actions = [
    notify.length > 0 && notify.map((one) => QUERY_CHANNELS[one]).join(', '),
    tag && `Tag ${tag}`,
    issue && `${capitalised(issue.rating)} issue`,
  ];
  return actions.filter(Boolean).join(' · ');
}
