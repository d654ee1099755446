import { createToken, type IToken, Lexer, type TokenType } from 'chevrotain';

const token = (name: string, pattern: RegExp): TokenType => createToken({ name, pattern, line_breaks: false });

const endOf = ({ startOffset, image }: IToken): number => startOffset + image.length;
export const spanOf = (found: IToken): { start: number; end: number } => ({
  start: found.startOffset,
  end: endOf(found),
});

/** A token that depends on whether a field's value begins here, as in `tag:not` and `header:server:nginx`. */
function placed(name: string, pattern: RegExp, isInValue: boolean): TokenType {
  const sticky = new RegExp(pattern, `${pattern.flags}y`);
  return createToken({
    name,
    line_breaks: false,
    pattern(text: string, offset: number, before: IToken[]) {
      const last = before.at(-1);
      const follows = last && endOf(last) === offset && ['Field', 'Comparison', 'Comma'].includes(last.tokenType.name);
      sticky.lastIndex = offset;
      return Boolean(follows) === isInValue ? sticky.exec(text) : null;
    },
  });
}

export const And = placed('And', /and(?=[\s("]|$)|&&/i, false);
export const Or = placed('Or', /or(?=[\s("]|$)|\|\|/i, false);
export const Not = placed('Not', /not(?=[\s("]|$)|[-!](?=\S)/i, false);

/** The start of a URL, of an IPv6 address and of `host.example:8443` looks like a field too. */
export const Field = placed(
  'Field',
  /(?![\da-f]{0,4}:[\da-f]{0,4}:|[^\s:]*\.[^\s:]*:\d+(?:[\s)/]|$))[\p{L}_][\p{L}\d_.-]*:(?!\/\/)/iu,
  false,
);

export const Range = placed('Range', /\[\s*[^\s\]]+\s+to\s+[^\s\]]+\s*\]/i, true);
export const Comparison = token('Comparison', /[<>]=?|=/);
export const Open = token('Open', /\(/);
export const Close = token('Close', /\)/);
export const Comma = token('Comma', /,/);

/** Documents and chat turn straight quotes into curly ones. A missing end is reported by the parser. */
export const Quoted = token('Quoted', /"(?:[^"\\]|\\[^])*"?|“[^”]*”?/);
export const Word = token('Word', /[^\s(),"]+/);

const Space = createToken({ name: 'Space', pattern: /\s+/, group: Lexer.SKIPPED, line_breaks: true });

export const TOKENS = [Space, Open, Close, Comma, Quoted, And, Or, Not, Field, Range, Comparison, Word];

const lexer = new Lexer(TOKENS, { positionTracking: 'onlyOffset', safeMode: true });

/** Every text can be split, so this also serves a query that is still being typed. */
export const tokensOf = (text: string): IToken[] => lexer.tokenize(text).tokens;
