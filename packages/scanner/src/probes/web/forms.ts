import { unique } from '@foreshore/shared/collections';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { MASK, maskSecrets } from '../../evidence/mask.ts';
import { type Failure, isFailure, troubleWith } from './ask.ts';
import { isHtml } from './elements.ts';

const EXCERPT_LENGTH = 3000;
const MAX_FRAGMENTS = 40;

/** The home page, after its redirects. It costs no request. */
export const HOME = '/';
/** The reply to a path that does not exist. It costs no request either. */
export const MISSING = '(a missing page)';

/** The real form of a file or page. All that is given must hold. */
export interface Form {
  /** 200 when not given. */
  status?: number | 'any';
  headers?: Record<string, RegExp>;
  body?: RegExp | RegExp[];
  /** The first bytes, in hexadecimal. */
  magic?: RegExp;
  /** Without this an HTML page never fits, which rules out most error and login pages. */
  mayBeHtml?: boolean;
}

export interface PathQuestion {
  id: string;
  paths: string[];
  match: Form;
  /** Asks only where this is in the address, headers or body of the home page or a missing page. */
  onlyWhere?: RegExp;
  /** Asks only where the check with this id has found something. */
  onlyAfter?: string;
  /** Also asks for the folders that the home page loads files from. */
  inLinkedFolders?: boolean;
  /** Asks even a site that seems to send every path elsewhere. */
  despiteRedirects?: boolean;
  /** For a reply that may hold secrets of any form: only what this matches is stored. */
  keep?: RegExp;
}

export type PathResponse = Exchange & { bytes?: Buffer };

/** What is stored of one question: the replies that fit, none, or why there is no telling. */
export type PathAnswer = Exchange[] | Failure;

export function fits({ status = 200, headers = {}, body = [], magic, mayBeHtml }: Form, reply: PathResponse): boolean {
  return (
    (status === 'any' || reply.status === status) &&
    Object.entries(headers).every(([name, pattern]) => pattern.test(reply.headers[name] ?? '')) &&
    (!magic || magic.test(reply.bytes?.toString('hex', 0, 32) ?? '')) &&
    (mayBeHtml === true || !isHtml(reply)) &&
    [body].flat().every((pattern) => pattern.test(reply.body))
  );
}

function excerptOf({ match, keep }: PathQuestion, body: string): string {
  if (match.magic) return MASK;
  if (keep) {
    const fragments = unique(body.match(new RegExp(keep, `${keep.flags}g`)) ?? []).slice(0, MAX_FRAGMENTS);
    return (fragments.length > 0 ? fragments : ['']).map((fragment) => fragment + MASK).join('\n');
  }
  const [first] = [match.body ?? []].flat();
  const position = first ? body.search(first) : 0;
  const start = position < EXCERPT_LENGTH / 2 ? 0 : position;
  return maskSecrets(body.slice(start, start + 2 * EXCERPT_LENGTH)).slice(0, EXCERPT_LENGTH);
}

/**
 * Holds replies against a question's form. This is done before anything is stored, since afterwards the secrets that
 * make up the form are gone. A form that a missing page has too proves nothing about a path.
 */
export function answerTo(
  question: PathQuestion,
  replies: Iterable<readonly [path: string, reply: PathResponse | Failure]>,
  missing?: PathResponse,
): PathAnswer {
  const isSoft = (): boolean => missing !== undefined && fits(question.match, missing);
  const found: Exchange[] = [];
  let failure: Failure | undefined;
  for (const [path, reply] of replies) {
    if (isFailure(reply)) failure ??= reply;
    else if (fits(question.match, reply) && (path === HOME || path === MISSING || !isSoft()))
      found.push(masked({ ...reply, body: excerptOf(question, reply.body) }));
    else failure ??= troubleWith(reply);
  }
  return found.length > 0 ? found : (failure ?? []);
}
