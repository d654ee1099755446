import { startMonitor } from '@foreshore/api';
import { catalogueWith, probe } from '../engine/support.ts';
import { PASSWORD } from '../support/client.ts';
import { test as base, expect } from '../support/fixtures.ts';

const fails = probe('fails', { observe: () => Promise.reject(new Error('No luck')) });
const lines = [];
const test = base.extend({
  options: {
    catalogue: catalogueWith([], [fails]),
    settings: { FEEDS_OFF: '', LOG_LEVEL: 'debug' },
    logTo: { write: (line) => void lines.push(line) },
  },
});

const valueOf = (text, series) =>
  Number(
    text
      .split('\n')
      .find((line) => line.startsWith(`foreshore_${series} `))
      ?.split(' ')[1],
  );

test('metrics tell of queues, probes, feeds and latency, and neither they nor the log hold a secret', async ({
  lab,
  product,
  tenant,
  onTestFinished,
}) => {
  const monitor = await startMonitor(product.runtime, 'api', 0);
  onTestFinished(() => monitor.stop());
  const scrape = async () => (await fetch(`http://127.0.0.1:${monitor.port}/metrics`)).text();
  lab.host('acme.example');
  await tenant.scan();
  await product.stopWorker();
  await product.db.feed.update({ where: { name: 'kev' }, data: { updatedAt: new Date(Date.now() - 3_600_000) } });
  await product.db.task.updateMany({ where: { probe: 'fails' }, data: { dueAt: new Date(Date.now() - 60_000) } });
  await tenant.post('/feeds/sync', { name: 'kev' });
  await tenant.post('/console-errors', { path: '/auth/reset?token=mailed-token', error: `${tenant.account.api_key}!` });
  await fetch(`${product.url}/trpc/health.check`);
  await fetch(`${product.url}/trpc/made.up?token=mailed-token`);

  const metrics = await scrape();

  expect(valueOf(metrics, 'probe_outcomes_total{probe="fails",outcome="failed"}')).toBe(3);
  expect(valueOf(metrics, 'queue_depth{queue="tasks"}')).toBe(1);
  expect(valueOf(metrics, 'queue_age_seconds{queue="tasks"}')).toBeGreaterThanOrEqual(60);
  expect(valueOf(metrics, 'queue_depth{queue="jobs"}')).toBeGreaterThan(0);
  expect(valueOf(metrics, 'queue_age_seconds{queue="jobs"}')).toBeGreaterThan(0);
  expect(valueOf(metrics, 'feed_age_seconds{feed="kev"}')).toBeGreaterThanOrEqual(3600);
  expect(valueOf(metrics, 'workers')).toBe(0);
  expect(valueOf(metrics, 'job_duration_seconds_count{name="verify-root",outcome="done"}')).toBeGreaterThan(0);
  expect(metrics).toContain('route="/api/scans/:id",status="200"');
  expect(metrics).toContain('route="/trpc/health.check",status="200"');
  expect(metrics).toContain('process_resident_memory_bytes');
  expect(metrics).not.toMatch(/acme|made\.up/);
  expect(await (await fetch(`${product.url}/metrics`)).text()).not.toContain('foreshore_');

  expect(lines.map((line) => JSON.parse(line).msg)).toEqual(expect.arrayContaining(['Replied', 'The console failed']));
  const { api_key, auth_token } = tenant.account;
  for (const secret of [PASSWORD, api_key, auth_token, 'mailed-token']) expect(lines.join('')).not.toContain(secret);
  for (const path of ['/livez', '/readyz']) expect((await fetch(product.url + path)).status).toBe(200);
});
