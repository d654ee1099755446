import {
  type BuildTable,
  type BuildTableName,
  gitlabHashes,
  gitlabTable,
  netscalerTable,
  panOsReleases,
  panOsTable,
} from '@foreshore/scanner/feed-formats';
import { hours } from '@foreshore/shared/time';
import { defineDocumentFeed, type Readable } from '../framework/document.ts';
import type { Feed, FeedDescription, FeedSource } from '../framework/feed.ts';
import type { FeedFile } from '../framework/file.ts';

type TableFeed = Feed<BuildTable, undefined> & Readable<BuildTable>;

interface Published extends Pick<FeedDescription, 'name' | 'title' | 'credit'> {
  /** At GitHub. */
  repository: string;
  path: string;
  read: (file: FeedFile, source: FeedSource) => Promise<BuildTable>;
}

const GITHUB = 'https://raw.githubusercontent.com';

const tableFeed = ({ repository, path, read, ...description }: Published): TableFeed =>
  defineDocumentFeed({
    ...description,
    website: `https://github.com/${repository}`,
    every: hours(24),
    fetch: async (source) => read(await source.download(`${GITHUB}/${repository}/${path}`), source),
    prepare: (table) => table,
  });

/** Which version has which build, for products that show only a hash or a date. */
export const buildTables: Record<BuildTableName, TableFeed> = {
  gitlab: tableFeed({
    name: 'gitlab-builds',
    title: 'GitLab builds',
    credit: 'The table is under the Apache 2.0 licence.',
    repository: 'righel/gitlab-version-nse',
    path: 'main/gitlab_hashes.json',
    read: async (file) => gitlabTable(await file.json(gitlabHashes)),
  }),
  netscaler: tableFeed({
    name: 'netscaler-builds',
    title: 'NetScaler builds',
    credit: 'The table is by Fox-IT, under the Apache 2.0 licence.',
    repository: 'fox-it/citrix-netscaler-triage',
    path: 'main/scan-citrix-netscaler-version.py',
    read: async (file) => netscalerTable(await file.text()),
  }),
  'pan-os': tableFeed({
    name: 'pan-os-builds',
    title: 'PAN-OS builds',
    credit: 'The table is under the MIT licence. The days of later releases come from mrjcap/panos-versions.',
    repository: 'k4nfr3/panos-scanner',
    path: 'master/version-table.txt',
    async read(file, { downloadIfPresent }) {
      const releases = await downloadIfPresent(`${GITHUB}/mrjcap/panos-versions/master/PaloAltoVersions.json`);
      return panOsTable(await file.text(), await releases?.json(panOsReleases));
    },
  }),
};
