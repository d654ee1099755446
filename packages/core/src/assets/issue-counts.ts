import type { TenantDb } from '@foreshore/db';
import { type Rating, ratingOf } from '@foreshore/shared/severity';

export type IssueCounts = Record<Rating | 'total', number>;

export const noIssues = (): IssueCounts => ({ total: 0, critical: 0, high: 0, medium: 0, low: 0, info: 0 });

export async function openIssueCounts(db: TenantDb, assetIds: string[]): Promise<Map<string, IssueCounts>> {
  const groups = await db.issue.groupBy({
    by: ['assetId', 'score'],
    where: { tenantId: db.tenantId, assetId: { in: assetIds }, status: 'open' },
    _count: true,
  });
  const byAsset = new Map<string, IssueCounts>();
  for (const { assetId, score, _count: count } of groups) {
    const counts = byAsset.get(assetId) ?? noIssues();
    counts.total += count;
    counts[ratingOf(score)] += count;
    byAsset.set(assetId, counts);
  }
  return byAsset;
}
