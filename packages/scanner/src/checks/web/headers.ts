import type { Check } from '../../check.ts';
import type { Exchange } from '../../evidence/capture.ts';
import { elementsOf } from '../../probes/web/elements.ts';
import { cheatSheet, HEADERS } from '../references.ts';
import { definePageCheck, listed } from './define.ts';

const HARDENING = { type: 'other', group: 'misconfiguration', cwe: 693, isForDocuments: true } as const;
const LEAK = { type: 'other', group: 'information-leakage', cwe: 200, references: [HEADERS] } satisfies Partial<Check>;
const PRIVATE_ADDRESS = /(?<![\w.-])(?:10\.\d{1,3}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}(?![\w.-])/;
const ROUTING_HEADER =
  /^(?:(?:content-)?location|via|x-.*(?:backend|upstream|server|served|host|real|forward|origin).*)$/;

/** Every policy in force, each as its directives. A browser applies them all. */
export function policiesOf(page: Exchange): Map<string, string[]>[] {
  const inMarkup = elementsOf(page, 'meta')
    .filter(({ attributes }) => attributes['http-equiv']?.toLowerCase() === 'content-security-policy')
    .map(({ attributes }) => attributes.content ?? '');
  return [...(page.headers['content-security-policy']?.split(',') ?? []), ...inMarkup].map((policy) => {
    const directives = policy.split(';').map((directive) => directive.trim().toLowerCase().split(/\s+/));
    return new Map(directives.toReversed().map(([name = '', ...sources]) => [name, sources]));
  });
}

/** A nonce or a hash turns 'unsafe-inline' off, and 'strict-dynamic' turns off lists of hosts. */
function looseSources(sources: string[]): string[] {
  const hasNonce = sources.some((source) => /^'(?:nonce|sha\d+)-/.test(source));
  const isDynamic = sources.includes("'strict-dynamic'");
  return sources.filter(
    (source) => !isDynamic && (source === "'unsafe-inline'" ? !hasNonce : /^(?:\*|https?:|data:)$/.test(source)),
  );
}

const headersWhere = (replies: Exchange[], test: (name: string, value: string) => boolean): string =>
  listed(
    replies.flatMap(({ headers }) =>
      Object.entries(headers)
        .filter(([name, value]) => test(name, value))
        .map(([name, value]) => `${name}: ${value}`),
    ),
  );

const csp = (policy: string): Partial<Exchange> => ({ headers: { 'content-security-policy': policy } });

export const headerChecks: Check[] = [
  definePageCheck({
    ...HARDENING,
    id: 'missing-csp',
    name: 'A site has no content security policy',
    score: 0,
    summary: 'Nothing limits which scripts the page may run, so any flaw that injects markup runs the attacker’s code.',
    solution:
      'Send a Content-Security-Policy header that admits scripts by nonce or hash. Try it first as Content-Security-Policy-Report-Only.',
    references: [cheatSheet('Content_Security_Policy')],
    needsTls: true,
    fault: (page) => policiesOf(page).length === 0 && 'has no Content-Security-Policy.',
    samples: {
      hit: [{}],
      miss: [
        csp("default-src 'self'"),
        { status: 404 },
        { body: `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">` },
      ],
    },
  }),
  definePageCheck({
    ...HARDENING,
    id: 'weak-csp',
    name: 'The content security policy lets any script run',
    score: 2.6,
    summary: 'The policy admits inline scripts or scripts from anywhere, so it does not stop injected code.',
    solution: 'Replace these sources with a nonce or hashes.',
    references: [cheatSheet('Content_Security_Policy')],
    fault(page) {
      const lists = policiesOf(page).map((policy) => policy.get('script-src') ?? policy.get('default-src'));
      const loose = lists.filter((sources) => sources !== undefined).map(looseSources);
      return (
        loose.length > 0 && loose.every(({ length }) => length > 0) && `admits scripts from ${listed(loose.flat())}`
      );
    },
    samples: {
      hit: [csp("script-src 'self' 'unsafe-inline'"), csp('default-src *')],
      miss: [
        {},
        csp("script-src 'nonce-a' 'unsafe-inline'"),
        csp("default-src *; script-src 'self'"),
        csp("default-src *, script-src 'self'"),
      ],
    },
  }),
  definePageCheck({
    ...HARDENING,
    id: 'clickjacking',
    name: 'A page with a form can be framed by any site',
    group: 'web-app',
    score: 3.1,
    cwe: 1021,
    summary: 'Another site can show this page under its own, and trick a visitor into using the form.',
    solution: "Send `Content-Security-Policy: frame-ancestors 'self'`.",
    references: [cheatSheet('Clickjacking_Defense')],
    fault: (page) =>
      elementsOf(page, 'form').some(({ attributes }) => attributes.method?.toLowerCase() === 'post') &&
      !/deny|sameorigin/i.test(page.headers['x-frame-options'] ?? '') &&
      !/frame-ancestors\s+(?!\*(?:[\s;]|$))\S/i.test(page.headers['content-security-policy'] ?? '') &&
      'has a form, and neither frame-ancestors nor X-Frame-Options limits who may frame it.',
    samples: {
      hit: [{ body: '<form method="post">' }, { ...csp('frame-ancestors *'), body: '<form method="post">' }],
      miss: [
        {},
        { body: '<form method="post">', headers: { 'x-frame-options': 'DENY' } },
        { ...csp("frame-ancestors 'none'"), body: '<form method="post">' },
      ],
    },
  }),
  definePageCheck({
    ...HARDENING,
    id: 'missing-nosniff',
    name: 'Browsers may guess the type of a site’s files',
    score: 0,
    summary: 'A browser that guesses can run an uploaded file as a script or a style sheet.',
    solution: 'Send `X-Content-Type-Options: nosniff` with every reply.',
    references: [HEADERS],
    needsTls: true,
    fault: ({ headers }) =>
      !/nosniff/i.test(headers['x-content-type-options'] ?? '') && 'sends no X-Content-Type-Options: nosniff.',
    samples: { hit: [{}], miss: [{ headers: { 'x-content-type-options': 'nosniff' } }] },
  }),
  definePageCheck({
    ...LEAK,
    id: 'leaky-referrer-policy',
    name: 'A site tells other sites its visitors’ full addresses',
    score: 2.6,
    summary: 'Every site that the page links to or loads from gets the whole URL, with any token in it.',
    solution: 'Send `Referrer-Policy: strict-origin-when-cross-origin`.',
    fault: ({ headers }) =>
      /unsafe-url\s*$/i.test(headers['referrer-policy'] ?? '') && 'sends Referrer-Policy: unsafe-url.',
    samples: {
      hit: [{ headers: { 'referrer-policy': 'unsafe-url' } }],
      miss: [{}, { headers: { 'referrer-policy': 'unsafe-url, same-origin' } }],
    },
  }),
  definePageCheck({
    ...LEAK,
    id: 'platform-version-header',
    name: 'Headers give the application platform’s version',
    score: 0,
    summary: 'An exact version tells an attacker which known flaws to try.',
    solution:
      'Turn the header off, for example with `expose_php = Off` or `enableVersionHeader="false"`, or strip it at the proxy.',
    fault(_, { replies }) {
      const found = headersWhere(
        replies,
        (name, value) => /^x-(?:powered-by|aspnet(?:mvc)?-version)$/.test(name) && /\d\.\d/.test(value),
      );
      return found && `sends ${found}`;
    },
    samples: {
      hit: [{ headers: { 'x-powered-by': 'PHP/8.3.1' } }],
      miss: [{ headers: { 'x-powered-by': 'Express' } }],
    },
  }),
  definePageCheck({
    ...LEAK,
    id: 'internal-address-header',
    name: 'Headers give away an internal address',
    score: 2.6,
    summary: 'The address of a server behind the proxy helps an attacker who finds a way to send requests inside.',
    solution: 'Strip the header at the proxy, and have the application build its redirects from its public name.',
    fault(_, { replies, site }) {
      const found = headersWhere(
        replies,
        (name, value) => ROUTING_HEADER.test(name) && PRIVATE_ADDRESS.test(value) && !value.includes(site.address),
      );
      return found && `sends ${found}`;
    },
    samples: {
      hit: [{ headers: { 'x-backend-server': '10.0.3.7:8080' } }],
      miss: [{ headers: { server: 'App/10.0.3.7', via: '1.1 110.0.3.7' } }],
    },
  }),
];
