import type { Site } from '@foreshore/shared/scanning/subject';
import { days, seconds } from '@foreshore/shared/time';
import { type Check, defineCheck, type Sample } from '../../check.ts';
import { capture, type Exchange } from '../../evidence/capture.ts';
import { isFailure } from '../../probes/web/ask.ts';
import { urlsOf } from '../../probes/web/elements.ts';
import { CLEAR_LOGINS, PLAIN_SITE, plainPage } from '../../probes/web/logins.ts';
import type { PathAnswers } from '../../probes/web/path-questions.ts';
import { foundOn, sitePaths } from '../../probes/web/site-paths.ts';
import type { Answered } from '../paths/define.ts';
import { cheatSheet, mdn, rfc } from '../references.ts';
import { SAMPLE_ORIGIN, sampleReply } from '../sample-reply.ts';
import { definePageCheck, listed, PLAIN_URL } from './define.ts';
import { policiesOf } from './headers.ts';

const SHORTEST_HSTS = days(180) / seconds(1);
export const CLEARTEXT = {
  type: 'other',
  group: 'encryption',
  cwe: 319,
  references: [cheatSheet('Transport_Layer_Security')],
} satisfies Partial<Check>;

const hstsAge = (replies: Exchange[]): number =>
  Math.max(
    ...replies.map(({ headers }) =>
      Number(/max-age\s*=\s*"?(\d+)/i.exec(headers['strict-transport-security'] ?? '')?.[1] ?? 0),
    ),
  );
const hsts = (age: number): Partial<Exchange> => ({ headers: { 'strict-transport-security': `max-age=${age}` } });
const plainSite = (home: Partial<Exchange>, others: PathAnswers = {}): Sample<Site, Answered> => ({
  seen: { answers: { ...plainPage(sampleReply({ url: PLAIN_URL, body: '<html>', ...home })), ...others } },
});

export const transportChecks: Check[] = [
  definePageCheck({
    ...CLEARTEXT,
    id: 'missing-hsts',
    name: 'Browsers are not told to keep to HTTPS',
    score: 3.1,
    summary:
      'Without Strict-Transport-Security, someone on the same network can keep a visitor on plain HTTP and read the traffic.',
    solution: 'Send `Strict-Transport-Security: max-age=31536000` with every HTTPS reply.',
    references: [rfc(6797)],
    needsTls: true,
    fault: (_, { site, replies }) =>
      site.asset.type === 'domain' &&
      hstsAge(replies) === 0 &&
      'sends no Strict-Transport-Security header that is in force.',
    samples: { hit: [{}, hsts(0)], miss: [hsts(300), { url: PLAIN_URL }] },
  }),
  definePageCheck({
    ...CLEARTEXT,
    id: 'short-hsts',
    name: 'Browsers soon forget to keep to HTTPS',
    score: 2,
    summary: 'The HSTS policy lasts under six months, so occasional visitors are not protected by it.',
    solution: 'Raise max-age in Strict-Transport-Security to 31536000.',
    references: [rfc(6797, '11.2')],
    needsTls: true,
    fault(_, { replies }) {
      const age = hstsAge(replies);
      return age > 0 && age < SHORTEST_HSTS && `sets Strict-Transport-Security for only ${age} seconds.`;
    },
    samples: { hit: [hsts(300)], miss: [{}, hsts(SHORTEST_HSTS)] },
  }),
  defineCheck<Site, Answered>({
    ...CLEARTEXT,
    id: PLAIN_SITE,
    name: 'A site is served without encryption',
    score: 3.7,
    summary: 'Anyone on the way can read and change the pages that visitors get over plain HTTP.',
    solution: 'Answer every plain HTTP request with a permanent redirect to HTTPS.',
    reads: sitePaths,
    judge(seen, { origin }) {
      const pages = seen.answers[PLAIN_SITE] ?? [];
      if (isFailure(pages)) return pages;
      const [page] = pages;
      if (!page) return [];
      const found = foundOn(seen);
      if (found.some((id) => id in CLEAR_LOGINS))
        return { supersededBecause: 'The site also takes passwords without encryption, which is an issue of its own.' };
      if (found.some((id) => id.endsWith('-no-auth')))
        return { supersededBecause: 'The whole tool is open without a login, which is an issue of its own.' };
      const evidence = `${page.url} gives a page instead of a redirect to HTTPS.`;
      return [{ location: origin, evidence, requests: [capture(page)] }];
    },
    samples: {
      hit: [plainSite({})],
      miss: [
        plainSite({ url: SAMPLE_ORIGIN }),
        plainSite({ status: 301 }),
        plainSite({}, { 'cleartext-login-form': [sampleReply({})] }),
        { seen: { ...plainSite({}).seen, foundElsewhere: ['consul-no-auth'] } },
      ],
    },
  }),
  definePageCheck({
    ...CLEARTEXT,
    id: 'https-downgrade',
    name: 'HTTPS redirects to plain HTTP',
    score: 4.8,
    summary: 'Visitors who arrive over an encrypted connection are sent on over one that can be read and changed.',
    solution: 'Redirect to an https address. Behind a proxy, have the application honour X-Forwarded-Proto.',
    needsTls: true,
    fault: ({ status, headers: { location = '' } }) =>
      status >= 300 && status < 400 && /^http:/i.test(location) && `redirects to ${location}`,
    samples: {
      hit: [{ status: 302, headers: { location: PLAIN_URL } }],
      miss: [{ status: 302, headers: { location: '/login' } }],
    },
  }),
  definePageCheck({
    ...CLEARTEXT,
    id: 'mixed-content',
    name: 'An HTTPS page loads code over plain HTTP',
    score: 3.7,
    summary:
      'Browsers block these scripts and frames. In clients that do not, anyone on the way can take over the page.',
    solution: 'Load each of them from an https address.',
    references: [mdn('Security/Mixed_content')],
    needsTls: true,
    fault(page) {
      const plain = listed(
        urlsOf(page, 'script', 'iframe')
          .filter(({ protocol }) => protocol === 'http:')
          .map(String),
      );
      return !policiesOf(page).some((policy) => policy.has('upgrade-insecure-requests')) && plain && `loads ${plain}`;
    },
    samples: {
      hit: [{ body: '<script src="http://cdn.example/a.js"></script>' }],
      miss: [
        { body: '<script src="//cdn.example/a.js"></script><a href="http://a.example">' },
        { body: '<!--[if lt IE 9]><script src="http://cdn.example/a.js"></script><![endif]-->' },
        {
          body: '<meta http-equiv="Content-Security-Policy" content="upgrade-insecure-requests"><iframe src="http://a.example">',
        },
      ],
    },
  }),
];
