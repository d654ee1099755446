import pg from 'pg';
import { expect } from 'vitest';
import { client } from '../support/client.ts';
import { createDatabase } from '../support/databases.ts';
import { untilFeedsRest } from './scene.ts';

/** The other two tenants are paused. */
const SCANNED = '(SELECT id FROM tenants WHERE paused_at IS NULL)';

/** All that the four pieces of work decide, without ids and times. */
const OUTCOME = {
  issues: `
    SELECT a.value, i.definition_id, i.location, i.status, i.score, i.closed_reason,
           ARRAY(SELECT action FROM events WHERE tenant_id = i.tenant_id AND issue_id = i.id AND action <> 'issue-rerated' ORDER BY id)
    FROM issues i JOIN assets a ON a.id = i.asset_id WHERE a.tenant_id IN ${SCANNED} ORDER BY 1, 2, 3`,
  assets: `
    SELECT value, standing, is_exposed, (SELECT count(*) FROM events WHERE asset_id = a.id AND action = 'asset-discovered')
    FROM assets a WHERE tenant_id IN ${SCANNED} ORDER BY 1`,
  gaps: `
    SELECT a.value, t.probe, t.target, t.outcome FROM tasks t JOIN assets a ON a.id = t.asset_id
    WHERE t.outcome <> 'observed' AND t.tenant_id IN ${SCANNED} AND t.probe <> 'all-ports' ORDER BY 1, 2, 3`,
  falsePositives: `SELECT type, count(*)::int FROM assets WHERE is_false_positive GROUP BY 1 ORDER BY 1`,
  cves: `SELECT id, epss_score FROM cve_definitions ORDER BY 1`,
  // The grade counts hosts that wait for a scan or a feed, which depends on the moment at which the report is made.
  reports: `SELECT problem, (output -> 'all_vuln_stats') - 'grade' AS figures, encode(substr(pdf, 1, 4), 'escape') AS file FROM report_runs`,
};

const UNFINISHED = `
  SELECT 'scan' AS work FROM scans WHERE ended_at IS NULL AND tenant_id IN ${SCANNED}
  UNION SELECT 'cascade' FROM assets WHERE is_cascading
  UNION SELECT 'feed ' || name FROM feeds WHERE name IN ('nvd', 'epss') AND (state <> 'ok' OR needs_matching)
  UNION SELECT 'report' FROM report_runs WHERE ended_at IS NULL`;

/** Locks what the cascade, the feed import and the report each need half-way through. */
async function holdInDatabase(url, portId) {
  const holder = new pg.Client(url).on('error', () => {});
  await holder.connect();
  await holder.query('BEGIN; LOCK cves IN SHARE MODE; LOCK default_style IN ACCESS EXCLUSIVE MODE');
  await holder.query('SELECT FROM assets WHERE id = $1 FOR SHARE', [portId]);
  return () => holder.end();
}

const WAITING = `
  SELECT DISTINCT coalesce(relation::regclass::text, 'a row') AS on FROM pg_locks
  WHERE NOT granted AND locktype IN ('relation', 'transactionid') ORDER BY 1`;

/**
 * On a copy of the scene, starts a scan, a cascade, a feed import and a report, and holds each in the middle. Then
 * `disturb` does its harm and calls `resume`. Returns the outcome, and how long the work took once the harm was over.
 */
export async function playRound(site, scene, name, disturb) {
  await site.killAll();
  await site.redis?.restart();
  await createDatabase(site.urlOf('postgres'), { name, template: 'scene' });
  const sql = (text, values?) => site.sql(name, text, values);
  const [api, worker] = await Promise.all([
    site.start('api', name),
    // A worker syncs every feed when it starts, which is the import. It must find the locks in place.
    (async () => {
      const [port] = await sql(`SELECT id FROM assets WHERE tenant_id = $1 AND value = '10.0.1.10:443'`, [
        scene.large.tenantId,
      ]);
      scene.waits.shut();
      const release = await holdInDatabase(site.urlOf(name), port.id);
      return Object.assign(await site.start('worker', name), { release });
    })(),
  ]);
  const [owner, large, small] = ['owner', 'large', 'small'].map((who) => client(api.url, scene.keys[who]));

  const { id: report } = await small.put('/reports', { name: 'Monthly', type: 'executive_summary' });
  await small.post(`/reports/${report}`);
  const names = await large.list('/assets?assetType=domain&isRoot=false&valueStartsWith=host-2');
  await large.post('/assets-bulk-actions/update-false-positive', {
    ids: names.map(({ id }) => id),
    falsePositive: true,
  });
  await expect.poll(async () => (await sql(WAITING)).map(({ on }) => on)).toEqual(['a row', 'cves', 'default_style']);
  // This scan cannot begin while the cascade holds its tenant's inventory, and must not keep the next one waiting.
  await sql('INSERT INTO scans (tenant_id, root_asset_id) SELECT tenant_id, asset_id FROM roots WHERE tenant_id = $1', [
    scene.large.tenantId,
  ]);
  await owner.post('/scans', { rootAssetId: scene.rootAssetId });
  await expect.poll(() => scene.waits.reached).toEqual(new Set(['download', 'scan']));

  async function resume() {
    scene.waits.open();
    await worker.release();
  }
  await disturb({ api, worker, owner, sql, resume, startWorker: () => site.start('worker', name) });
  const began = performance.now();
  await expect.poll(() => sql(UNFINISHED)).toEqual([]);
  const took = performance.now() - began;

  await untilFeedsRest(site, name);
  expect((await fetch(`${api.url}/readyz`)).status).toBe(200);
  const outcome = {};
  for (const [part, query] of Object.entries(OUTCOME)) outcome[part] = await sql(query);
  return { outcome, took, owner };
}
