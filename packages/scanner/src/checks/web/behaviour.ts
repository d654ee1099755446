import { type Check, type CheckDescription, defineCheck, type Superseded } from '../../check.ts';
import { capture, type Exchange } from '../../evidence/capture.ts';
import { isFailure } from '../../probes/web/ask.ts';
import { type Behaviour, behaviour, STRANGER, STRANGER_ORIGIN } from '../../probes/web/behaviour.ts';
import { redirectOf } from '../../probes/web/home-page.ts';
import { cheatSheet, HOST_HEADER, HTTP_METHODS, mdn, rfc } from '../references.ts';
import { sampleReply } from '../sample-reply.ts';

const WITHOUT_SESSIONS = {
  score: 3.1,
  note: 'No cookie or login was seen on the site, so this is rated low. If it has sessions, it is as serious as described.',
};

interface BehaviourCheckData extends CheckDescription {
  of: Exclude<keyof Behaviour, 'hasSessions'>;
  /** The fault gives away only what a visitor's session may see, so it is rated low on a site without sessions. */
  needsSessions?: boolean;
  /** What is wrong with one reply, if anything, in words that follow its address. */
  fault(reply: Exchange, seen: Behaviour): string | false | Superseded;
  samples: { hit: Partial<Exchange>[]; miss: Partial<Exchange>[] };
}

function defineBehaviourCheck(data: BehaviourCheckData): Check {
  const sampleOf = (parts: Partial<Exchange>): { seen: Behaviour } => {
    const reply = sampleReply(parts);
    return { seen: { fromStranger: reply, fromSandbox: reply, options: reply, returns: [reply] } };
  };
  return defineCheck({
    ...data,
    reads: behaviour,
    judge(seen, { origin }) {
      const replies = [seen[data.of]].flat();
      for (const reply of replies) {
        const fault = !isFailure(reply) && data.fault(reply, seen);
        if (!fault) continue;
        if (typeof fault === 'object') return fault;
        const finding = { location: origin, evidence: `${reply.url} ${fault}`, requests: [capture(reply)] };
        if (!data.needsSessions || seen.hasSessions) return [finding];
        return [
          { ...finding, score: WITHOUT_SESSIONS.score, evidence: `${finding.evidence}\n${WITHOUT_SESSIONS.note}` },
        ];
      }
      return replies.find(isFailure) ?? [];
    },
    samples: { hit: data.samples.hit.map(sampleOf), miss: data.samples.miss.map(sampleOf) },
  });
}

const trusts = ({ headers }: Exchange, origin: string): boolean =>
  headers['access-control-allow-origin'] === origin && headers['access-control-allow-credentials'] === 'true';
const trusting = (origin: string): Partial<Exchange> => ({
  headers: { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' },
});
const sendsToStranger = (reply: Exchange): boolean => redirectOf(reply)?.hostname === STRANGER;
const redirecting = (location: string): Partial<Exchange> => ({ status: 302, headers: { location } });

const CORS = {
  type: 'dast',
  group: 'web-app',
  cwe: 942,
  needsSessions: true,
  solution: 'Compare the Origin header with a fixed list of your own sites, and allow only those.',
} as const;

export const behaviourChecks: Check[] = [
  defineBehaviourCheck({
    ...CORS,
    id: 'cors-any-origin',
    name: 'Any site may read this one as the visitor',
    score: 7.4,
    summary:
      'The site allows whatever origin asks, with cookies, so a page that a visitor opens elsewhere can read their data here.',
    references: [mdn('HTTP/CORS')],
    of: 'fromStranger',
    fault: (reply) =>
      trusts(reply, STRANGER_ORIGIN) && `allows the made-up origin ${STRANGER_ORIGIN}, with credentials.`,
    samples: {
      hit: [trusting(STRANGER_ORIGIN)],
      miss: [trusting('*'), { headers: { 'access-control-allow-origin': STRANGER_ORIGIN } }],
    },
  }),
  defineBehaviourCheck({
    ...CORS,
    id: 'cors-null-origin',
    name: 'Sandboxed pages may read this site as the visitor',
    score: 6.5,
    summary:
      'The site allows the origin “null”, with cookies, and any site can take that origin by using a sandboxed frame.',
    references: [mdn('HTTP/Headers/Access-Control-Allow-Origin')],
    of: 'fromSandbox',
    fault: (reply, { fromStranger }) =>
      trusts(reply, 'null') &&
      (!isFailure(fromStranger) && trusts(fromStranger, STRANGER_ORIGIN)
        ? { supersededBecause: 'The site allows every origin, which is an issue of its own.' }
        : 'allows the origin null, with credentials.'),
    samples: { hit: [trusting('null')], miss: [trusting('https://www.example.com')] },
  }),
  defineBehaviourCheck({
    id: 'open-redirect',
    name: 'A link can send visitors on to any site',
    type: 'dast',
    group: 'web-app',
    score: 6.1,
    cwe: 601,
    summary: 'A link that starts with your name can end on a phishing page, or carry a login token there.',
    solution: 'Accept only paths within the site as the place to go next, or compare the host with a fixed list.',
    references: [cheatSheet('Unvalidated_Redirects_and_Forwards')],
    of: 'returns',
    fault: (reply) => sendsToStranger(reply) && `redirects to ${reply.headers.location}`,
    samples: {
      hit: [redirecting(`${STRANGER_ORIGIN}/`), redirecting(`//${STRANGER}`)],
      miss: [redirecting(`/login?next=${STRANGER_ORIGIN}/`)],
    },
  }),
  defineBehaviourCheck({
    id: 'forwarded-host-trusted',
    name: 'A request header decides where the site’s links lead',
    type: 'dast',
    group: 'web-app',
    score: 5.4,
    cwe: 644,
    summary:
      'The site builds addresses from X-Forwarded-Host, which anyone can send. That can poison a cache or a password reset mail.',
    solution: 'Have the proxy overwrite X-Forwarded-Host, and give the application its public name as a setting.',
    references: [HOST_HEADER],
    of: 'fromSandbox',
    fault: (reply) =>
      (sendsToStranger(reply) || reply.body.includes(STRANGER)) &&
      `took the host from X-Forwarded-Host: ${reply.headers.location ?? reply.body}`,
    samples: {
      hit: [redirecting(`${STRANGER_ORIGIN}/login`), { body: `<script src="//${STRANGER}/a.js">` }],
      miss: [redirecting('/login')],
    },
  }),
  defineBehaviourCheck({
    id: 'http-trace-offered',
    name: 'The server offers the TRACE method',
    type: 'other',
    group: 'misconfiguration',
    score: 2.6,
    cwe: 749,
    summary: 'TRACE echoes a request as the server got it, with any secret header that a proxy added.',
    solution: 'Turn it off: `TraceEnable off` in Apache, or a request filter in IIS.',
    references: [HTTP_METHODS],
    of: 'options',
    fault: ({ status, headers: { allow = '' } }) =>
      status < 300 && /\bTRACE\b/.test(allow) && `answers OPTIONS with Allow: ${allow}`,
    samples: { hit: [{ headers: { allow: 'GET,HEAD,TRACE' } }], miss: [{ headers: { allow: 'GET,HEAD' } }] },
  }),
  defineBehaviourCheck({
    id: 'webdav-enabled',
    name: 'WebDAV is turned on',
    type: 'other',
    group: 'attack-surface',
    score: 3.7,
    cwe: 749,
    summary:
      'WebDAV lets clients list, upload and move files, and is often left on by mistake. Nothing was written to test it.',
    solution: 'Turn WebDAV off, or make sure that every one of its methods needs a login.',
    references: [HTTP_METHODS, rfc(4918, '20')],
    of: 'options',
    fault: ({ status, headers: { dav = '' } }) =>
      status < 300 && /^1\b/.test(dav) && `answers OPTIONS with DAV: ${dav}`,
    samples: { hit: [{ headers: { dav: '1,2' } }], miss: [{}, { status: 401, headers: { dav: '1,2' } }] },
  }),
];
