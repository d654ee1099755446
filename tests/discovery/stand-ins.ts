export const KEY = 'the-secret-key';

const host = (label) => `${label}.acme.example`;
const filler = (count, make) => Array.from({ length: count }, (_, index) => make(`filler${index}.other.example`));
const unless = (isKeyed, answer) => (isKeyed ? answer : { status: 401 });
const card = (name) => ['vcard', [['fn', {}, 'text', name]]];

const reverse =
  (kind) =>
  ({ query }) => {
    const names = query.from === 'filler298.other.example' ? [host('two')] : [host('one'), ...filler(299, String)];
    return unless(query.apiKey === KEY && query[kind], { json: { result: names.map((name) => ({ name })) } });
  };

/** Each source as its documents describe it. One that pages gives `one` on the first page, and `two` only on a later one. */
export const STAND_INS = {
  'crt.sh': ({ query }) =>
    query.output === 'json' && { json: [{ common_name: host('one'), name_value: `Acme Widgets\n${host('two')}` }] },

  'api.certspotter.com': ({ query, headers }) =>
    unless(headers.authorization === `Bearer ${KEY}`, {
      json: { first: [{ id: '7', dns_names: [host('one')] }], 7: [{ id: '9', dns_names: [host('two')] }], 9: [] }[
        query.after ?? 'first'
      ],
    }),

  'api.platform.censys.io': ({ body, headers }) =>
    unless(headers.authorization === `Bearer ${KEY}`, {
      json: {
        result: {
          hits: [{ certificate_v1: { resource: { names: [host(body.page_token === 'more' ? 'two' : 'one')] } } }],
          next_page_token: body.page_token ? '' : 'more',
        },
      },
    }),

  'web.archive.org': ({ query }) => ({
    text:
      query.resumeKey === 'example,acme)/ 2020'
        ? `https://${host('two')}/\n`
        : `http://${host('one')}:80/a?b\n\nexample%2Cacme%29%2F+2020\n`,
  }),

  'index.commoncrawl.org'({ path, query }) {
    if (path === '/collinfo.json') return { json: [{ id: 'CC-MAIN-2026-08' }, { id: 'CC-MAIN-2026-04' }] };
    if (path !== '/CC-MAIN-2026-08-index') return undefined;
    return { json: query.showNumPages ? { pages: 2 } : { url: `https://${host(['one', 'two'][query.page])}/page` } };
  },

  'api.hackertarget.com': () => ({ text: `${host('one')},192.0.2.1\n${host('two')},192.0.2.2` }),

  'otx.alienvault.com': ({ headers }) =>
    unless(headers['x-otx-api-key'] === KEY, {
      json: { passive_dns: [{ hostname: host('one') }, { hostname: host('two') }] },
    }),

  'urlscan.io'({ query }) {
    const domains = query.search_after === '1700,abc' ? [host('two')] : [host('one'), ...filler(99, String)];
    return { json: { results: domains.map((domain) => ({ page: { domain }, sort: [1700, 'abc'] })) } };
  },

  'api.shodan.io': ({ query }) =>
    unless(query.key === KEY, { json: { subdomains: [query.page === '2' ? 'two' : 'one'], more: query.page === '1' } }),

  'www.virustotal.com': ({ query, headers }) =>
    unless(headers['x-apikey'] === KEY, {
      json:
        query.cursor === 'more'
          ? { data: [{ id: host('two') }], meta: {} }
          : { data: [{ id: host('one') }], meta: { cursor: 'more' } },
    }),

  'api.securitytrails.com': ({ path, query, headers }) =>
    unless(headers.apikey === KEY, {
      json: path.endsWith('/subdomains')
        ? { subdomains: ['one', 'two'] }
        : { records: [{ hostname: host(query.page === '2' ? 'two' : 'one') }], meta: { total_pages: 2 } },
    }),

  'reverse-ip.whoisxmlapi.com': reverse('ip'),
  'reverse-mx.whoisxmlapi.com': reverse('mx'),
  'reverse-ns.whoisxmlapi.com': reverse('ns'),
  'reverse-whois.whoisxmlapi.com': ({ body }) =>
    unless(body.apiKey === KEY, {
      json:
        body.searchAfter === 17
          ? { domainsList: [host('two')], nextPageSearchAfter: null }
          : { domainsList: [host('one')], nextPageSearchAfter: 17 },
    }),

  'rdap.arin.net'({ path }) {
    const names = { ONE: 'Acme Widgets, Inc.', TWO: 'ACME WIDGETS LLC', NAMESAKE: 'Acme Widgets and Anvils' };
    if (path.endsWith('/entities'))
      return {
        json: {
          entitySearchResults: Object.entries(names).map(([handle, name]) => ({ handle, vcardArray: card(name) })),
        },
      };
    const prefix = { ONE: '192.0.2', TWO: '198.51.100', NAMESAKE: '203.0.113' }[path.split('/').at(-1)];
    return { json: { networks: [{ startAddress: `${prefix}.0`, endAddress: `${prefix}.255` }] } };
  },

  'stat.ripe.net'({ path, query }) {
    const holders = {
      AS64500: 'ACME-AS Acme Widgets Ltd',
      AS64501: 'ACMEW - Acme Widgets, US',
      AS64502: 'OTHER Acme Anvils',
    };
    const suggestions = Object.entries(holders).map(([value, description]) => ({ value, description }));
    if (path.includes('searchcomplete')) return { json: { data: { categories: [{ suggestions }] } } };
    const prefix = { AS64500: '192.0.2.0/24', AS64501: '198.51.100.0/24', AS64502: '203.0.113.0/24' }[query.resource];
    return { json: { data: { prefixes: [{ prefix }] } } };
  },
};
