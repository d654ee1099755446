import { unique } from '@foreshore/shared/collections';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { type Failure, isFailure, troubleWith } from './ask.ts';
import { obstacleIn } from './challenges.ts';
import { elementsOf, isHtml, urlsOf } from './elements.ts';
import type { PathAnswer } from './forms.ts';

const MAX_LINKS = 2;
const MAX_PAGES = 3;
const LOGIN_PATH = /log-?[io]n|sign-?[io]n|admin|account/i;
/** Some sites act on a plain link. */
const MAY_ACT = /log-?(?:out|off)|sign-?out|delete|remove|reset/i;

const isPlain = ({ url }: Exchange): boolean => url.startsWith('http:');

/** By check id: whether a page asks for a password that would travel unencrypted. */
export const CLEAR_LOGINS = {
  'cleartext-login-form': (page: Exchange): boolean =>
    /password/i.test(page.body) &&
    elementsOf(page, 'input').some(
      ({ attributes, form }) =>
        attributes.type?.toLowerCase() === 'password' && (isPlain(page) || form?.url?.protocol === 'http:'),
    ),
  'cleartext-basic-auth': (page: Exchange): boolean =>
    isPlain(page) && page.status === 401 && /\bbasic\b/i.test(page.headers['www-authenticate'] ?? ''),
};
export type ClearLogin = keyof typeof CLEAR_LOGINS;

export const loginsOn = (page: Exchange): string[] =>
  Object.entries(CLEAR_LOGINS).flatMap(([id, hasLogin]) => (hasLogin(page) ? [id] : []));

/** Where a site without TLS may have a login that no other check asks for. */
export function likelyLogins(home: Exchange): string[] {
  if (!isPlain(home) || (home.status >= 300 && home.status < 400)) return [];
  const { origin } = new URL(home.url);
  const linked = urlsOf(home, 'a')
    .filter((url) => url.origin === origin && LOGIN_PATH.test(url.pathname) && !MAY_ACT.test(url.pathname))
    .map(({ pathname }) => pathname);
  const usual = /\/wp-(?:content|includes|json)\//.test(home.body + home.headers.link) ? '/wp-login.php' : '/login';
  return [...unique(linked).slice(0, MAX_LINKS), usual];
}

/** By check id, the fetched pages that have such a login. `awaited` are the replies without which there is no telling. */
export function loginsAmong(fetched: Exchange[], awaited: (Exchange | Failure)[]): Record<string, PathAnswer> {
  const [failure] = awaited.flatMap((reply) => (isFailure(reply) ? reply : (troubleWith(reply) ?? [])));
  return Object.fromEntries(
    Object.entries(CLEAR_LOGINS).flatMap(([id, hasLogin]): [string, PathAnswer][] => {
      const pages = fetched.filter(hasLogin).slice(0, MAX_PAGES);
      if (pages.length > 0) return [[id, pages.map((page) => masked({ ...page, body: '' }))]];
      return failure ? [[id, failure]] : [];
    }),
  );
}

export const PLAIN_SITE = 'no-https-redirect';

/** The home page, if it is a document on a site without TLS. It is judged beside the logins, which outrank it. */
export function plainPage(home: Exchange): Record<string, PathAnswer> {
  if (!isPlain(home)) return {};
  const trouble = troubleWith(home);
  if (trouble) return { [PLAIN_SITE]: trouble };
  const isDocument = home.status === 200 && isHtml(home) && !obstacleIn(home);
  return isDocument ? { [PLAIN_SITE]: [{ ...home, body: home.body.slice(0, 500) }] } : {};
}
