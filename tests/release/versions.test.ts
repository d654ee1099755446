import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { restore } from '@foreshore/core/operator/backups';
import { requireKey } from '@foreshore/core/operator/encryption';
import { LAB_NETWORKS, unzip } from '@foreshore/lab';
import { SEALED } from '@foreshore/runtime';
import { expect } from 'vitest';
import { contentsOf, test, withApi } from '../cli/support.ts';
import { client } from '../support/client.ts';
import { jira } from '../tickets/stand-ins/jira.ts';
import { goneFrom } from './surface.ts';

const VERSIONS = join(import.meta.dirname, 'versions');

/** The tickets that the issues of each version's demo have. */
const TICKETS = { '0.1.0': ['SEC-101', 'SEC-102'], '0.2.0': ['SEC-102', 'SEC-103'], '0.3.0': ['SEC-102', 'SEC-103'] };

const read = (version, file) => readFileSync(join(VERSIONS, version, file));
const unpacked = (version, file) => JSON.parse(gunzipSync(read(version, file)).toString());
const releaseOf = (version) => ({ api: unpacked(version, 'openapi.json.gz'), docs: unpacked(version, 'docs.json.gz') });

test.for(readdirSync(VERSIONS))(
  'an installation of %s migrates and opens whole, and the API that its docs show is still there',
  async (version, { lab, newInstallation }) => {
    const installation = await newInstallation();
    const { DATABASE_URL, DATA_DIR } = installation;
    const { apiKey, passphrase, totals } = JSON.parse(read(version, 'account.json').toString());
    const { tables } = await restore(
      { ...installation, BACKUP_PASSPHRASE: passphrase },
      join(VERSIONS, version, 'backup.zip'),
    );
    await requireKey(DATABASE_URL, DATA_DIR);

    const saved = await unzip(read(version, 'backup.zip'));
    const contents = await contentsOf(DATABASE_URL);
    const rowsSaved = (name) => String(saved[`tables/${name}.tsv`]).split('\n').length - 1;
    expect(tables.filter(({ name }) => (contents[name]?.length ?? 0) < rowsSaved(name))).toEqual([]);

    await withApi(
      installation,
      lab,
      async (url, { secrets }) => {
        const sealed = JSON.stringify(contents).match(SEALED) ?? [];
        expect(sealed.map((text) => secrets.unseal(text)).length).toBeGreaterThan(1);

        const api = client(url, apiKey);
        for (const route of Object.keys(totals))
          expect([route, (await api.send('GET', route)).body.pagination?.totalItems]).toEqual([route, totals[route]]);

        // What migrations derive from stored rows agrees with the rows.
        const issues = await api.list('/vulnerabilities?orderBy=asset');
        const onPorts = await api.send('GET', '/vulnerabilities?assetType=port');
        expect(onPorts.body.pagination.totalItems).toBe(issues.filter(({ asset }) => asset.type === 'port').length);

        const tickets = issues.filter(({ jiraIssueUrl }) => jiraIssueUrl);
        expect(tickets.map(({ ticketKey }) => ticketKey).toSorted()).toEqual(TICKETS[version]);
        expect(await api.get('/jira-settings')).toMatchObject({
          username: 'foreshore',
          projectKey: 'SEC',
          issueType: 'Bug',
        });
        // The old token still logs in, and an old ticket is still known at its site, so that it is not filed again.
        const site = jira(lab, 'server', { name: 'jira.tickets.example', path: '', token: 'sample-token' });
        site.tickets.push(
          ...['1', '2', '3'].map((id) => ({
            id,
            key: `SEC-10${id}`,
            fields: { status: { statusCategory: { key: 'new' } } },
          })),
        );
        expect(await api.post(`/vulnerabilities/${tickets[0].id}/create-jira-issue`)).toMatchObject({
          isNew: false,
          url: tickets[0].jiraIssueUrl,
        });

        const { body: current } = await api.send('GET', '/openapi.json');
        expect(goneFrom(releaseOf(version), current)).toEqual([]);

        // A reply is checked against its schema, so stored data that no longer fits shows as a 500.
        for (const path of Object.keys(current.paths).filter((one) => current.paths[one].get && !one.includes('{')))
          expect.soft((await api.send('GET', path)).status, path).not.toBe(500);
      },
      { INTEGRATION_NETWORKS: LAB_NETWORKS.join() },
    );
  },
);

test('what the docs show is missed when it goes, and what they do not show is free to go', () => {
  const { api: current } = releaseOf('0.1.0');
  const { get } = current.paths['/vulnerabilities'];
  const { properties } = get.responses[200].content['application/json'].schema.properties.data.items;
  delete current.paths['/assets/{id}/verify'];
  get.parameters = get.parameters.filter(({ name }) => name !== 'size');
  delete properties.severity;
  delete properties.updatedAt;
  delete current.paths['/console-errors'];

  const gone = goneFrom(releaseOf('0.1.0'), current);
  expect(gone).toEqual(
    expect.arrayContaining([
      'GET /assets/{id}/verify',
      'GET /assets/{id}/verify ?method = "dns"',
      'GET /vulnerabilities ?size',
      'GET /vulnerabilities gives application/json .data[].severity.rating',
    ]),
  );
  expect(gone.filter((line) => /updatedAt|console-errors/.test(line))).toEqual([]);
});
