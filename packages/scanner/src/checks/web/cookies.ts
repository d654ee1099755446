import type { Check } from '../../check.ts';
import type { Exchange } from '../../evidence/capture.ts';
import { cheatSheet, mdn } from '../references.ts';
import { definePageCheck, listed, PLAIN_URL } from './define.ts';

const COOKIE = {
  type: 'other',
  group: 'web-app',
  references: [cheatSheet('Session_Management'), mdn('HTTP/Headers/Set-Cookie')],
} satisfies Partial<Check>;

/** Preferences and counters need no protection, and a token against forged requests is meant to be read by scripts. */
const isSession = (name: string): boolean =>
  /sess|(?:^|[._-])sid$|auth|token|jwt|login|remember/i.test(name) && !/[cx]srf/i.test(name);

/** Max-Age outranks Expires. A date is held against the server's own clock, as browsers do. */
function hasLapsed(attributes: string[], { headers, sentAt }: Exchange): boolean {
  const valueOf = (name: string): string =>
    attributes.findLast((each) => each.startsWith(`${name}=`))?.slice(name.length + 1) ?? '';
  if (/^-?\d+$/.test(valueOf('max-age'))) return Number(valueOf('max-age')) <= 0;
  return Date.parse(valueOf('expires')) <= (Date.parse(headers.date ?? '') || Date.parse(sentAt));
}

/** The names of the session cookies that a browser is left with, and whose attributes, in lower case, meet a test. */
function sessionCookies(replies: Exchange[], test: (attributes: string[]) => boolean): string {
  const jar = new Map<string, { name: string; attributes: string[] }>();
  for (const reply of replies) {
    for (const line of reply.headers['set-cookie']?.split('\n') ?? []) {
      const [pair = '', ...rest] = line.split(';');
      const [name = '', value] = pair.trim().split('=');
      const attributes = rest.map((attribute) =>
        attribute
          .trim()
          .toLowerCase()
          .split('=')
          .map((part) => part.trim())
          .join('='),
      );
      const key = [name, ...attributes.filter((each) => /^(?:path|domain)=/.test(each)).toSorted()].join(';');
      if (value && !hasLapsed(attributes, reply)) jar.set(key, { name, attributes });
      else jar.delete(key);
    }
  }
  return listed([...jar.values()].flatMap(({ name, attributes }) => (isSession(name) && test(attributes) ? name : [])));
}

const setting = (cookie: string): Partial<Exchange> => ({ headers: { 'set-cookie': cookie } });

export const cookieChecks: Check[] = [
  definePageCheck({
    ...COOKIE,
    id: 'cookie-without-secure',
    name: 'A session cookie may travel unencrypted',
    score: 4.3,
    cwe: 614,
    summary: 'The browser also sends the cookie over plain HTTP, where anyone on the way can take the session.',
    solution: 'Set the Secure attribute on the cookie.',
    needsTls: true,
    fault(_, { replies }) {
      const names = sessionCookies(replies, (attributes) => !attributes.includes('secure'));
      return names && `sets ${names} without Secure.`;
    },
    samples: {
      hit: [setting('theme=a; Secure\nsessionid=a')],
      miss: [setting('sessionid=a; Secure'), setting('theme=a'), { ...setting('sid=a'), url: PLAIN_URL }],
    },
  }),
  definePageCheck({
    ...COOKIE,
    id: 'cookie-without-httponly',
    name: 'Scripts can read a session cookie',
    score: 3.7,
    cwe: 1004,
    summary: 'Any script that gets into the page can send the session to someone else.',
    solution: 'Set the HttpOnly attribute on the cookie.',
    fault(_, { replies }) {
      const names = sessionCookies(replies, (attributes) => !attributes.includes('httponly'));
      return names && `sets ${names} without HttpOnly.`;
    },
    samples: {
      hit: [
        setting('PHPSESSID=a; Secure'),
        setting('sid=a; Expires=Fri, 01 Jan 2100 00:00:00 GMT'),
        setting('sid=a; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:00 GMT'),
        setting('sid=a; Path=/\nsid=deleted; Path=/old; Max-Age=0'),
      ],
      miss: [
        setting('PHPSESSID=a; HttpOnly'),
        setting('XSRF-TOKEN=a'),
        setting('sid=; Max-Age=0'),
        setting('sid=deleted; Max-Age=-1'),
        setting('sessionid=deleted; Expires=Thu, 01 Jan 1970 00:00:00 GMT'),
        setting('sid=deleted; expires=Thu, 01-Jan-1970 00:00:01 GMT'),
        setting('sid=a\nsid=b; HttpOnly'),
      ],
    },
  }),
  definePageCheck({
    ...COOKIE,
    id: 'cookie-sent-cross-site',
    name: 'A session cookie goes with other sites’ requests',
    score: 2.6,
    cwe: 1275,
    summary: 'With SameSite=None, only the application’s own checks stop another site from acting as the visitor.',
    solution: 'Set SameSite=Lax, unless the site must work inside other sites’ frames.',
    fault(_, { replies }) {
      const names = sessionCookies(replies, (attributes) => attributes.includes('samesite=none'));
      return names && `sets ${names} with SameSite=None.`;
    },
    samples: { hit: [setting('sid=a; SameSite=None')], miss: [setting('sid=a; SameSite=Lax')] },
  }),
];
