import type { Issue, TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { type Finding, finding } from '@foreshore/shared/schemas/webhooks';
import { truncate } from '@foreshore/shared/text';
import {
  definitionView,
  IS_SET_ASIDE,
  issueViews,
  removalsOf,
  REMOVED_ISSUE,
  solutionOf,
} from '../../triage/issues/index.ts';

const MAX_TEXT = 8000;

type Texts = Pick<Finding, 'id' | 'description' | 'solution' | 'references' | 'evidence'> & { isSetAside: boolean };

type Remains = Pick<Issue, 'id' | 'definitionId' | 'status' | 'confidence' | 'score' | 'isKev' | 'jiraIssueUrl'> &
  Pick<Issue, 'dueAt' | 'createdAt' | 'lastSeenAt'> &
  Pick<Finding, 'target' | 'sources'>;

const timesOf = ({ dueAt, createdAt, lastSeenAt }: Pick<Issue, 'dueAt' | 'createdAt' | 'lastSeenAt'>): object => ({
  dueAt: dueAt?.toISOString() ?? null,
  createdAt: createdAt.toISOString(),
  lastSeenAt: lastSeenAt.toISOString(),
});

/** Those that were deleted with their assets, from what their last events keep. */
async function removedFindings(db: TenantDb, ids: string[]): Promise<Finding[]> {
  if (ids.length === 0) return [];
  const rows = await db.$queryRaw<Remains[]>`
    SELECT i.id, i.definition_id AS "definitionId", i.status, i.confidence, i.score, i.is_kev AS "isKev",
           i.jira_issue_url AS "jiraIssueUrl", i.due_at AS "dueAt", i.created_at AS "createdAt", i.last_seen_at AS "lastSeenAt",
           coalesce(nullif(i.location, ''), e.asset_value) AS target, e.data #> '{issue,sources}' AS sources
    FROM (${removalsOf(db, ids)}) e, ${REMOVED_ISSUE} i`;
  const definitions = await db.definition.findMany({
    where: { id: { in: unique(rows.map(({ definitionId }) => definitionId)) } },
  });
  const definitionOf = new Map(definitions.map((definition) => [definition.id, definition]));
  return rows.flatMap((issue) => {
    const definition = definitionOf.get(issue.definitionId);
    if (!definition) return [];
    const view = definitionView(definition, issue);
    return finding.parse({
      ...issue,
      ...view,
      ...view.severity,
      ...timesOf(issue),
      description: truncate(definition.description, MAX_TEXT),
      solution: truncate(definition.solution, MAX_TEXT),
      references: definition.references,
      evidence: '',
      software: null,
    });
  });
}

/** Issues as they leave for other systems, by id. An open one is withdrawn while its asset is a false positive. */
export async function findingsOf(db: TenantDb, issueIds: string[]): Promise<Map<string, Finding>> {
  const ids = unique(issueIds);
  if (ids.length === 0) return new Map();
  const rows = await db.$queryRaw<Texts[]>`
    SELECT i.id, d.description, d.solution, coalesce(d."references", '{}') AS "references", coalesce(nullif(i.evidence, ''), (
      SELECT evidence FROM sightings WHERE tenant_id = i.tenant_id AND issue_id = i.id AND evidence <> ''
      ORDER BY checked_at DESC LIMIT 1), '') AS evidence, ${IS_SET_ASIDE} AS "isSetAside"
    FROM issues i JOIN definitions d ON d.id = i.definition_id
    WHERE i.tenant_id = ${db.tenantId}::uuid AND i.id = ANY(${ids}::uuid[])`;
  const textsOf = new Map(rows.map((row) => [row.id, row]));
  const findings = (await issueViews(db, ids)).flatMap((view) => {
    const texts = textsOf.get(view.id);
    if (!texts) return [];
    // Parsing drops every field that the schema does not name, the latest comment above all.
    return finding.parse({
      ...view,
      ...view.severity,
      status: texts.isSetAside && view.status.id === 'open' ? 'withdrawn' : view.status.id,
      isKev: view.kev,
      target: view.targets[0],
      description: truncate(texts.description, MAX_TEXT),
      solution: truncate(solutionOf(view, texts.solution), MAX_TEXT),
      evidence: truncate(texts.evidence, MAX_TEXT),
      references: texts.references,
      ...timesOf(view),
    });
  });
  const missing = ids.filter((id) => !textsOf.has(id));
  return new Map([...findings, ...(await removedFindings(db, missing))].map((found) => [found.id, found]));
}
