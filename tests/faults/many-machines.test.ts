import { PACE_LIMITS } from '@foreshore/shared/pace';
import { seconds } from '@foreshore/shared/time';
import { expect, test } from 'vitest';
import { client, signUp } from '../support/client.ts';
import { hasRedis } from '../support/redis.ts';
import { startSite } from './site.ts';

const DOMAINS = ['acme.example', 'bolt.example', 'cove.example'];

/** What a sender may run ahead, each time that an address changes hands. */
const LEEWAY = 20;

async function countsOf(worker, metric, labels = {}) {
  const { values } = (await worker.ask('metrics')).find(({ name }) => metric.startsWith(name));
  return values
    .filter((series) => (series.metricName ?? metric) === metric)
    .filter((series) => Object.entries(labels).every(([name, value]) => series.labels[name] === value))
    .reduce((sum, { value }) => sum + value, 0);
}

test.for(hasRedis ? ['postgres', 'redis'] : ['postgres'])(
  'two APIs and three workers on %s record once, keep one pace for an address, and fire schedules once',
  async (backend, { onTestFinished }) => {
    const site = await startSite(backend);
    onTestFinished(() => site.stop());
    const sql = (text) => site.sql('scene', text);
    const settings = { SCAN_PACE: 'normal', SCAN_CONCURRENCY: '2', FEEDS_OFF: 'all' };
    const startAll = (role, count) =>
      Promise.all(Array.from({ length: count }, () => site.start(role, 'scene', settings)));
    const arrivals = [];
    function page(request, response) {
      arrivals.push(performance.now());
      if (request.url === '/.git/HEAD') response.end('ref: refs/heads/main\n');
      else response.writeHead(request.url === '/' ? 200 : 404).end('<title>Shared</title>');
    }
    site.lab.host(DOMAINS).http({ pages: { '*': page } });

    // The customers sign up at one API and are served by the other. Their rescans and a report fall due with no worker there.
    const apis = await startAll('api', 2);
    const [first] = await startAll('worker', 1);
    const owners = [];
    for (const domain of DOMAINS) {
      const owner = await signUp(apis[0].url, site.lab, `owner@${domain}`);
      await owner.verify(domain);
      owners.push(client(apis[1].url, owner.account.auth_token));
    }
    await first.signal('SIGTERM');
    await sql('UPDATE tenants SET approved_at = now(), may_scan_allowed_networks = true');
    for (const owner of owners) {
      const [root] = await owner.list('/assets?isRoot=true');
      await owner.put(`/assets/${root.id}`, { scanMode: 'active' });
    }
    const schedule = { every: 'week', recipients: ['owner@acme.example'] };
    await owners[0].put('/reports', { name: 'Weekly', type: 'executive_summary', schedule });
    await sql(`UPDATE reports SET next_run_at = now(); DELETE FROM scans; UPDATE roots SET next_scan_at = now()`);
    await (site.redis ? site.redis.restart() : sql('TRUNCATE bullmq.scheduler, bullmq.job CASCADE'));

    const workers = await startAll('worker', 3);
    await expect.poll(() => sql('SELECT state FROM scans')).toEqual(DOMAINS.map(() => ({ state: 'completed' })));
    await expect
      .poll(() => sql('SELECT problem FROM report_runs WHERE ended_at IS NOT NULL'))
      .toEqual([{ problem: null }]);

    const across = (metric, labels?) => Promise.all(workers.map((worker) => countsOf(worker, metric, labels)));
    const sum = async (metric, labels) => (await across(metric, labels)).reduce((one, other) => one + other);
    expect(await across('foreshore_probe_outcomes_total')).not.toContain(0);
    expect(await sum('foreshore_probe_outcomes_total', { probe: 'site-paths' })).toBe(
      (await sql(`SELECT FROM tasks WHERE probe = 'site-paths'`)).length,
    );
    expect(
      await sql(`
        SELECT action, asset_value FROM events WHERE action ~ '^(issue|scan)-|^asset-discovered'
        GROUP BY tenant_id, action, asset_id, asset_value, issue_id HAVING count(*) > 1`),
    ).toEqual([]);
    expect(await sql('SELECT id FROM scans WHERE settled <> total')).toEqual([]);
    for (const [index, owner] of owners.entries()) {
      const leaks = (await owner.list('/vulnerabilities')).filter(({ alertId }) => alertId.includes('git'));
      expect(leaks.filter(({ asset }) => asset.value === DOMAINS[index])).toHaveLength(1);
    }

    // A slow machine can only make requests later, so this bound holds on any.
    const allowedBy = (moment) => LEEWAY + (PACE_LIMITS.normal.requests * (moment - arrivals[0])) / seconds(1);
    expect(arrivals.length).toBeGreaterThan(4 * LEEWAY);
    expect(arrivals.filter((moment, index) => index > allowedBy(moment))).toEqual([]);

    expect(await sql('SELECT FROM report_runs')).toHaveLength(1);
    for (const name of ['record-daily-totals', 'raise-reminders', 'match-inventories'])
      expect(await sum('foreshore_job_duration_seconds_count', { name }), name).toBe(1);
    expect((await owners[0].get('/operator/status')).workers).toHaveLength(3);
  },
);
