import { type Lab, serveServices } from '@foreshore/lab';
import { isUnder } from '@foreshore/shared/values/names';
import { BLOCKS, HALCYON } from '../world/places.ts';
import { endsOf } from './registries.ts';

/** Names that only an archive or a word list knows, so that the discovery paths differ. */
const NEVER_CERTIFIED = /^(legacy|edi|ftp|promo|printer|cache-01|db|sg|warehouse|ns1|dev|relay-\w+)\./;

/** The sources that are on without a key. Common Crawl is down, to show what a failed source looks like. */
export function serveSources(lab: Lab, names: string[]): void {
  const below = (pattern = ''): string[] =>
    names.filter((name) => isUnder(name, pattern.replace(/^[%*]\./, '').replace('/*', '')));
  const archived = (pattern?: string): string[] => below(pattern).filter((name) => NEVER_CERTIFIED.test(name));
  const addressOf = (name: string): string => {
    const answer = lab.dns.resolve(name, 'A').answers.at(-1);
    return answer?.type === 'A' ? answer.data : '192.0.2.1';
  };

  serveServices(lab, {
    'crt.sh'({ query: { q, O: organization } }) {
      const issued = organization === HALCYON ? ['www.halcyon-rail.example', 'halcyon-cold.example'] : [];
      const found = q ? below(q).filter((name) => !NEVER_CERTIFIED.test(name)) : issued;
      return { json: found.map((name) => ({ common_name: name, name_value: name })) };
    },
    'web.archive.org': ({ query }) => ({
      text: archived(query.url)
        .map((name) => `http://${name}/\n`)
        .join(''),
    }),
    'api.hackertarget.com': ({ query }) => ({
      text:
        archived(query.q)
          .map((name) => `${name},${addressOf(name)}`)
          .join('\n') || 'No records found',
    }),
    'index.commoncrawl.org': () => ({ status: 503, text: 'Service Unavailable' }),
    'rdap.arin.net'({ path, query }) {
      const holder = { handle: 'HALCYON-1', vcardArray: ['vcard', [['fn', {}, 'text', HALCYON]]] };
      if (path.endsWith('/entities'))
        return { json: { entitySearchResults: /halcyon/i.test(query.fn ?? '') ? [holder] : [] } };
      const own = BLOCKS.filter(({ carrier }) => carrier.name === HALCYON);
      return { json: { networks: own.map(({ range }) => endsOf(range)) } };
    },
  });
}
