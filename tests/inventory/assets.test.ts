import { ago, days, fromNow } from '@foreshore/shared/time';
import { test as base, expect } from '../support/fixtures.ts';
import { approve, draw, NO_PROBES, valuesOf } from './scene.ts';

const test = base.extend({
  options: NO_PROBES,

  async id({ product, tenant }, provide) {
    await approve(tenant, [(await tenant.asset('acme.example')).id]);
    const id = await draw(product, tenant, [
      'acme.example hasSubdomain www.acme.example www_prefix',
      'acme.example hasSubdomain xn--bcher-kva.acme.example subdomains1',
      'acme.example mailHandledBy in.mailhost.example',
      'www.acme.example resolvesTo 203.0.113.10',
      'www.acme.example resolvesTo 2001:db8::10',
      'www.acme.example presents cert-old',
      'www.acme.example mentions sales@acme.example email_parsing https://www.acme.example/contact',
      'xn--bcher-kva.acme.example aliasOf shops.cdn.example',
      'xn--bcher-kva.acme.example hostedAt 203.0.113.100',
      'xn--bcher-kva.acme.example presents cert-new',
      '203.0.113.10 listensOn 203.0.113.10:443',
      '203.0.113.10 listensOn 203.0.113.10:8443',
      '2001:db8::10 listensOn [2001:db8::10]:443',
      'cert-old certifies www.acme.example',
      'cert-old suggests acme-labs.example ssl On the certificate of www.acme.example',
    ]);
    const certificate = (issuer, end) => ({ issuer, notValidBefore: ago(days(90)), notValidAfter: end });
    const metadata = [
      ['cert-old', 'sslCertificate', certificate('Old CA', ago(days(1)))],
      ['cert-new', 'sslCertificate', certificate('New CA', fromNow(days(10)))],
      ['203.0.113.10', 'geoip', { lat: 51.5, lng: -0.1, city: 'London', country: 'GB' }],
      ['2001:db8::10', 'geoip', { lat: null, lng: null, country: 'GB' }],
    ];
    await product.db.assetMetadata.createMany({
      data: metadata.map(([value, kind, data]) => ({ tenantId: tenant.id, assetId: id[value], kind, data })),
    });
    const change = (value, data) => product.db.asset.update({ where: { id: id[value] }, data });
    await change('203.0.113.10:8443', { lastSeenAt: ago(days(8)), createdAt: ago(days(30)) });
    await change('203.0.113.10', { maliciousHitAt: new Date() });
    await product.db.issue.create({
      data: {
        tenantId: tenant.id,
        assetId: id['www.acme.example'],
        definitionId: (await product.db.definition.create({ data: DEFINITION })).id,
        confidence: 'confirmed',
        score: 7.5,
        evidence: '',
      },
    });
    await provide(id);
  },
});

const DEFINITION = {
  id: 'open-door',
  type: 'dast',
  group: 'misconfigurations',
  name: 'Open door',
  description: '',
  solution: '',
  score: 7.5,
};

test('each filter selects what it names, and the counts agree', async ({ tenant, id }) => {
  await tenant.put(`/assets/${id['www.acme.example']}`, { tags: ['prod'], scanMode: 'passive' });
  const weekAgo = Math.floor(ago(days(7)).getTime() / 1000);
  const cases = {
    'assetType=ipv4,ipv6': ['2001:db8::10', '203.0.113.10', '203.0.113.100'],
    'assetType=ipv4&scannableOnly=true': ['203.0.113.10'],
    'excludeAssetType=domain,ipv4,ipv6,port,ssl': ['sales@acme.example'],
    'isRoot=true': ['acme.example'],
    'isRootCandidate=true': ['acme-labs.example'],
    'isFalsePositive=true': [],
    'isActive=false': ['203.0.113.10:8443'],
    'isBillable=true&excludeAssetType=domain': ['2001:db8::10', '203.0.113.10'],
    [`createdAtLte=${weekAgo}`]: ['203.0.113.10:8443'],
    [`lastSeenAtGte=${weekAgo}&port=8443`]: [],
    'port=443': ['203.0.113.10:443', '[2001:db8::10]:443'],
    'ip=203.0.113.10': ['203.0.113.10', '203.0.113.10:443', '203.0.113.10:8443'],
    'ip=2001:DB8:0::10&assetType=port': ['[2001:db8::10]:443'],
    'valueStartsWith=WWW': ['www.acme.example'],
    'valueIncludes=bücher': ['xn--bcher-kva.acme.example'],
    'valueIncludes=%25': [],
    'hasIssues=true': ['www.acme.example'],
    'hasMaliciousTrafficHits=true': ['203.0.113.10'],
    'scanMode=passive': ['www.acme.example'],
    'tags=prod,verified': ['acme.example', 'www.acme.example'],
    'rootVerificationStatus=verified': ['acme.example'],
    'discoveryMethod=subdomains1': ['xn--bcher-kva.acme.example'],
    'metadata.sslCertificate.status=EXPIRED': ['cert-old'],
    'metadata.sslCertificate.status=EXPIRES,VALID': ['cert-new'],
    'metadata.sslCertificate.issuer=new': ['cert-new'],
    [`metadata.sslCertificate.notValidAfterLte=${weekAgo + 7 * 86_400}`]: ['cert-old'],
  };
  for (const [query, values] of Object.entries(cases)) {
    expect(valuesOf(await tenant.assets(query)), query).toEqual(values);
    expect((await tenant.get(`/assets/counts?${query}`)).total, query).toBe(values.length);
  }

  const all = await tenant.assets();
  expect(valuesOf(await tenant.assets('scannableOnly=true'))).toEqual(valuesOf(all.filter((a) => a.isScannable)));
  expect((await tenant.get('/assets/counts')).byType).toMatchObject({ domain: 3, port: 3, cloud: 0 });
  expect((await tenant.assets('orderBy=-directVulnerabilitiesCount'))[0].value).toBe('www.acme.example');
  expect((await tenant.assets('orderBy=notValidAfter'))[0].value).toBe('cert-old');
  expect((await tenant.send('GET', '/assets?ip=010.0.0.1')).status).toBe(422);
});

test('an asset tells what belongs to it, where it was found and what it relies on', async ({ tenant, id }) => {
  const www = `/assets/${id['www.acme.example']}`;
  expect(await tenant.asset('acme.example')).toMatchObject({
    descendantsCount: 11,
    directAndDerivedSubdomainsCount: 2,
    vulnerabilityStats: { high: 0 },
    rootVulnerabilityStats: { high: 1 },
    tags: [{ name: 'verified', isSystem: true }],
  });
  expect((await tenant.asset('sales@acme.example')).foundOnPages).toEqual(['https://www.acme.example/contact']);

  const related = async (query) => valuesOf(await tenant.list(`${www}/relatedAssets?${query}`));
  expect(await related('relationType=resolvesTo&depth=1')).toEqual(['2001:db8::10', '203.0.113.10']);
  expect(await related('direction=in')).toEqual(['acme.example', 'cert-old']);
  expect(await related('direction=out&depth=2&assetType=port')).toHaveLength(3);
  expect(await tenant.list(`${www}/relations?relationType=hasSubdomain`)).toMatchObject([
    { direction: 'in', method: 'www_prefix', asset: { value: 'acme.example' } },
  ]);

  expect(await tenant.list('/dependencies')).toMatchObject([
    { value: 'in.mailhost.example', relationTypes: ['mailHandledBy'], dependants: [{ value: 'acme.example' }] },
    { value: 'shops.cdn.example', dependantsCount: 1 },
  ]);
  expect(await tenant.get('/map?assetType=ipv4,ipv6&includeRootAsset=true&isFalsePositive=false')).toMatchObject([
    { assetValue: '203.0.113.10', lat: 51.5, city: 'London', rootAsset: { value: 'acme.example' } },
  ]);
  expect(await tenant.get('/dictionaries/vulnerable-asset-names')).toMatchObject([{ name: 'www.acme.example' }]);
  expect(await tenant.get('/dictionaries/root-asset-names')).toMatchObject([{ id: id['acme.example'] }]);
});

test('a forward trace survives cycles, leaves out what is asked, and cuts the furthest first', async ({
  tenant,
  id,
}) => {
  const trace = (query) => tenant.get(`/assets/${id['www.acme.example']}/trace-discovery-forward?${query}`);
  const near = ['2001:db8::10', '203.0.113.10', 'cert-old', 'sales@acme.example', 'www.acme.example'];

  const whole = await trace('');
  expect(whole).toMatchObject({ isTruncated: false, nodes: { length: 9 }, edges: { length: 9 } });
  expect(whole.nodes[0]).toMatchObject({ highestRating: 'high', clusterId: id['acme.example'] });
  expect(valuesOf((await trace('excludeCandidates=true&excludeAssetType=port')).nodes)).toEqual(near);
  expect(valuesOf((await trace('excludeInactive=true')).nodes)).not.toContain('203.0.113.10:8443');
  const cut = await trace('size=5');
  expect([cut.isTruncated, valuesOf(cut.nodes)]).toEqual([true, near]);

  const surface = await tenant.get('/graph?excludeCandidates=true&excludeDependencies=true');
  expect(valuesOf(surface.nodes)).toEqual(valuesOf(await tenant.assets()));
});

test('tags and comments are set singly and in bulk, but never a system tag', async ({ tenant, id }) => {
  const www = `/assets/${id['www.acme.example']}`;
  const bulk = async (body) => (await tenant.post('/assets-bulk-actions/update', body)).changed;
  await tenant.put(www, { tags: [' prod ', 'prod', 'eu'], comment: 'Run by <b>marketing</b>' });

  expect(await bulk({ filter: { assetType: ['domain'] }, addTags: ['prod'], removeTags: ['eu'] })).toBe(3);
  expect(await bulk({ filter: { assetType: ['domain'] }, addTags: ['prod'] })).toBe(0);
  expect(await tenant.get(`${www}/custom-meta`)).toEqual({
    internalComment: null,
    comment: 'Run by <b>marketing</b>',
    tags: [{ id: 'prod', name: 'prod', isSystem: false }],
  });
  expect((await tenant.get('/tags')).filter(({ isSystem }) => !isSystem)).toMatchObject([{ name: 'prod' }]);
  expect((await tenant.put(www, { comment: '' })).comment).toBeNull();

  const tooMany = Array.from({ length: 50 }, (_, index) => `tag ${index}`);
  for (const body of [{ addTags: ['Verified'] }, { addTags: ['a,b'] }, { addTags: tooMany }, {}]) {
    const reply = await tenant.send('POST', '/assets-bulk-actions/update', { ids: [id['www.acme.example']], ...body });
    expect(reply.status, JSON.stringify(body)).toBe(422);
  }
  expect((await tenant.send('POST', '/assets-bulk-actions/update', { addTags: ['all'] })).status).toBe(422);
});

test('a scan mode is inherited from the nearest that is set', async ({ tenant, id }) => {
  const setMode = (value, scanMode) => tenant.send('PUT', `/assets/${id[value]}`, { scanMode });
  const chain = ['acme.example', 'www.acme.example', '203.0.113.10', '203.0.113.10:443'];
  const access = () => Promise.all(chain.map(async (value) => (await tenant.get(`/assets/${id[value]}`)).access));

  await setMode('acme.example', 'inherit');
  expect(await access()).toEqual(['full', 'full', 'full', 'full']);
  await tenant.put('/scan-cfg/global', { scanMode: 'passive' });
  expect(await tenant.get('/scan-cfg/global')).toEqual({ scanMode: 'passive', pace: null });
  expect(await access()).toEqual(['passive', 'passive', 'passive', 'passive']);
  await setMode('www.acme.example', 'disabled');
  expect(await access()).toEqual(['passive', 'none', 'none', 'none']);
  await setMode('203.0.113.10', 'active');
  expect(await access()).toEqual(['passive', 'none', 'full', 'full']);

  for (const value of ['203.0.113.10:443', '203.0.113.100', 'acme-labs.example', 'in.mailhost.example'])
    expect((await setMode(value, 'active')).status, value).toBe(409);
  const body = { all: true, scanMode: 'passive' };
  expect(await tenant.post('/assets-bulk-actions/update-scan-mode', body)).toMatchObject({ changed: 5 });
});
