import { domainToASCII, domainToUnicode } from 'node:url';
import { chunks } from '@foreshore/shared/collections';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { FIELDS } from '../../packages/core/src/query/fields/index.ts';
import { placeInRange } from '../../packages/ledger/src/vulnerabilities/index.ts';
import { draw, valuesOf } from '../inventory/scene.ts';
import { expect, test } from '../ledger/support.ts';
import { CLOSED, FTP, MAIL, MUNICH, page, plantEstate, RDP, WEB } from './estate.ts';

const WWW = 'www.acme.example';
const AT_MAIL = ['198.51.100.5', FTP, MAIL, 'mail.acme.example'];

const ANSWERS = {
  'type:port service:rdp first_seen:<7d': [RDP],
  'service:"Remote Desktop" exposed:true,false': [CLOSED, RDP],
  'service:https': [WEB],
  'login:true AND NOT cdn:*': [WEB, WWW],
  'login:true cdn:cloudflare http_status:4xx': ['shop.acme.example'],
  'title:"übersicht: 100% \\"acme" header:server:nginx -header:x-powered-by': [WEB, WWW],
  'title:=sho OR title:1_0 OR title:s*p': ['shop.acme.example'],
  'product:exim version:<4.100': [MAIL],
  'product:exim version:>=4.100 product:openssl': [],
  '(product:exim version:>=4.100) product:openssl': [RDP],
  'product:exim NOT version:4.96': [FTP, RDP],
  'product:exim NOT product:openssl': [FTP],
  'product:exim version:unknown': [FTP],
  'product:httpd version:[2.4.40 TO 2.4]': [WEB],
  '(port:21 OR port:25) tag:prod': [FTP, MAIL],
  'port:(21 or 3389)': [FTP, RDP],
  'port:20-30 first_seen:2020-03-04': [FTP],
  'port:>25 || first_seen:>1y': [WEB, '192.0.2.2:443', FTP, RDP],
  'name:mail.acme.example': [FTP, MAIL, 'mail.acme.example'],
  'name:198.51.100.5': ['198.51.100.5'],
  'name:*.acme.example type:certificate': ['cert-www'],
  'https://Portal.acme.example:8443/login?next=/': ['cert-www'],
  münchen: [MUNICH, RDP],
  'ÜNCH name:mü*.example name:münchen.acme.example': [MUNICH, RDP],
  'value:mün': [MUNICH],
  'name:mön': [],
  'ip:198.51.100.0/24': AT_MAIL,
  'country:Germany asn:AS64500 as_name:hosting cloud:aws root:acme.example': AT_MAIL,
  '2001:DB8:0::9': ['2001:db8::9', MUNICH, RDP],
  'cert_issuer:"let\'s encrypt" cert_expires:<30d cert_status:expires': ['cert-www', WWW],
  'cert_expires:<7d': [],
  'cve-2023-42115': [MAIL],
  'check:weak-* severity:>=high': [],
  'check:weak-cipher cve:2023-42115 status:open': [MAIL],
  'severity:<medium kev:false': [FTP, MAIL],
  'has_own_issues:true NOT severity:critical': [FTP, WWW],
  'title:"\'; DROP TABLE assets; --" OR tag:%': [],
};

const withQuery = (path, query) => `${path}?query=${encodeURIComponent(query)}`;

test('queries find what they say, in assets, issues and the portfolio', async ({ product, tenant }) => {
  const { id, ledger } = await plantEstate(product, tenant);
  const found = async (query, path = '/search') => valuesOf(await tenant.list(withQuery(path, query)));

  for (const [query, values] of Object.entries(ANSWERS))
    expect(await found(query), query).toEqual(valuesOf(values.map((value) => ({ value }))));
  expect(await tenant.get(withQuery('/search', 'port:25'))).toMatchObject([
    { hostnames: ['mail.acme.example'], service: 'smtp', products: [{ name: 'Exim', version: '4.96' }, {}] },
  ]);
  expect(valuesOf(await tenant.assets('assetType=port&query=tag:PROD&port=21'))).toEqual([FTP]);

  const issues = async (query) => {
    const { body } = await tenant.send('GET', withQuery('/vulnerabilities', query));
    expect(body.pagination.totalItems, query).toBe(body.data.length);
    return body.data.map(({ alertId, asset }) => `${alertId} ${asset.value}`).toSorted();
  };
  expect(await issues('severity:low product:exim version:<4.100')).toEqual([`weak-cipher ${MAIL}`]);
  expect(await issues('kev:true OR login:true')).toEqual([`CVE-2023-42115 ${MAIL}`, `leak ${WWW}`]);
  expect(await issues('NOT severity:>3.1 status:open')).toEqual([`weak-cipher ${FTP}`, `weak-cipher ${MAIL}`]);
  expect(await issues('overflow')).toEqual([`CVE-2023-42115 ${MAIL}`]);

  // A fixed issue no longer describes its asset, unless the query asks about statuses.
  await ledger.change({ status: 'fixed' }, 'CVE-2023-42115');
  expect([await found('kev:true'), await found('kev:true status:fixed')]).toEqual([[], [MAIL]]);
  await ledger.hand(ledger.one.home, { facts: [page('Welcome')] });
  expect([await found('login:true -cdn:*'), await found('title:welcome')]).toEqual([[], [WEB, WWW]]);
  await ledger.hand(ledger.one.home, { outcome: 'closed' });
  expect(await found('title:welcome')).toEqual([]);

  // The lists' own filters.
  expect(valuesOf(await tenant.assets('assetType=port&valueIncludes=mail.acme'))).toEqual([FTP, MAIL, CLOSED]);
  expect(valuesOf(await tenant.assets('assetType=ssl&valueIncludes=portal'))).toEqual(['cert-www']);
  expect(valuesOf(await tenant.assets('valueIncludes=https://München.acme.example/a'))).toEqual([MUNICH]);
  expect(valuesOf(await tenant.assets('tags=pROD'))).toEqual(['mail.acme.example']);
  const tagged = await tenant.put(`/assets/${id[FTP]}`, { tags: ['Old', 'OLD'] });
  expect(tagged.tags.map(({ name }) => name)).toEqual(['Old']);

  const { id: tenantId } = await product.db.tenant.create({ data: { name: 'Birch' } });
  const membership = { tenantId, userId: tenant.account.id, role: 'viewer' };
  await product.db.asset.create({ data: { tenantId, type: 'domain', value: 'birch.example', isRoot: true } });
  await draw(product, { id: tenantId }, ['birch.example resolvesTo 192.0.2.77', '192.0.2.77 listensOn 192.0.2.77:25']);
  await product.db.asset.updateMany({ where: { tenantId }, data: { standing: 'inventory', isExposed: true } });
  expect(await found('port:25', '/portfolio/search')).toEqual([MAIL]);
  await product.db.membership.create({ data: membership });
  expect(await found('port:25', '/portfolio/search')).toEqual(['192.0.2.77:25', MAIL]);
  expect(await found('name:birch type:port', '/portfolio/search')).toEqual(['192.0.2.77:25']);

  // An id is known if it is a shared check's, or one that a searched tenant has imported.
  const imported = { name: 'Their own', type: 'other', group: '', score: 5, description: '', solution: '' };
  await product.db.definition.create({ data: { ...imported, id: 'birch-pentest', tenantId: membership.tenantId } });
  await product.db.definition.create({ data: { ...imported, id: 'cleartext-login-form' } });
  const problem = async (path, query) => (await tenant.send('GET', withQuery(path, query))).body.error?.fields.query;
  for (const path of ['/search', '/assets', '/vulnerabilities', '/portfolio/search/summary'])
    expect(await problem(path, 'port:25 check:weak-ciper')).toMatch(/Did you mean "weak-cipher"\? \(At character 15/);
  expect(await problem('/search', 'check:birch-pentes')).toMatch(/There is no check "birch-pentes". To search/);
  expect(await problem('/search', 'check:birch-*')).toMatch(/There is no check/);
  expect(await problem('/portfolio/search', 'check:Birch-Pentest,CVE-2099-0001')).toBeUndefined();
  expect((await tenant.get(withQuery('/search/completions', 'check:nosuch'))).problem).toMatchObject({ start: 6 });
  const bulk = { filter: { query: 'NOT check:weak-ciper' }, status: 'fp' };
  expect((await tenant.send('POST', '/vuln-bulk-actions/update-status', bulk)).status).toBe(422);

  const examples = Object.entries(FIELDS).map(([name, { example }]) => `${name}:${example}`);
  for (const some of chunks(examples, 20)) {
    for (const path of ['/vulnerabilities', '/portfolio/search']) await tenant.get(withQuery(path, some.join(' OR ')));
  }

  const summary = await tenant.get(withQuery('/portfolio/search/summary', 'port:25 OR (product:exim version:<4.100)'));
  expect(summary).toMatchObject({
    total: 2,
    facets: { port: [{ value: '25', count: 2 }], country: [{ value: 'DE', count: 1 }] },
    customers: [{ count: 1 }, { count: 1 }],
    notChecked: { unknownVersions: 1, customers: 2 },
  });
  const cve = { title: '', description: '', isRejected: false, modifiedAt: new Date(), rules: {} };
  await product.db.cve.create({ data: { ...cve, id: 'CVE-2023-42115', products: ['exim:exim'] } });
  expect((await tenant.get(withQuery('/search/summary', 'cve:CVE-2023-42115'))).notChecked.unknownVersions).toBe(1);
  const { total, checked } = await tenant.get('/coverage/hosts');
  const own = await tenant.get(withQuery('/search/summary', 'product:exim version:* OR country:de OR product:exmi'));
  expect(own.notChecked.hosts).toMatchObject({ total, checked });
  expect(own.warnings).toEqual([{ message: expect.stringContaining('"exmi" is not in the catalogue') }]);
  expect(Object.values(own.facets).every((values) => values.length > 0)).toBe(true);
  for (const { query, count } of Object.values(own.facets).flat())
    expect(await found(query), query).toHaveLength(count);

  const csv = await fetch(`${product.url}/api${withQuery('/portfolio/search', 'port:25')}`, {
    headers: { Accept: 'text/csv', Authorization: `Bearer ${tenant.account.auth_token}` },
  });
  expect(parse(await csv.text(), { bom: true, columns: true })).toMatchObject([
    { value: MAIL, hostnames: 'mail.acme.example', products: 'Exim 4.96; OpenSSL 5.0' },
    { 'tenant.name': 'Birch' },
  ]);

  const offered = async (query, path = '/search/completions') =>
    (await tenant.get(withQuery(path, query))).options.map(({ text }) => text);
  expect(await offered('port:22 pro')).toEqual(['product:']);
  expect(await offered('product:(exim OR "apa', '/portfolio/search/completions')).toEqual(['"Apache HTTP Server"']);
  expect(await offered('tag:old,p')).toEqual(['Prod']);
  for (const [name] of Object.entries(FIELDS).filter(([, { inUse }]) => inUse))
    expect(await offered(`${name}:`), name).not.toEqual([]);

  // Once a trial has ended, a search would give names away letter by letter.
  await product.db.tenant.update({ where: { id: tenant.id }, data: { kind: 'trial', planExpiredAt: new Date() } });
  for (const path of ['/search', '/search/summary', '/search/completions', '/assets', '/vulnerabilities'])
    expect((await tenant.send('GET', withQuery(path, 'name:mail'))).status, path).toBe(403);
  expect(JSON.stringify([await tenant.list('/search'), await tenant.get('/search/summary')])).not.toMatch(
    /mail\.|Shop|198\.51/,
  );
  expect(await found('port:25', '/portfolio/search')).toEqual(['192.0.2.77:25']);
  expect(await offered('tag:p', '/portfolio/search/completions')).not.toContain('Prod');
});

test('AND, OR and NOT are those of sets, and versions compare as the ledger compares them', async ({
  product,
  tenant,
}) => {
  await plantEstate(product, tenant);
  const found = async (query) => valuesOf(await tenant.list(withQuery('/search', query)));
  const everything = await found('');
  const terms = ['port:<100', 'name:www', 'product:exim', 'comment:*', 'country:de', 'check:leak', 'last_scanned:<1d'];
  const leaves = await Promise.all(terms.map(async (text) => ({ text, values: await found(text) })));
  const combined = (text, holds) => ({ text, values: everything.filter(holds) });
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3, depthSize: 'medium' },
      fc.constantFrom(...leaves),
      tie('query').map(({ text, values }) => combined(`NOT ${text}`, (value) => !values.includes(value))),
      fc
        .tuple(tie('query'), fc.constantFrom(' ', ' AND ', ' OR '), tie('query'))
        .map(([one, word, other]) =>
          combined(`(${one.text}${word}${other.text})`, (value) =>
            [one, other][word === ' OR ' ? 'some' : 'every'](({ values }) => values.includes(value)),
          ),
        ),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(query, async ({ text, values }) => {
      expect(await found(text), text).toEqual(values);
    }),
    { seed: 19, numRuns: 30 },
  );

  const version = fc
    .tuple(
      fc.array(fc.constantFrom('0', '1', '2', '10', '100', '2019'), { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '', '', 'a', 'k', 'za', 'p1', 'p10', 'rc1', 'b2', '-beta', '-final', '_3', '+deb1', '-0'),
    )
    .map(([numbers, suffix]) => numbers.join('.') + suffix);
  const installed = fc.oneof(
    version,
    version.map((text) => `${text}.x`),
    fc.array(version, { maxLength: 2 }).map((some) => some.join(' or ')),
  );
  const range = fc.dictionary(fc.constantFrom('from', 'above', 'through', 'below'), version, {
    minKeys: 1,
    maxKeys: 2,
  });
  const cases = fc.sample(fc.record({ installed, range }), { seed: 19, numRuns: 4000 });
  const rows = await product.db.$queryRaw`
    SELECT CASE version_is_within(installed, ARRAY[range ->> 'from', range ->> 'above', range ->> 'through', range ->> 'below'])
           WHEN true THEN 'inside' WHEN false THEN 'outside' ELSE 'unknown' END AS place
    FROM jsonb_to_recordset(${JSON.stringify(cases)}::jsonb) AS given (installed text, range jsonb)`;
  expect(cases.filter((one, index) => placeInRange(one.installed, one.range) !== rows[index].place)).toEqual([]);
});

test('the database reads punycode as Node does, and a change names a certificate', async ({ product, tenant }) => {
  const labels = ['münchen-süd', 'пример', '日本語ドメイン', 'ελληνικά', 'a😀b'].map((word) =>
    fc.string({ unit: fc.constantFrom(...Array.from(word)), minLength: 1, maxLength: 12 }),
  );
  const names = fc
    .sample(fc.array(fc.oneof(...labels), { minLength: 1, maxLength: 3 }), { seed: 19, numRuns: 300 })
    .map((parts) => domainToASCII(`${parts.join('.')}.example`));
  const broken = ['xn--', 'xn--a-', 'xn--9', `xn--${'9'.repeat(59)}`, 'xn--ib9b', 'xn--99999a'];
  const rows = await product.db.$queryRaw`SELECT name_in_unicode(unnest(${[...names, ...broken]}::text[])) AS name`;
  expect(rows.map(({ name }) => name ?? '')).toEqual([...names.map((name) => domainToUnicode(name)), ...broken]);

  const { ledger } = await plantEstate(product, tenant);
  const data = { relation: 'presents', value: 'cert-www', isGone: false };
  await product.db.event.create({
    data: { tenantId: tenant.id, action: 'asset-changed', assetId: ledger.name.id, data },
  });
  expect((await tenant.list('/changes'))[0].text).toMatch(
    /^Now presents a certificate valid until \d{4}-\d\d-\d\d for www.acme.example$/,
  );
});
