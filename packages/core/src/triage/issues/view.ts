import { type Issue, sql, type TenantDb } from '@foreshore/db';
import { ASSET_LOCATION } from '@foreshore/ledger/graph';
import { IS_NEW, IS_OVERDUE, isPossiblyFixed, isUnreachable } from '@foreshore/ledger/issues';
import { SOURCES } from '@foreshore/ledger/sightings';
import { unique } from '@foreshore/shared/collections';
import { affectedSoftware, ISSUE_STATUSES, type IssueView, OWN_SOURCE } from '@foreshore/shared/schemas/issues';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { type Tagged, tagsOf } from '../../inventory/assets/tags.ts';
import { LATEST_COMMENT } from '../comments/read.ts';
import { definitionView } from './definition.ts';
import { peopleBy } from './people.ts';

type Row = Pick<
  IssueView,
  'id' | 'note' | 'isNew' | 'isOverdue' | 'isPossiblyFixed' | 'isUnreachable' | 'sources' | 'requestedStatus'
> &
  Pick<Issue, 'definitionId' | 'location' | 'status' | 'confidence' | 'score' | 'isKev' | 'software' | 'assigneeId'> &
  Pick<Issue, 'dueAt' | 'acceptedUntil' | 'jiraIssueUrl' | 'createdAt' | 'lastSeenAt' | 'closedAt'> & {
    ticketKey: string | null;
    asset: Omit<IssueView['asset'], 'tags'> & Tagged;
  };

/** Issues as lists give them, in the order of `ids`. */
export async function issueViews(db: TenantDb, ids: string[]): Promise<IssueView[]> {
  if (ids.length === 0) return [];
  const { tenantId } = db;
  const rows = await db.$queryRaw<Row[]>`
    WITH shown AS MATERIALIZED (
      SELECT i.*, place FROM unnest(${ids}::uuid[]) WITH ORDINALITY wanted(id, place) JOIN issues i USING (id)
      WHERE i.tenant_id = ${tenantId}::uuid)
    SELECT i.id, i.definition_id AS "definitionId", i.location, i.status, i.confidence, i.score, i.is_kev AS "isKev", i.software,
           i.assignee_id AS "assigneeId", ${LATEST_COMMENT} AS note, i.due_at AS "dueAt", i.accepted_until AS "acceptedUntil",
           i.jira_issue_url AS "jiraIssueUrl", i.created_at AS "createdAt", i.last_seen_at AS "lastSeenAt", i.closed_at AS "closedAt",
           (SELECT key FROM tickets WHERE tenant_id = i.tenant_id AND url = i.jira_issue_url LIMIT 1) AS "ticketKey",
           ${IS_NEW} AS "isNew", ${IS_OVERDUE} AS "isOverdue", ${isPossiblyFixed()} AS "isPossiblyFixed",
           ${isUnreachable(tenantId, sql`ARRAY(SELECT asset_id FROM shown)`)} AS "isUnreachable", ${SOURCES} AS sources,
           (SELECT status FROM risk_requests WHERE tenant_id = i.tenant_id AND issue_id = i.id AND i.closed_at IS NULL) AS "requestedStatus",
           (SELECT json_build_object(
                     'id', a.id, 'type', a.type, 'value', a.value, 'tags', coalesce(a.tags, '{}'), 'standing', a.standing,
                     'location', ${ASSET_LOCATION},
                     'root', (SELECT json_build_object('verificationStatus', verification_status, 'deletingSince', deleting_since)
                              FROM roots WHERE tenant_id = a.tenant_id AND asset_id = a.id),
                     'rootAsset', (SELECT json_build_object('id', id, 'type', type, 'value', value)
                                   FROM assets WHERE tenant_id = a.tenant_id AND id = a.root_asset_id))
            FROM assets a WHERE a.tenant_id = i.tenant_id AND a.id = i.asset_id) AS asset
    FROM shown i ORDER BY place`;
  const definitions = await db.definition.findMany({
    where: { id: { in: unique(rows.map(({ definitionId }) => definitionId)) } },
    omit: { description: true, solution: true, references: true },
  });
  const definitionOf = new Map(definitions.map((definition) => [definition.id, definition]));
  const personOf = await peopleBy(
    db,
    rows.map(({ assigneeId }) => assigneeId),
  );
  const namesOf = await hostnamesOf(
    db,
    rows.map(({ asset }) => asset.id),
  );

  return rows.flatMap((issue) => {
    const { asset, status } = issue;
    const definition = definitionOf.get(issue.definitionId);
    if (!definition) return [];
    return {
      ...issue,
      ...definitionView(definition, issue),
      source: issue.sources[0] ?? OWN_SOURCE,
      status: { id: status, name: ISSUE_STATUSES[status] },
      software: affectedSoftware.nullable().parse(issue.software),
      targets: [issue.location || asset.value],
      asset: { ...asset, tags: tagsOf(asset) },
      hostnames: namesOf(asset.id),
      assignee: personOf(issue.assigneeId),
    };
  });
}
