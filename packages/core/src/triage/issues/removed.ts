import { createHash } from 'node:crypto';
import { type LockedDb, sql, type Sql, type TenantDb } from '@foreshore/db';
import { announceRemoval } from '@foreshore/ledger/graph';
import { SOURCES } from '@foreshore/ledger/sightings';
import { unique } from '@foreshore/shared/collections';
import { askedOf } from './filter.ts';

// An issue is deleted with its asset. Its last event keeps enough of it to close it in other systems, and no evidence.

/** The keys are columns of `issues`, but for the last two. */
const REMAINS = sql`jsonb_strip_nulls(jsonb_build_object(
  'id', i.id, 'definition_id', i.definition_id, 'location', i.location, 'confidence', i.confidence, 'score', i.score,
  'status', CASE i.status WHEN 'open' THEN 'withdrawn' ELSE i.status END, 'is_kev', i.is_kev, 'product', i.product,
  'jira_issue_url', i.jira_issue_url, 'due_at', i.due_at, 'created_at', i.created_at, 'last_seen_at', i.last_seen_at,
  'sources', ${SOURCES}, 'asset_type', a.type))`;

/** For `events e`: the issue that it keeps, as a row of `issues`. */
export const REMOVED_ISSUE = sql`jsonb_populate_record(NULL::issues, e.data -> 'issue')`;

/** For `events e`: a query for its issue, whether that is stored or removed. */
export const ISSUE_OF_EVENT = sql`(
  SELECT * FROM issues WHERE tenant_id = e.tenant_id AND id = e.issue_id
  UNION ALL SELECT * FROM ${REMOVED_ISSUE} WHERE e.action = 'issue-removed')`;

/** For `events e`: the deleted asset of that issue as JSON, or null. */
export const REMOVED_ASSET = sql`CASE e.action WHEN 'issue-removed' THEN
  json_build_object('id', e.asset_id, 'type', e.data #>> '{issue,asset_type}', 'value', e.asset_value) END`;

/** A query for the events that tell of some issues' removal. */
export const removalsOf = ({ tenantId }: TenantDb, issueIds: string[]): Sql => sql`
  SELECT e.* FROM unnest(${unique(issueIds)}::uuid[]) wanted (id), LATERAL (
    SELECT * FROM events WHERE tenant_id = ${tenantId}::uuid AND issue_id = wanted.id AND action = 'issue-removed' OFFSET 0) e`;

/** Deletes assets with their issues. */
export async function deleteAssets(db: LockedDb, ids: string[]): Promise<void> {
  await announceRemoval(db, ids, REMAINS);
  await db.$executeRaw`DELETE FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${ids}::uuid[])`;
}

/** The query may be the provider's, and the tenant can read its own events. */
const digestOf = (query: string): string => createHash('sha256').update(query).digest('base64url').slice(0, 12);

/** On `events e`: the query did not match the issue before that was removed. */
export const wasUnmatchedBy = (query: string): Sql =>
  sql`(e.data #> '{notice,unmatched}' @> to_jsonb(${digestOf(query)}::text)) IS TRUE`;

/** No query can be run on a deleted issue. So this runs them before `remove`, and notes in its events which did not match. */
export async function notingUnmatched(
  db: LockedDb,
  { queries, rootIds }: { queries: string[]; rootIds: string[] },
  remove: () => Promise<void>,
): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  const underRoots = sql`
    SELECT i.id FROM issues i WHERE i.tenant_id = ${tenant}
      AND i.asset_id IN (SELECT id FROM assets WHERE tenant_id = ${tenant} AND root_asset_id = ANY(${rootIds}::uuid[]))`;
  const unmatched = new Map<string, string[]>();
  for (const query of unique(queries.filter((text) => text.trim()))) {
    const rows = await db.$queryRaw<{ id: string }[]>`
      ${underRoots} EXCEPT ${underRoots} AND ${askedOf(db, { query }, { withFalsePositives: true })}`;
    unmatched.set(
      digestOf(query),
      rows.map(({ id }) => id),
    );
  }
  await remove();
  for (const [digest, ids] of unmatched) {
    await db.$executeRaw`
      UPDATE events SET data = jsonb_set(data, '{notice,unmatched}', coalesce(data #> '{notice,unmatched}', '[]') || to_jsonb(${digest}::text))
      WHERE tenant_id = ${tenant} AND id = ANY(ARRAY(SELECT id FROM (${removalsOf(db, ids)}) e))`;
  }
}
