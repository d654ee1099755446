import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { type Finding, finding } from '@foreshore/shared/schemas/webhooks';
import { truncate } from '@foreshore/shared/text';
import { issueViews, solutionOf } from '../../triage/issues/index.ts';

const MAX_TEXT = 8000;

type Texts = Pick<Finding, 'id' | 'description' | 'solution' | 'references' | 'evidence'>;

/** Issues as they leave for other systems, by id. */
export async function findingsOf(db: TenantDb, issueIds: string[]): Promise<Map<string, Finding>> {
  const ids = unique(issueIds);
  if (ids.length === 0) return new Map();
  const rows = await db.$queryRaw<Texts[]>`
    SELECT i.id, d.description, d.solution, coalesce(d."references", '{}') AS "references", coalesce(nullif(i.evidence, ''), (
      SELECT evidence FROM sightings WHERE tenant_id = i.tenant_id AND issue_id = i.id AND evidence <> ''
      ORDER BY checked_at DESC LIMIT 1), '') AS evidence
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
      status: view.status.id,
      isKev: view.kev,
      target: view.targets[0],
      description: truncate(texts.description, MAX_TEXT),
      solution: truncate(solutionOf(view, texts.solution), MAX_TEXT),
      evidence: truncate(texts.evidence, MAX_TEXT),
      references: texts.references,
      dueAt: view.dueAt?.toISOString() ?? null,
      createdAt: view.createdAt.toISOString(),
      lastSeenAt: view.lastSeenAt.toISOString(),
    });
  });
  return new Map(findings.map((found) => [found.id, found]));
}
