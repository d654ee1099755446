import { sql, type Sql, takeLock, type TenantDb } from '@foreshore/db';
import { ratingFor } from '@foreshore/ledger/issues';
import { assetCondition } from '../../inventory/assets/filter.ts';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { isActiveSql } from '../../query/fields/assets.ts';
import { isBillableSql } from '../../query/fields/scanning.ts';
import { issueCondition } from '../issues/index.ts';
import { dayOf } from './days.ts';
import { bandOf } from './issues.ts';

/** A query for each asset that is in a group, with the ids of all its groups. */
async function groupsByAsset(db: TenantDb): Promise<Sql> {
  const groups = await db.group.findMany({ where: { tenantId: db.tenantId }, select: { id: true } });
  const members = groups.reduce(
    (all, { id }) => sql`${all} UNION ALL SELECT id, ${id}::uuid FROM (${assetsInGroups(db.tenantId, [id])}) member`,
    sql`SELECT NULL::uuid AS asset_id, NULL::uuid AS group_id WHERE false`,
  );
  return sql`SELECT asset_id, array_agg(group_id ORDER BY group_id) AS ids FROM (${members}) members GROUP BY asset_id`;
}

/** Stores the present totals as those of a day, in place of any stored earlier on that day. */
export async function recordDailyTotals(db: TenantDb, moment = new Date()): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  const day = sql`${dayOf(moment)}::date`;
  // Two at once would each miss the other's rows, and the day would count double.
  await takeLock(db, `daily totals ${db.tenantId}`);
  await db.$executeRaw`DELETE FROM daily_asset_counts WHERE tenant_id = ${tenant} AND day = ${day}`;
  await db.$executeRaw`DELETE FROM daily_issue_counts WHERE tenant_id = ${tenant} AND day = ${day}`;

  await db.$executeRaw`
    INSERT INTO daily_asset_counts (tenant_id, day, root_asset_id, type, is_active, is_billable, count)
    SELECT ${tenant}, ${day}, a.root_asset_id, a.type, ${isActiveSql()}, ${isBillableSql()}, count(*)
    FROM assets a WHERE ${assetCondition(db, {})} GROUP BY 3, 4, 5, 6`;
  await db.$executeRaw`
    INSERT INTO daily_issue_counts (tenant_id, day, root_asset_id, status, rating, band, is_kev, group_ids, count, score_sum)
    SELECT ${tenant}, ${day}, a.root_asset_id, i.status, ${ratingFor(sql`i.score`)}, ${bandOf(sql`i.score`)}, i.is_kev,
           coalesce(grouped.ids, '{}'), count(*), sum(i.score)
    FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
      LEFT JOIN (${await groupsByAsset(db)}) grouped ON grouped.asset_id = i.asset_id
    WHERE ${issueCondition(db, {})} GROUP BY 3, 4, 5, 6, 7, 8`;
}
