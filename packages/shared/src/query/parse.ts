import { EmbeddedActionsParser, EOF, type IToken } from 'chevrotain';
import { QueryError, type Span } from './problems.ts';
import { QUERY_LIMITS } from './text.ts';
import {
  And,
  Close,
  Comma,
  Comparison,
  Field,
  Not,
  Open,
  Or,
  Quoted,
  Range,
  spanOf,
  TOKENS,
  tokensOf,
  Word,
} from './tokens.ts';
import { allOf, anyOf, not, type Tree } from './tree.ts';

export type Operator = '=' | '<' | '<=' | '>' | '>=';

/** One value as it was typed. */
export interface Written extends Span {
  operator?: Operator;
  text: string;
  /** The text, cut at its wildcards. */
  parts: string[];
  isQuoted: boolean;
  /** The time that a relative date counts from, if not the present. */
  now?: number;
}

export interface FieldName extends Span {
  name: string;
}

/** One condition as it was typed. Any of its values may match. */
export interface Term {
  field?: FieldName;
  values: Written[];
}

function writtenAs(token: IToken, comparison?: IToken): Written {
  const place = { start: (comparison ?? token).startOffset, end: spanOf(token).end };
  const operator = comparison?.image as Operator | undefined;
  if (token.tokenType !== Quoted) {
    const text =
      token.tokenType === Range
        ? token.image
            .slice(1, -1)
            .trim()
            .replace(/\s+to\s+/i, '..')
        : token.image;
    return { ...place, operator, text, parts: text.split('*'), isQuoted: false };
  }
  if (!/^"(?:[^"\\]|\\[^])*"$|^“.*”$/s.test(token.image)) throw new QueryError('This quote is never closed.', place);
  const parts = [''];
  for (const [piece, escaped] of token.image.slice(1, -1).matchAll(/\\(["\\*])|[^]/g)) {
    parts.push(...(piece === '*' ? [''] : [`${parts.pop()}${escaped ?? piece}`]));
  }
  const text = parts.join('*');
  if (text.trim() === '') throw new QueryError('There is nothing between these quotes.', place);
  return { ...place, operator, text, parts, isQuoted: true };
}

const fieldAt = (token: IToken): FieldName => ({ ...spanOf(token), name: token.image.slice(0, -1) });

/** NOT binds most tightly, then AND, then OR. Inside `port:(21 OR 25)` the rules are handed the field. */
class Grammar extends EmbeddedActionsParser {
  constructor() {
    super(TOKENS, { maxLookahead: 1 });
    this.performSelfAnalysis();
  }

  readonly alternatives = this.RULE('alternatives', (field?: FieldName): Tree<Term> => {
    const parts: Tree<Term>[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: Or, DEF: () => parts.push(this.SUBRULE(this.conditions, { ARGS: [field] })) });
    return this.ACTION(() => anyOf(...parts));
  });

  private readonly conditions = this.RULE('conditions', (field?: FieldName): Tree<Term> => {
    const parts = [this.SUBRULE(this.condition, { ARGS: [field] })];
    this.MANY(() => {
      this.OPTION(() => this.CONSUME(And));
      parts.push(this.SUBRULE2(this.condition, { ARGS: [field] }));
    });
    return this.ACTION(() => allOf(...parts));
  });

  private readonly condition = this.RULE('condition', (outer?: FieldName): Tree<Term> => {
    let isNegated = false;
    this.MANY(() => {
      this.CONSUME(Not);
      isNegated = !isNegated;
    });
    const token = this.OPTION(() => this.CONSUME(Field));
    const field = this.ACTION(() => (token ? fieldAt(token) : outer));
    const tree = this.OR<Tree<Term>>([
      { ALT: () => this.SUBRULE(this.brackets, { ARGS: [field] }) },
      { ALT: () => ({ is: 'leaf', leaf: { field, values: this.SUBRULE(this.values) } }) },
    ]);
    return this.ACTION(() => (isNegated ? not(tree) : tree));
  });

  private readonly brackets = this.RULE('brackets', (field?: FieldName): Tree<Term> => {
    this.CONSUME(Open);
    const tree = this.SUBRULE(this.alternatives, { ARGS: [field] });
    this.CONSUME(Close);
    return tree;
  });

  private readonly values = this.RULE('values', (): Written[] => {
    const values: Written[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: Comma,
      DEF: () => {
        const comparison = this.OPTION(() => this.CONSUME(Comparison));
        const token = this.OR([Word, Quoted, Range].map((type) => ({ ALT: (): IToken => this.CONSUME(type) })));
        this.ACTION(() => values.push(writtenAs(token, comparison)));
      },
    });
    return values;
  });
}

const grammar = new Grammar();

/** Done first, so that the parser's recursion is bounded and an open bracket is blamed, not the end of the text. */
function checkLimitsAndBrackets(tokens: IToken[]): void {
  const open: IToken[] = [];
  let values = 0;
  for (const token of tokens) {
    const refuse = (problem: string): QueryError => new QueryError(problem, spanOf(token));
    if (token.tokenType === Open && open.push(token) > QUERY_LIMITS.depth)
      throw refuse(`Brackets can be nested ${QUERY_LIMITS.depth} deep at most.`);
    if (token.tokenType === Close && !open.pop()) throw refuse('This bracket was never opened.');
    if (token.tokenType === Quoted) writtenAs(token);
    if ([Word, Quoted, Range].includes(token.tokenType) && ++values > QUERY_LIMITS.values)
      throw refuse(`A query can hold ${QUERY_LIMITS.values} values at most.`);
  }
  const [unclosed] = open;
  if (unclosed) throw new QueryError('This bracket is never closed.', spanOf(unclosed));
}

/** Blames the token before the one at which the parser stopped, when that needed something after it. */
function problemAt(tokens: IToken[], stop: IToken): QueryError {
  const before = stop.tokenType === EOF ? tokens.at(-1) : tokens[tokens.indexOf(stop) - 1];
  if (before && [Field, Comparison, Comma].includes(before.tokenType))
    return new QueryError(`"${before.image}" needs a value after it.`, spanOf(before));
  if (before && [And, Or, Not, Open].includes(before.tokenType))
    return new QueryError(`"${before.image}" needs a condition after it.`, spanOf(before));
  return new QueryError(`"${stop.image}" needs a condition before it.`, spanOf(stop));
}

/** Reads a query's structure. It knows no field, and `queryText` limits the length. An empty text has no conditions. */
export function parseQuery(text: string): Tree<Term> {
  const tokens = tokensOf(text);
  if (tokens.length === 0) return allOf();
  checkLimitsAndBrackets(tokens);
  grammar.input = tokens;
  const tree = grammar.alternatives();
  const [error] = grammar.errors;
  if (error) throw problemAt(tokens, error.token);
  return tree;
}
