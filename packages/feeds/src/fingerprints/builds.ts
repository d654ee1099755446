import {
  type BuildTable,
  type BuildTableName,
  gitlabHashes,
  gitlabTable,
  netscalerTable,
  panOsTable,
} from '@foreshore/scanner/feed-formats';
import { hours } from '@foreshore/shared/time';
import { defineDocumentFeed, type Readable } from '../framework/document.ts';
import type { Feed, FeedDescription } from '../framework/feed.ts';
import type { FeedFile } from '../framework/file.ts';

type TableFeed = Feed<BuildTable, undefined> & Readable<BuildTable>;

interface Published extends Pick<FeedDescription, 'name' | 'title' | 'credit'> {
  /** At GitHub. */
  repository: string;
  path: string;
  read: (file: FeedFile) => Promise<BuildTable>;
}

const tableFeed = ({ repository, path, read, ...description }: Published): TableFeed =>
  defineDocumentFeed({
    ...description,
    website: `https://github.com/${repository}`,
    every: hours(24),
    fetch: async ({ download }) => read(await download(`https://raw.githubusercontent.com/${repository}/${path}`)),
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
    credit: 'The table is under the MIT licence.',
    repository: 'k4nfr3/panos-scanner',
    path: 'master/version-table.txt',
    read: async (file) => panOsTable(await file.text()),
  }),
};
