import type { IncomingHttpHeaders, OutgoingHttpHeaders, RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { days, fromNow } from '@foreshore/shared/time';
import { addressAt, boundsOf } from '@foreshore/shared/values/address-numbers';
import { isInRange } from '@foreshore/shared/values/addresses';
import { isUnder } from '@foreshore/shared/values/names';
import type { Host } from './host.ts';
import type { Lab } from './lab.ts';

interface Asked {
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: unknown;
}

type Answer = { status?: number; headers?: OutgoingHttpHeaders; json?: unknown; text?: string } | 'hang' | undefined;

/** A stand-in for an outside service. Undefined is a 404. */
export type Service = (asked: Asked) => Answer;

/** Serves stand-ins over HTTPS under their real names. The table is read for every request, so that a test can change it. */
export function serveServices(lab: Lab, services: Record<string, Service>): Host {
  const serve: RequestListener = (request, response) =>
    void text(request).then((sent) => {
      const { hostname, pathname: path, searchParams } = new URL(request.url ?? '/', `https://${request.headers.host}`);
      const body: unknown = sent ? JSON.parse(sent) : undefined;
      const answer = services[hostname]?.({
        path,
        query: Object.fromEntries(searchParams),
        headers: request.headers,
        body,
      });
      if (answer === 'hang') return;
      response
        .writeHead(answer ? (answer.status ?? 200) : 404, answer?.headers)
        .end(answer?.text ?? JSON.stringify(answer?.json));
    });
  return lab.host(Object.keys(services)).https({ pages: { '*': serve } });
}

/** crt.sh, with a certificate for each name. */
export const serveCertificateLog = (lab: Lab, names: string[]): Host =>
  serveServices(lab, {
    'crt.sh': ({ query: { q = '' } }) => ({
      json: names
        .filter((name) => isUnder(name, q.replace('%.', '')))
        .map((name) => ({ common_name: name, name_value: name })),
    }),
  });

const party = (role: string, name: string): object => ({
  objectClassName: 'entity',
  roles: [role],
  vcardArray: ['vcard', [['fn', {}, 'text', name]]],
});

const event = (eventAction: string, inDays: number): object => ({ eventAction, eventDate: fromNow(days(inDays)) });

function domainOf(ldhName: string, holder: string): object {
  return {
    objectClassName: 'domain',
    ldhName,
    status: ['active'],
    events: [event('registration', -1000), event('expiration', 300)],
    entities: [party('registrar', 'Practice Registrar'), party('registrant', holder)],
  };
}

function networkOf(range: string, holder: string): object {
  const [startAddress, endAddress] = boundsOf(range).map(addressAt);
  const entities = [party('registrant', holder)];
  return { objectClassName: 'ip network', handle: range, name: 'PRACTICE-NET', startAddress, endAddress, entities };
}

/** IANA's list of RDAP servers, and one registry for `.example` and all addresses. `holders` is by domain or range. */
export function serveRegistry(lab: Lab, holders: Record<string, string>): Host {
  const covered: Record<string, string[]> = { dns: ['example'], ipv4: ['0.0.0.0/0'], ipv6: ['2000::/3'] };
  return serveServices(lab, {
    'data.iana.org': ({ path }) => ({
      json: {
        services: [[covered[path.replace(/^\/rdap\/(\w+)\.json$/, '$1')] ?? [], ['https://rdap.registry.example/']]],
      },
    }),
    'rdap.registry.example'({ path }) {
      const [, kind, value = ''] = path.split('/');
      const [key, holder] =
        Object.entries(holders).find(([one]) =>
          kind === 'ip' ? one.includes('/') && isInRange(value, one) : one === value,
        ) ?? [];
      return key && holder ? { json: (kind === 'ip' ? networkOf : domainOf)(key, holder) } : undefined;
    },
  });
}
