import type { HttpRequest } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { uniqueBy } from '@foreshore/shared/collections';
import type { KnownFor } from '@foreshore/shared/scanning/known';
import { minutes, seconds } from '@foreshore/shared/time';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { defineSiteProbe } from '../../probe.ts';
import { createAsker, type Failure, isFailure, troubleWith } from './ask.ts';
import { elementsOf, pathOf, urlsOf } from './elements.ts';
import { type HomePage, homePage, redirectOf } from './home-page.ts';
import { pathsOfIssue } from './path-questions.ts';

/** A name that can never exist, so that nobody gains from a site that trusts it or sends a visitor there. */
export const STRANGER = 'stranger.invalid';
export const STRANGER_ORIGIN = `https://${STRANGER}`;

const RETURN_PARAMETERS = [
  'next',
  'url',
  'redirect',
  'redirect_uri',
  'redirect_url',
  'return',
  'returnUrl',
  'return_to',
  'continue',
  'goto',
  'to',
  'dest',
];
const RETURN_PARAMETER = /^(?:next|url|redir\w*|return\w*|continue|goto|to|dest\w*|target|back\w*)$/i;
const MAX_LINKS = 2;
const MAX_BYTES = kilobytes(16);

export interface Behaviour {
  /** To a request from a stranger's page. */
  fromStranger: Exchange | Failure;
  /** To a request from a sandboxed page, whose origin is `null`, that also names a stranger as the forwarded host. */
  fromSandbox: Exchange | Failure;
  options: Exchange | Failure;
  /** To addresses that name a stranger as the place to go next. */
  returns: (Exchange | Failure)[];
  /** Whether the site shows any sign of a login that a browser would keep, and send along by itself. */
  hasSessions?: boolean;
}

/** The site's own links and redirects that say where to go next, changed to name the stranger. */
function returnLinks({ page, redirects }: HomePage, origin: string): string[] {
  const links = [...redirects.flatMap((reply) => redirectOf(reply) ?? []), ...urlsOf(page, 'a')].flatMap((url) => {
    const name = [...url.searchParams.keys()].find((key) => RETURN_PARAMETER.test(key));
    if (url.origin !== origin || name === undefined) return [];
    const changed = new URL(url);
    changed.searchParams.set(name, `${STRANGER_ORIGIN}/`);
    return [changed];
  });
  return uniqueBy(links, ({ pathname }) => pathname)
    .slice(0, MAX_LINKS)
    .map(pathOf);
}

const suggestsSessions = (reply: Exchange): boolean =>
  'set-cookie' in reply.headers ||
  /\bcookie\b/i.test(reply.headers.vary ?? '') ||
  /\b(?:basic|digest|negotiate|ntlm)\b/i.test(reply.headers['www-authenticate'] ?? '') ||
  /log-?in|sign-?in/i.test(reply.headers.location ?? '') ||
  elementsOf(reply, 'input').some(({ attributes }) => attributes.type?.toLowerCase() === 'password');

export const behaviour = defineSiteProbe<Behaviour, KnownFor<'site-behaviour'>, HomePage>({
  id: 'site-behaviour',
  title: 'Cross-origin access, redirects and methods',
  after: { probe: homePage },
  concurrency: 8,
  timeout: minutes(3),

  async observe({ origin }, { network, earlier, known }): Promise<Behaviour> {
    const ask = createAsker(network, origin, { patience: seconds(15) });
    async function headOf(path: string, request?: HttpRequest): Promise<Exchange | Failure> {
      const reply = await ask(path, { ...request, maxBytes: MAX_BYTES });
      if (isFailure(reply)) return reply;
      // Status 501 is how a server says that it does not have a method, which is an answer.
      // The copy has no `bytes`, so a body that was cut off is no trouble here.
      const trouble = reply.status === 501 && request?.method ? undefined : troubleWith({ ...reply });
      const echo = /<(?:script|link|base|form)\b[^<>]{0,300}\/\/stranger\.invalid[^<>]{0,300}>/i.exec(reply.body);
      return trouble ?? masked({ ...reply, body: echo?.[0] ?? '' });
    }

    const home = earlier.page.url.startsWith(`${origin}/`) ? new URL(earlier.page.url).pathname : '/';
    const everyParameter = new URLSearchParams(
      RETURN_PARAMETERS.map((name): [string, string] => [name, `${STRANGER_ORIGIN}/`]),
    );
    const paths = new Set([
      `/?${everyParameter.toString()}`,
      ...pathsOfIssue(known, 'open-redirect'),
      ...returnLinks(earlier, origin),
    ]);
    const [fromStranger, fromSandbox, options, ...returns] = await Promise.all([
      headOf(home, { headers: { Origin: STRANGER_ORIGIN } }),
      headOf('/', { headers: { Origin: 'null', 'X-Forwarded-Host': STRANGER } }),
      headOf('/', { method: 'OPTIONS' }),
      ...Array.from(paths, (path) => headOf(path)),
    ]);
    const hasSessions = [...earlier.redirects, earlier.page, fromStranger, fromSandbox].some(
      (reply) => !isFailure(reply) && suggestsSessions(reply),
    );
    return { fromStranger, fromSandbox, options, returns, hasSessions };
  },

  // No probe follows it, and its findings hold their own requests.
  toStore: () => null,
});
