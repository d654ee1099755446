import { expect } from 'vitest';
import { checks } from '../../packages/scanner/src/checks/index.ts';
import { foreshore, test as base } from './support.ts';

const LEAK = { '/.env': 'APP_ENV=production\nDB_PASSWORD=a[b]{0}\n' };

const test = base.extend({
  options: { catalogue: { interpreters: [], checks: checks.filter(({ id }) => id === 'exposed-env-file') } },
});

test('a pipeline scans one host, and passes only if it was checked and is clean', async ({ lab, product, tenant }) => {
  const neighbour = lab.host('acme.example').http({ pages: LEAK });
  await tenant.scan();
  const asked = neighbour.requests.length;
  const { nextScanAt } = await tenant.get('/scan-schedule');

  const pages = { ...LEAK };
  const { address } = lab.host('preview-7.acme.example').http({ pages });
  const settings = { FORESHORE_URL: product.url, FORESHORE_API_KEY: tenant.account.api_key };
  const scan = (host, ...more) => foreshore(['scan', host, '--wait', '--fail-on', 'High', ...more], settings);

  const leaking = await scan('https://Preview-7.acme.example/login', '--format', 'sarif');
  expect(leaking.code).toBe(3);
  expect(JSON.parse(leaking.stdout).runs).toMatchObject([
    {
      tool: { driver: { rules: [{ id: 'exposed-env-file' }] } },
      invocations: [{ executionSuccessful: true }],
      results: [{ ruleIndex: 0, level: 'error', message: { text: expect.stringContaining('preview-7.acme.example') } }],
    },
  ]);

  delete pages['/.env'];
  const [mended, missing, foreign, found, unread] = await Promise.all([
    scan('preview-7.acme.example'),
    scan('gone.acme.example', '--format', 'json'),
    scan('www.other.example'),
    foreshore(['search', 'type:port', 'name:preview-7.acme.example'], settings),
    foreshore(['search', 'prot:80'], settings),
  ]);
  expect(mended).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('has 0 open issues') });
  expect([missing.code, JSON.parse(missing.stdout).notChecked]).toEqual([
    4,
    [expect.stringContaining('Does not resolve')],
  ]);
  expect(foreign).toMatchObject({ code: 1, stderr: expect.stringContaining('no verified root') });
  expect(found.stdout.split('\n')[1]).toMatch(new RegExp(`^port +${address}:80 +preview-7.acme.example +http`));
  expect(unread).toMatchObject({ code: 1, stderr: expect.stringContaining('port') });

  // The rest of the root was left alone, and is no less checked for that.
  expect(neighbour.requests).toHaveLength(asked);
  expect(await tenant.issues('status=open')).toMatchObject([
    { asset: { value: 'acme.example' }, isUnreachable: false },
  ]);
  expect((await tenant.get('/coverage/summary')).counts.stale).toBe(0);
  expect((await tenant.get('/scan-schedule')).nextScanAt).toBe(nextScanAt);
});
