import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { affectedSoftware, ISSUE_STATUSES, type IssueView } from '@foreshore/shared/schemas/issues';
import { tagsOf } from '../assets/tags.ts';
import { definitionView } from './definition.ts';
import { peopleBy } from './people.ts';
import { IS_NEW, IS_OVERDUE, isPossiblyFixed, isUnreachable } from './states.ts';

type States = Pick<IssueView, 'id' | 'isNew' | 'isOverdue' | 'isPossiblyFixed' | 'isUnreachable'>;

const ASSET_REF = { id: true, type: true, value: true };

/** Issues as lists give them, in the order of `ids`. */
export async function issueViews(db: TenantDb, ids: string[]): Promise<IssueView[]> {
  const { tenantId } = db;
  const rows = await db.issue.findMany({
    where: { tenantId, id: { in: ids } },
    omit: { evidence: true, requests: true },
    include: {
      definition: true,
      asset: { select: { ...ASSET_REF, rootAssetId: true, tags: true, standing: true, root: true } },
    },
  });
  const states = await db.$queryRaw<States[]>`
    SELECT id, ${IS_NEW} AS "isNew", ${IS_OVERDUE} AS "isOverdue", ${isPossiblyFixed()} AS "isPossiblyFixed",
           ${isUnreachable(
             tenantId,
             rows.map(({ assetId }) => assetId),
           )} AS "isUnreachable"
    FROM unnest(${ids}::uuid[]) WITH ORDINALITY wanted(id, place) JOIN issues i USING (id)
    WHERE i.tenant_id = ${tenantId}::uuid ORDER BY place`;
  const roots = await db.asset.findMany({
    where: { tenantId, id: { in: unique(rows.flatMap(({ asset }) => asset.rootAssetId ?? [])) } },
    select: ASSET_REF,
  });
  const personOf = await peopleBy(
    db,
    rows.map(({ assigneeId }) => assigneeId),
  );
  const issues = new Map(rows.map((issue) => [issue.id, issue]));

  return states.flatMap((state) => {
    const issue = issues.get(state.id);
    if (!issue) return [];
    const { asset, status } = issue;
    return {
      ...issue,
      ...state,
      ...definitionView(issue.definition, issue),
      status: { id: status, name: ISSUE_STATUSES[status] },
      software: affectedSoftware.nullable().parse(issue.software),
      targets: [issue.location || asset.value],
      asset: { ...asset, tags: tagsOf(asset), rootAsset: roots.find(({ id }) => id === asset.rootAssetId) ?? null },
      assignee: personOf(issue.assigneeId),
    };
  });
}
