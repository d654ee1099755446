import type { IToken } from 'chevrotain';
import type { Span } from './problems.ts';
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
  tokensOf,
  Word,
} from './tokens.ts';

/** The word that is being typed. Its span is empty if none has been begun. */
export interface Cursor extends Span {
  /** The part before the cursor, without its quote. */
  typed: string;
  /** Set when the word is a value of this field. */
  field?: string;
  followsCondition: boolean;
}

/** The field of a value that would come after these tokens, as in `port:`, `port:21,` and `port:(21 OR `. */
function fieldAfter(tokens: IToken[]): IToken | undefined {
  const enclosing: (IToken | undefined)[] = [];
  let field: IToken | undefined;
  let isAwaited = false;
  for (const token of tokens) {
    const { tokenType } = token;
    if (tokenType === Field) field = token;
    else if (!isAwaited && tokenType !== Comma) field = undefined;
    if (tokenType === Open) enclosing.push(field ?? enclosing.at(-1));
    if (tokenType === Close) enclosing.pop();
    isAwaited = [Field, Comma, Comparison].includes(tokenType);
  }
  return (isAwaited ? field : undefined) ?? enclosing.at(-1);
}

export function cursorIn(text: string, at: number): Cursor {
  const tokens = tokensOf(text).filter(({ startOffset }) => startOffset < at);
  const last = tokens.at(-1);
  const isWord = last && [Word, Quoted, And, Or, Not].includes(last.tokenType) && !/^[-!]$/.test(last.image);
  const word =
    last && (isWord ? spanOf(last).end >= at : last.tokenType === Field && spanOf(last).end > at) ? last : undefined;
  const before = word ? tokens.slice(0, -1) : tokens;
  const span = word ? spanOf(word) : { start: at, end: at };
  return {
    ...span,
    typed: text.slice(span.start, at).replaceAll(/^["“]|["”]$/g, ''),
    field: word?.tokenType === Field ? undefined : fieldAfter(before)?.image.slice(0, -1),
    followsCondition: [Word, Quoted, Range, Close].some((type) => type === before.at(-1)?.tokenType),
  };
}
