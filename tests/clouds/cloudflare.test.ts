import { cloudAccount } from '../../packages/core/src/scanning/clouds/cloud-account.ts';
import { exposedOrigin } from '../../packages/scanner/src/checks/web/origin.ts';
import { dnsRecords } from '../../packages/scanner/src/probes/discovery/dns-records.ts';
import { origin } from '../../packages/scanner/src/probes/web/origin.ts';
import { probe } from '../engine/support.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { CLOUDFLARE, cloudflareStandIn } from './cloudflare-stand-in.ts';
import { gapsOf, syncAgain, synced } from './support.ts';

const knock = probe('knock', { accepts: ['ipv4'], mode: 'active', observe: (_, { network }) => network.knock(7000) });
const catalogue = { probes: [cloudAccount, dnsRecords, origin, knock], interpreters: [], checks: [exposedOrigin] };
const test = base.extend({ options: { catalogue } });

const titled = (title) => ({ pages: { '/': `<title>${title}</title>` } });
const at = (label) => `${label}.acme.example`;

test('only an origin that serves the site is an issue, and only a proved name in an active zone has its origin asked', async ({
  lab,
  tenant,
}) => {
  lab.host(['shop', 'alias', 'saas', 'locked', 'default', 'worker', 'spared'].map(at)).https(titled('Shop'));
  const open = lab.host([]).https(titled('Shop'));
  const hosted = lab.host('app.hosting.example').http(titled('Shop'));
  const locked = lab.host([]).https({ tls: { requestCert: true, rejectUnauthorized: true } });
  const other = lab.host([]).http(titled('Welcome to nginx!'));
  const stranger = lab.host([]).https(titled('Shop'));
  const records = [
    [at('shop'), 'A', open.address, true],
    [at('alias'), 'CNAME', at('shop'), true],
    [at('saas'), 'CNAME', 'app.hosting.example', true],
    [at('locked'), 'A', locked.address, true],
    [at('default'), 'A', other.address, true],
    [at('worker'), 'AAAA', '100::', true],
    [at('spared'), 'A', stranger.address, true],
    [at('unserved'), 'A', stranger.address],
    ['acme.example', 'TXT', 'a secret'],
  ];
  const cloudflare = cloudflareStandIn(lab, [
    { name: 'acme.example', records },
    { name: at('shop'), status: 'pending', records: [[at('shop'), 'A', stranger.address, true]] },
    { name: 'bank.example', records: [['www.bank.example', 'A', stranger.address, true]] },
  ]);
  const issues = async () =>
    Object.fromEntries((await tenant.issues()).map(({ asset, status }) => [asset.value.split('.')[0], status.id]));

  await tenant.scan();
  await tenant.post('/exclusions', { kind: 'name', value: at('spared') });
  const account = await synced(tenant, await tenant.post('/cloudflare/credentials', CLOUDFLARE));
  await tenant.scan();
  expect(account).toMatchObject({ value: `cloudflare:${CLOUDFLARE.accountID}`, name: 'Acme', state: 'synced' });
  expect(await issues()).toEqual({ shop: 'open', alias: 'open', saas: 'open' });
  expect((await tenant.issues()).map(({ confidence }) => confidence)).toEqual(Array(3).fill('confirmed'));
  expect(await tenant.list('/coverage?state=partial')).toEqual([]);
  expect(new Set([...open.contacts, ...hosted.contacts, ...locked.contacts])).toEqual(new Set([80, 443]));
  expect(stranger.connections).toBe(0);
  expect(await tenant.values('ipv6')).toEqual([]);
  expect(await tenant.assets('isRootCandidate=true')).toMatchObject([{ value: 'bank.example' }]);
  expect(await tenant.list(`/cloud-accounts/${account.id}/records?isProxied=false`)).toMatchObject([
    { name: at('unserved'), origins: [] },
  ]);

  // A zone that cannot be read, or a site that is down altogether, closes nothing.
  cloudflare.deniedZones = ['acme.example'];
  expect(gapsOf(await syncAgain(tenant, account))).toEqual(['records acme.example DNS Read']);
  expect(await tenant.list(`/cloud-accounts/${account.id}/records`)).toHaveLength(10);
  cloudflare.deniedZones = [];
  hosted.close();
  lab.dns.fail(at('saas'), 'SERVFAIL');
  open.https({ pages: { '*': { status: 403 } } });
  await syncAgain(tenant, account);
  expect(await issues()).toEqual({ shop: 'fixed', alias: 'fixed', saas: 'open' });

  await tenant.call('DELETE', `/assets/${account.id}`);
  await expect.poll(async () => (await issues()).saas).not.toBe('open');
  expect(await tenant.values('ipv4')).not.toContain(open.address);
});

test('every page is read through a rate limit, and a token that does not fit says why', async ({ lab, tenant }) => {
  const records = Array.from({ length: 1001 }, (_, index) => [`h${index}.z50.example`, 'A', '192.0.2.7']);
  const zones = Array.from({ length: 51 }, (_, index) => ({
    name: `z${index}.example`,
    records: index === 50 ? records : [],
  }));
  const cloudflare = cloudflareStandIn(lab, zones);
  const refusalOf = async (change) =>
    (await tenant.send('POST', '/cloudflare/credentials', { ...CLOUDFLARE, ...change })).body.error.message;

  expect(await refusalOf({ apiToken: 'a'.repeat(37) })).toContain('not the Global API Key');
  expect(await refusalOf({ accountID: 'f'.repeat(32) })).toContain('can see no zone of the account');
  const account = await synced(tenant, await tenant.post('/cloudflare/credentials', CLOUDFLARE));
  cloudflare.throttled = 2;
  expect((await syncAgain(tenant, account)).services.map(({ found }) => found)).toEqual([51, 1001]);

  cloudflare.token = 'second-'.padEnd(40, 'x');
  expect(await syncAgain(tenant, account)).toMatchObject({
    state: 'refused',
    problem: expect.stringContaining('Invalid access token'),
  });
  expect(await tenant.list(`/cloud-accounts/${account.id}/records?valueIncludes=H1000`)).toHaveLength(1);
  await tenant.call('PUT', `/cloudflare/credentials/${account.id}`, { ...CLOUDFLARE, apiToken: cloudflare.token });
  expect((await synced(tenant, account)).state).toBe('synced');
});
