import { type LockedDb, sql, type Sql } from '@foreshore/db';
import type { AssetKey } from '@foreshore/shared/graph';
import { QUERY_SOURCE } from '@foreshore/shared/schemas/issues';
import { recordReported, withdrawReported } from '../imports/index.ts';
import { reconcileTouched } from '../issues/index.ts';
import { IS_LIVE, markEach, type NotPresent } from '../sightings/index.ts';

// A saved query is a place, with the query's id, where an issue of its own is looked for.

const PREFIX = 'saved-query:';

export const alertIdOf = (queryId: string): string => PREFIX + queryId;

/** On `issues i`. */
export const IS_RAISED = sql`starts_with(i.definition_id, ${PREFIX})`;

interface Raiser {
  id: string;
  name: string;
  issue: { name: string; description: string; solution: string; score: number };
}

interface Match {
  asset: AssetKey & { id: string };
  /** The asset as people know it. */
  label: string;
  evidence: string;
  seenAt: Date;
}

/** A query for the issues that a saved query still reports: `id`, `asset_id`, `last_seen_at`, and the sighting's `state`. */
export const liveIssuesOf = (tenantId: string, queryId: string): Sql => sql`
  SELECT i.*, s.state FROM sightings s,
    LATERAL (SELECT id, asset_id, last_seen_at FROM issues WHERE tenant_id = s.tenant_id AND id = s.issue_id OFFSET 0) i
  WHERE s.tenant_id = ${tenantId}::uuid AND s.place_id = ${queryId}::uuid AND ${IS_LIVE}`;

/** With `isQuiet` the issues' history, the feed and webhooks say what happened, but no digest does, and no ticket is opened. */
export async function raiseIssues(
  db: LockedDb,
  { id, name, issue }: Raiser,
  matches: Match[],
  { isQuiet }: { isQuiet: boolean },
): Promise<void> {
  const definitionId = alertIdOf(id);
  const kind = { type: 'other' as const, group: 'attack-surface', references: [], cwes: [] };
  const common = {
    source: QUERY_SOURCE,
    placeId: id,
    definitionId,
    definition: { ...kind, ...issue, id: definitionId },
    location: '',
    confidence: 'confirmed' as const,
  };
  const touched = await recordReported(
    db,
    matches.map(({ label, ...match }) => ({ ...common, ...match, target: { name: label, title: name } })),
  );
  await reconcileTouched(db, touched);
  if (!isQuiet) return;
  await db.$executeRaw`
    UPDATE events SET data = data || '{"isQuiet": true}'
    WHERE tenant_id = ${db.tenantId}::uuid AND NOT is_dispatched AND created_at = now()::timestamptz(3)
      AND issue_id = ANY(${touched.map((one) => one.id)}::uuid[])`;
}

export async function endIssues(
  db: LockedDb,
  queryId: string,
  looks: (NotPresent & { issueId: string })[],
): Promise<void> {
  const touched = await markEach(
    db,
    looks.map((look) => ({ ...look, placeId: queryId })),
  );
  await reconcileTouched(db, touched);
}

export async function withdrawIssues(db: LockedDb, queryId: string, reason: string): Promise<void> {
  await reconcileTouched(db, await withdrawReported(db, sql`s.place_id = ${queryId}::uuid AND ${IS_LIVE}`, reason));
}
