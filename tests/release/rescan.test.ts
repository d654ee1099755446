import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startApi } from '@foreshore/api';
import { restore } from '@foreshore/core/operator/backups';
import { systemDb } from '@foreshore/db/system';
import { LAB_NETWORKS, unzip } from '@foreshore/lab';
import { openRuntime, readSettings } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import { minutes } from '@foreshore/shared/time';
import { startWorker } from '@foreshore/worker';
import { expect } from 'vitest';
import { buildWorld, FAULTS } from '../../apps/demo/src/world/index.ts';
import { test } from '../cli/support.ts';
import { client } from '../support/client.ts';

const RELEASE = join(import.meta.dirname, 'versions', '0.1.0');
const BACKUP = join(RELEASE, 'backup.zip');

const SETTINGS = {
  PORT: '0',
  LOG_LEVEL: 'error',
  ALLOWED_NETWORKS: LAB_NETWORKS.join(),
  API_RATE_LIMIT: '1000000',
  DNS_RATE: '1000000',
  SCAN_PACE: 'fast',
  SCREENSHOTS: 'false',
  NOTIFY_DELAY: '86400',
};

/** The rows of a table as the backup has them, by the names of its columns. */
async function savedRows({ tables }, table) {
  const { columns } = tables.find(({ name }) => name === table);
  const lines = String((await unzip(readFileSync(BACKUP)))[`tables/${table}.tsv`])
    .split('\n')
    .slice(0, -1);
  return lines.map((line) =>
    Object.fromEntries(line.split('\t').map((cell, index) => [columns[index], cell === '\\N' ? null : cell])),
  );
}

test(
  'the issues of 0.1.0 keep their ids, triage, history and tickets, and a rescan doubles and reopens nothing',
  { timeout: minutes(10) },
  async ({ lab, newInstallation }) => {
    const { DATABASE_URL, DATA_DIR } = await newInstallation();
    const manifest = await restore({ DATABASE_URL, DATA_DIR }, BACKUP);
    const runtime = await openRuntime({ ...readSettings({ ...SETTINGS, DATA_DIR }), DATABASE_URL }, lab.transport);
    const server = await startApi(runtime);
    let worker;
    try {
      const db = systemDb(runtime.database);
      const { apiKey } = JSON.parse(readFileSync(join(RELEASE, 'account.json'), 'utf8'));
      const api = client(`http://127.0.0.1:${server.port}`, apiKey);

      const triaged = () =>
        db.$queryRaw`SELECT id, status::text, assignee_id, jira_issue_url, status_rule_id FROM issues ORDER BY id`;
      const saved = await savedRows(manifest, 'issues');
      const before = await triaged();
      expect(saved.toSorted((one, other) => one.id.localeCompare(other.id))).toMatchObject(before);
      expect(new Set(before.map(({ status }) => status))).toEqual(new Set(['open', 'fixed', 'accepted', 'fp']));
      expect(await db.issue.count({ where: { sightings: { none: {} } } })).toBe(0);
      const history = (await savedRows(manifest, 'events')).filter(({ issue_id }) => issue_id);
      expect(await db.event.count({ where: { issueId: { not: null } } })).toBe(history.length);
      const noted = saved.filter(({ note }) => note);
      expect(noted).not.toEqual([]);
      for (const { id, note } of noted)
        expect(await api.get(`/vulnerabilities/${id}`)).toMatchObject({ note, notes: [{ text: note }] });

      // The backup is of the demo, after its past repairs. An acceptance must not run out just because this test is run later.
      const world = await buildWorld(lab);
      for (const fault of FAULTS.filter(({ repairedDaysAgo }) => repairedDaysAgo))
        await world.setRepaired(fault.id, true);
      await db.$executeRaw`UPDATE issues SET accepted_until = now() + interval '1 day' WHERE accepted_until IS NOT NULL`;
      const began = new Date();
      worker = await startWorker(runtime, { timing: { retry: 10, secondLook: 10 } });
      for (const root of await api.list('/assets?isRoot=true'))
        await api.send('POST', '/scans', { rootAssetId: root.id });
      await expect.poll(() => db.scan.count({ where: { endedAt: null } }), { timeout: minutes(8) }).toBe(0);

      const issues = await db.issue.findMany({ include: { asset: true } });
      const isOld = (issue) => before.some((old) => old.id === issue.id);
      expect(issues.filter((issue) => isOld(issue) && issue.lastSeenAt > began).length).toBeGreaterThan(80);
      const doubled = [...groupBy(issues, ({ asset, definitionId }) => `${definitionId} on ${asset.value}`)]
        .filter(([, alike]) => alike.some(isOld) && !alike.every(isOld))
        .map(([name]) => name);
      expect(doubled).toEqual([]);
      const changes = await db.event.findMany({
        where: { createdAt: { gte: began }, action: { in: ['issue-reopened', 'issue-closed', 'issue-withdrawn'] } },
      });
      expect(changes).toEqual([]);
      expect((await triaged()).filter(isOld)).toEqual(before);
    } finally {
      await Promise.all([server.stop(), worker?.stop()]);
      await runtime.close();
    }
  },
);
