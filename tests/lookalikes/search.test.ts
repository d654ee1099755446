import { domainToASCII } from 'node:url';
import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { searchLookalikes } from '@foreshore/core/scanning';
import { serveRegistry } from '@foreshore/lab';
import { tendLookalikes } from '../../apps/worker/src/jobs/lookalikes.ts';
import { variantsOf } from '../../packages/core/src/scanning/lookalikes/variants.ts';
import { rdapBootstrap } from '../../packages/feeds/src/discovery/rdap-bootstrap.ts';
import { dnsRecords } from '../../packages/scanner/src/probes/discovery/dns-records.ts';
import { syncFeeds } from '../discovery/support.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { writtenMail } from '../support/mail.ts';

const test = base.extend({ options: { catalogue: { probes: [dnsRecords], checks: [] } } });

const NS = 'ns.parking.example';
const ACCENTED = domainToASCII('ácme.example');

base('variants are registrable names of each kind, within a limit', () => {
  expect(Object.fromEntries(variantsOf('shop.co.uk'))).toMatchObject({
    'shop.com': 'ending',
    'sh0p.co.uk': 'homoglyph',
    [domainToASCII('\u0455\u04bb\u043e\u0440.co.uk')]: 'homoglyph',
    'hsop.co.uk': 'typo',
    'shp.co.uk': 'typo',
    'shpp.co.uk': 'typo',
  });
  expect(variantsOf('shop.co.uk').has('shop.co.uk')).toBe(false);
  expect(variantsOf('münchen.de').get('munchen.de')).toBe('homoglyph');
  expect([...variantsOf('x.com').keys()].filter((name) => /^[.-]|-\./.test(name))).toEqual([]);
  expect(variantsOf(`${'abcdefghij'.repeat(6)}.com`).size).toBe(1000);
});

test('lookalikes are found from DNS and RDAP alone, and only a new one is told by itself', async ({
  lab,
  product,
  tenant,
}) => {
  lab.host('acme.example');
  const phisher = lab.host(['www.acrne.example', 'mx.acrne.example']).https();
  lab.zone('acrne.example', { NS, MX: 'mx.acrne.example' });
  for (const name of [ACCENTED, 'acme.net', 'acme.org', 'acme.io']) lab.zone(name, { NS });
  lab.zone('*.cm', { A: phisher.address, NS });
  for (const name of ['amce.example', 'acne.example', 'acme.org']) lab.dns.fail(name, 'SERVFAIL');
  const holders = Object.fromEntries(['acrne.example', ACCENTED, 'amce.example'].map((name) => [name, 'Someone']));
  const registry = serveRegistry(lab, holders);
  await syncFeeds(product, [rdapBootstrap]);
  await tenant.post('/assets', { type: 'domain', value: 'shop.acme.net' });
  await tenant.call('PATCH', '/notify/cfg/email', { enabled: true });
  const { rootAssetId } = await tenant.scan();

  const search = () =>
    searchLookalikes(product.runtime, { tenantId: tenant.id, rootAssetId }, new AbortController().signal);
  const listed = async (query = '') =>
    Object.fromEntries((await tenant.list(`/lookalikes?orderBy=value${query}`)).map((row) => [row.value, row]));
  const states = async () => (await tenant.list('/lookalikes/searches')).map(({ state }) => state);
  const news = async () =>
    (await product.db.event.findMany({ where: { action: { startsWith: 'lookalike' } }, orderBy: { id: 'asc' } })).map(
      ({ data }) => data.count ?? data.value,
    );

  await tendLookalikes(product.runtime);
  expect(await product.db.lookalikeSearch.count()).toBe(0);
  await product.db.scan.updateMany({ data: { endedAt: new Date(Date.now() - 3_600_000) } });
  await tendLookalikes(product.runtime);
  await expect.poll(states).toEqual(['partial', 'off']);
  const first = await listed();
  expect(Object.keys(first).toSorted()).toEqual(['acme.io', 'acrne.example', 'amce.example', ACCENTED]);
  expect(first).toMatchObject({
    'acrne.example': {
      kind: 'homoglyph',
      registeredAt: expect.any(String),
      registrar: 'Practice Registrar',
      mailServers: ['mx.acrne.example'],
      addresses: [phisher.address],
      problem: null,
    },
    [ACCENTED]: { unicode: 'ácme.example', mailServers: [], addresses: [] },
    'amce.example': { kind: 'typo', mailServers: null, problem: expect.stringContaining('DNS did not answer') },
    'acme.io': { kind: 'ending', registeredAt: null, problem: 'Its registry has no RDAP server.' },
  });
  expect(Object.keys(await listed('&hasMail=true'))).toEqual(['acrne.example']);
  expect(Object.keys(await listed('&valueIncludes=ÁC'))).toEqual([ACCENTED]);
  expect(await news()).toEqual([4]);

  expect(await tenant.post('/lookalikes/dismiss', { ids: [first[ACCENTED].id] })).toEqual({ changed: 1 });
  lab.dns.fail('acme.org', undefined);
  lab.dns.fail('acrne.example', 'SERVFAIL');
  lab.dns.remove('acme.io');
  lab.zone('acmee.example', { NS, MX: 'mx.acrne.example' });
  await search();
  const second = await listed('&isDismissed=false');
  expect(Object.keys(second).toSorted()).toEqual(['acme.org', 'acmee.example', 'acrne.example', 'amce.example']);
  expect(second['acrne.example'].mailServers).toEqual(['mx.acrne.example']);
  expect(await news()).toEqual([4, 1, 'acmee.example']);
  expect(registry.requests.filter(({ url }) => url.endsWith('/acrne.example'))).toHaveLength(1);
  await dispatchEvents(product.runtime, tenant.id);
  await expect
    .poll(async () => (await writtenMail(product)).map(({ text }) => text).join())
    .toMatch(/acmee\[\.\]example.*resembles acme.example, has a mail server/s);

  expect(phisher.connections).toBe(0);
  expect(await tenant.values('domain')).toEqual(['acme.example', 'shop.acme.net']);
  await tenant.post('/assets', { type: 'domain', value: 'acme.org' });
  expect(await listed()).not.toHaveProperty(['acme.org']);

  // What also resembles another root outlives the one that found it.
  await tenant.post('/assets', { type: 'domain', value: 'ecme.example' });
  await product.db.root.updateMany({ where: { asset: { value: 'ecme.example' } }, data: { verifiedAt: new Date() } });
  await product.db.lookalike.updateMany({
    where: { value: ACCENTED },
    data: { value: 'icme.example', kind: 'ending' },
  });
  await tenant.call('DELETE', `/assets/${rootAssetId}`);
  await expect
    .poll(async () => Object.values(await listed()))
    .toMatchObject([
      { value: 'icme.example', kind: 'typo', root: { value: 'ecme.example' }, dismissedAt: expect.any(String) },
    ]);
});
