import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { migrate } from '@foreshore/db';
import { test as base, expect, inject } from 'vitest';
import { diffAgainst, readSchema } from '../../packages/db/tools/schema-diff.ts';
import { createDatabase, runSql } from '../support/databases.ts';

const test = base.extend({
  template: 'template1',
  async url({ template }, provide) {
    const database = await createDatabase(inject('postgresUrl'), { template });
    await provide(database.url);
    await database.drop();
  },
});

function folderOf(migrations, onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'foreshore-migrations-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, sql] of Object.entries(migrations)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'migration.sql'), String(sql));
  }
  return folder;
}

test('processes that start together apply each migration once', async ({ url, onTestFinished }) => {
  const folder = folderOf({ '1_a': 'CREATE TABLE a ()', '2_b': 'CREATE TABLE b ()' }, onTestFinished);
  expect((await Promise.all([migrate(url, folder), migrate(url, folder)])).flat()).toEqual(['1_a', '2_b']);
});

test('a migration that fails leaves nothing behind', async ({ url, onTestFinished }) => {
  const folder = folderOf({ '1_a': 'CREATE TABLE a (); SELECT 1 / 0' }, onTestFinished);
  await expect(migrate(url, folder)).rejects.toThrow('Migration 1_a failed and was rolled back: division by zero');
  expect(await runSql(url, "SELECT to_regclass('a') AS found")).toEqual([{ found: null }]);
});

test('a newer database and an edited migration are refused', async ({ url, onTestFinished }) => {
  await migrate(url, folderOf({ '1_a': 'SELECT 1' }, onTestFinished));
  await expect(migrate(url, folderOf({}, onTestFinished))).rejects.toThrow(/newer Foreshore/);
  await expect(migrate(url, folderOf({ '1_a': 'SELECT 2' }, onTestFinished))).rejects.toThrow(/has changed/);
});

test.extend({ template: 'migrated' })('the drift check sees a missing column', async ({ url }) => {
  await runSql(url, 'ALTER TABLE tenants DROP COLUMN pace');
  expect(await diffAgainst(url, await readSchema())).toMatch(/ALTER TABLE "tenants" ADD COLUMN\s+"pace"/);
});
