import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath, migrate } from '@foreshore/db';
import { expect, inject, test } from 'vitest';
import { createDatabase, runSql } from '../support/databases.ts';

const OLD_ROWS = `
  INSERT INTO tenants (name) VALUES ('Customer');
  INSERT INTO users (email) VALUES ('member'), ('staff'), ('former member'), ('former staff');
  INSERT INTO memberships (tenant_id, user_id, role, is_staff)
  SELECT t.id, u.id, 'editor', email = 'staff' FROM tenants t, users u WHERE email IN ('member', 'staff');
  INSERT INTO events (tenant_id, action, data) SELECT id, 'staff-removed', '{"email": "former staff"}' FROM tenants;
  INSERT INTO assets (tenant_id, type, value) SELECT id, 'domain', 'acme.example' FROM tenants;
  INSERT INTO definitions (id, name, type, "group", score, description, solution) VALUES ('leak', '', 'other', '', 5, '', '');
  INSERT INTO issues (tenant_id, asset_id, definition_id, location, confidence, score, evidence, note)
  SELECT tenant_id, id, 'leak', note, 'confirmed', 5, '', note FROM assets, unnest(ARRAY['Fifth', 'Of no event']) note;
  INSERT INTO events (tenant_id, issue_id, actor_id, action, data, created_at)
  SELECT tenant_id, id, (SELECT id FROM users WHERE email = author), action, jsonb_strip_nulls(jsonb_build_object('note', text)),
         now() - interval '1 day' + step * interval '1 second'
  FROM issues, (VALUES
    (1, 'member', 'issue-note-changed', 'First'), (2, 'member', 'issue-note-changed', NULL),
    (3, 'staff', 'issue-status-changed', 'Second'), (4, 'former staff', 'issue-note-changed', 'Third'),
    (5, 'former member', 'issue-note-changed', 'Fourth'), (6, 'member', 'issue-status-changed', 'Fifth')
  ) given(step, author, action, text) WHERE note = 'Fifth' ORDER BY step;
  INSERT INTO assets (tenant_id, type, value, comment) SELECT t.id, 'domain', email, 'By ' || email FROM tenants t, users WHERE email IN ('member', 'staff');
  INSERT INTO events (tenant_id, asset_id, actor_id, action)
  SELECT tenant_id, a.id, u.id, 'asset-comment-changed' FROM assets a JOIN users u ON email = value;
  INSERT INTO issue_rules (tenant_id, action, reason, created_by) SELECT tenant_id, 'accept', comment, u.id FROM assets JOIN users u ON email = value;
  INSERT INTO events (tenant_id, action, data)
  SELECT tenant_id, 'issue-rule-added', jsonb_build_object('ruleId', id, 'reason', reason) FROM issue_rules
  UNION ALL SELECT tenant_id, 'issue-rerated', jsonb_build_object('reason', 'By a standing rule: ' || reason) FROM issue_rules`;

test("the upgrade keeps every note, and makes those of the provider's staff internal", async ({ onTestFinished }) => {
  const { url, drop } = await createDatabase(inject('postgresUrl'), { template: 'template1' });
  const [all, earlier] = [installedPath('prisma/migrations'), mkdtempSync(join(tmpdir(), 'foreshore-migrations-'))];
  onTestFinished(drop);
  onTestFinished(() => rmSync(earlier, { recursive: true }));
  const names = readdirSync(all).toSorted();
  for (const name of names.slice(
    0,
    names.findIndex((one) => one.endsWith('_comments_and_snoozes')),
  ))
    cpSync(join(all, name), join(earlier, name), { recursive: true });
  await migrate(url, earlier);
  await runSql(url, OLD_ROWS);

  await migrate(url);

  const comments = await runSql(
    url,
    'SELECT text, email_of(author_id), is_internal, is_removed FROM comments ORDER BY id',
  );
  expect(comments.map(Object.values)).toEqual([
    ['First', 'member', false, true],
    ['Second', 'staff', true, false],
    ['Third', 'former staff', true, false],
    ['Fourth', 'former member', false, false],
    ['Fifth', 'member', false, false],
    ['Of no event', null, true, false],
  ]);
  expect(await runSql(url, "SELECT id FROM events WHERE data ? 'note'")).toEqual([]);
  expect(await runSql(url, "SELECT nextval('comments_id_seq')::int AS id")).toEqual([{ id: 7 }]);

  const texts = async (query) => (await runSql(url, `${query} ORDER BY 1`)).flatMap(Object.values);
  expect(await texts('SELECT comment FROM assets WHERE comment IS NOT NULL')).toEqual(['By member']);
  expect(await texts('SELECT text FROM internal_asset_comments')).toEqual(['By staff']);
  expect(await texts('SELECT reason FROM issue_rules WHERE is_reason_internal')).toEqual(['By staff']);
  expect(await texts("SELECT action FROM events WHERE data::text ~ 'By member'")).toHaveLength(2);
  expect(await texts("SELECT action FROM events WHERE data::text ~ 'By staff'")).toEqual([]);
});
