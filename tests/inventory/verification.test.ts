import { ago, days } from '@foreshore/shared/time';
import { tendRoots } from '../../apps/worker/src/jobs/roots.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { NO_PROBES } from './scene.ts';

const test = base.extend({ options: NO_PROBES });

const add = (tenant, value) => tenant.post('/assets', { type: 'domain', value });

async function verify(tenant, { id }, method) {
  await tenant.get(`/assets/${id}/verify?method=${method}`);
  await expect.poll(async () => (await tenant.get(`/assets/${id}`)).rootVerificationStatus).not.toBe('running');
  const { rootVerificationStatus, rootVerification } = await tenant.get(`/assets/${id}`);
  return `${rootVerificationStatus} ${rootVerification.problem ?? ''}`.trim();
}

test('only the right proof, in the right place, verifies a domain', async ({ lab, product, tenant }) => {
  const rival = await product.signUp('owner@rival.example');
  const elsewhere = lab.host('elsewhere.example');
  const redirect = (location) => ({ status: 302, headers: { Location: location } });
  const site = (name, pages) => lab.host(name).http({ pages });

  const cases = {
    'dns txt': ['verified', (name, { dnsRecord }) => lab.zone(name, { TXT: ['v=spf1 -all', dnsRecord] })],
    'dns none': ['failed', (name) => lab.zone(name, { TXT: 'v=spf1 -all' })],
    'dns longer': ['failed', (name, { dnsRecord }) => lab.zone(name, { TXT: `${dnsRecord}0` })],
    'dns below': ['failed', (name, { dnsRecord }) => lab.zone(`www.${name}`, { TXT: dnsRecord })],
    'dns tenant': [
      'failed',
      async (name) => lab.zone(name, { TXT: (await add(rival, name)).rootVerification.dnsRecord }),
    ],
    'dns root': [
      'failed',
      async (name) => lab.zone(name, { TXT: (await tenant.asset('acme.example')).rootVerification.dnsRecord }),
    ],
    'file plain': ['verified', (name, { file }) => site(name, { [`/${file.name}`]: `\uFEFF${file.content}\r\n` })],
    'file secure': [
      'verified',
      (name, { file }) =>
        site(name, { '*': redirect(`https://${name}/proof`) }).https({ pages: { '/proof': file.content } }),
    ],
    'file away': [
      'redirects to elsewhere.example',
      (name, { file }) => {
        elsewhere.http({ pages: { '*': file.content } });
        site(name, { '*': redirect(`http://elsewhere.example/${file.name}`) });
      },
    ],
    'file port': [
      'error',
      (name, { file }) =>
        site(name, { '*': redirect(`http://${name}:8080/`) }).http({ port: 8080, pages: { '*': file.content } }),
    ],
    'file loop': ['too many times', (name) => site(name, { '*': redirect('/again') })],
    'file echo': [
      'does not hold',
      (name) => site(name, { '*': (request, response) => response.end(request.url.slice(1)) }),
    ],
    'file comment': [
      'does not hold',
      (name, { file }) => site(name, { '*': `<p>A visitor wrote: ${file.content}</p>` }),
    ],
    'file status': ['status 404', (name, { file }) => site(name, { '*': { status: 404, body: file.content } })],
    'file tenant': [
      'does not hold',
      async (name) => site(name, { '*': (await add(rival, name)).rootVerification.file.content }),
    ],
    'file closed': ['error', (name) => lab.host(name)],
    'file nowhere': ['no address', () => {}],
    'file excluded': [
      'exclusion',
      (name, { file }) =>
        tenant.post('/exclusions', { kind: 'address', value: site(name, { '*': file.content }).address }),
    ],
  };

  const roots = [];
  for (const [title, [outcome, prepare]] of Object.entries(cases)) {
    const root = await add(tenant, `${title.replace(' ', '-')}.example`);
    await prepare(root.value, root.rootVerification);
    roots.push({ root, outcome, method: title.split(' ')[0] });
  }
  expect([lab.dialled, lab.questions]).toEqual([[], []]);

  await Promise.all(
    roots.map(async ({ root, outcome, method }) =>
      expect(await verify(tenant, root, method), root.value).toContain(outcome),
    ),
  );
  expect(
    lab.dialled.filter(({ address, port }) => address === elsewhere.address || (port !== 80 && port !== 443)),
  ).toEqual([]);
  expect(await product.db.scan.count()).toBe(3);
  expect((await rival.assets('isRoot=true')).map((root) => root.rootVerificationStatus)).toEqual(
    Array(3).fill('pending'),
  );
});

test('a proof that goes missing brings a warning, and after the grace period stops scanning', async ({
  lab,
  product,
  tenant,
}) => {
  const root = await add(tenant, 'shop.example');
  const { file, dnsRecord } = root.rootVerification;
  const pages = { [`/${file.name}`]: file.content };
  lab.host('shop.example').http({ pages });
  expect(await verify(tenant, root, 'file')).toBe('verified');

  const where = { assetId: root.id };
  async function recheck(data = {}) {
    const recheckAt = ago(1);
    await product.db.root.updateMany({ where, data: { ...data, recheckAt } });
    await expect
      .poll(async () => tendRoots(product.runtime).then(() => product.db.root.count({ where: { recheckAt } })))
      .toBe(0);
    return tenant.get(`/assets/${root.id}`);
  }
  expect((await recheck()).rootVerification.graceEndsAt).toBeNull();

  delete pages[`/${file.name}`];
  const warned = await recheck();
  expect(warned).toMatchObject({ rootVerificationStatus: 'verified', access: 'full' });
  expect(Math.round((Date.parse(warned.rootVerification.graceEndsAt) - Date.now()) / days(1))).toBe(7);
  expect((await recheck()).rootVerification.graceEndsAt).toBe(warned.rootVerification.graceEndsAt);
  expect((await tenant.get(`/progress/${root.id}`)).note).toContain('Scanning stops on');
  expect((await tenant.get('/scan-status')).state).toBe('scanning_issues');

  lab.zone('shop.example', { TXT: dnsRecord });
  expect((await recheck()).rootVerification).toMatchObject({ method: 'dns', graceEndsAt: null, problem: null });

  lab.zone('shop.example', { TXT: [] });
  await recheck();
  expect(await recheck({ graceEndsAt: ago(1) })).toMatchObject({ rootVerificationStatus: 'failed', access: 'none' });
  const events = await product.db.event.findMany({
    where: { ...where, action: { startsWith: 'root-asset-' } },
    orderBy: { id: 'asc' },
  });
  expect(events.map(({ action }) => action.replace('root-asset-', '')).join()).toBe(
    'added,verified,proof-missing,proof-restored,proof-missing,verification-lost',
  );
});
