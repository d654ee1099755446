import { inTenant, type TenantContext } from '@foreshore/runtime';
import { unique } from '@foreshore/shared/collections';
import { leavesOf } from '@foreshore/shared/query/tree';
import type { QueryPreview, queryToPreview } from '@foreshore/shared/schemas/saved';
import type { z } from 'zod';
import { channelsForMatches } from '../../delivery/notifications/audiences.ts';
import { idsOf } from '../assets/selection.ts';
import { assetViews } from '../assets/view.ts';
import { asHits } from '../search/hits.ts';
import { checkTerms, matching } from './terms.ts';

const SAMPLE_SIZE = 5;

/** What a query would act on if it were saved now. */
export async function previewQuery(
  context: TenantContext,
  { query, raisesIssue }: z.output<typeof queryToPreview>,
): Promise<QueryPreview> {
  const question = { query, issue: raisesIssue };
  const doubts = unique(leavesOf(checkTerms(question)).flatMap((test) => test.doubts));
  const channels = await channelsForMatches(context);
  return inTenant(context, async (db) => {
    const newest = await db.$queryRaw<{ id: string; total: number }[]>`
      SELECT a.id, count(*) OVER ()::int AS total FROM assets a WHERE ${matching(db.tenantId, question)}
      ORDER BY a.created_at DESC, a.id LIMIT ${SAMPLE_SIZE}`;
    return {
      total: newest[0]?.total ?? 0,
      sample: await asHits(db, await assetViews(db, idsOf(newest), false)),
      channels,
      warnings: doubts.map((message) => ({ message })),
    };
  });
}
