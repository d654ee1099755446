import { distance } from 'fastest-levenshtein';
import { UserError } from '../errors.ts';

/** A part of a query's text. `end` is the index after its last character. */
export interface Span {
  start: number;
  end: number;
}

/** A 422 on the parameter `query`, whose message ends with the place. */
export class QueryError extends UserError {
  readonly problem: string;
  readonly span: Span;

  constructor(problem: string, { start, end }: Span) {
    const message = `${problem} (At character ${start + 1} of the query.)`;
    super('UNPROCESSABLE_CONTENT', message, { query: message });
    this.problem = problem;
    this.span = { start, end };
  }
}

const SHORTEST_PART = 3;

/** The known word that was most likely meant: one a few slips away, or else one that holds the text or is held by it. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const text = typed.toLowerCase();
  const sorted = (word: string): string => Array.from(word).toSorted().join('');
  // Letters in the wrong order are the commonest slip, and would count as two. So is a missing prefix.
  const slips = (word: string): number =>
    sorted(word) === sorted(text) || word.endsWith(`_${text}`) ? 0.5 : distance(text, word);
  const byLikeness = known
    .map((word) => ({ word, count: slips(word) }))
    .toSorted((one, other) => one.count - other.count);
  const overlaps = (word: string): boolean =>
    Math.min(word.length, text.length) >= SHORTEST_PART && (word.includes(text) || text.includes(word));
  const meant =
    byLikeness.find(({ count }) => count <= Math.max(1, text.length / 3)) ??
    byLikeness.find(({ word }) => overlaps(word));
  return meant?.word;
}

export function didYouMean(typed: string, known: readonly string[]): string {
  const meant = nearest(typed, known);
  return meant ? ` Did you mean "${meant}"?` : '';
}
