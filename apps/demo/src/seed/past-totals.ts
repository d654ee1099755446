import { recordUsage } from '@foreshore/core/providers/usage';
import { recordDailyGrade } from '@foreshore/core/triage/grade';
import { recordDailyTotals } from '@foreshore/core/triage/statistics';
import { json, Prisma, type Transaction } from '@foreshore/db';
import { asTenant } from '@foreshore/db/system';
import { ago, days } from '@foreshore/shared/time';

const TABLES = ['daily_asset_counts', 'daily_issue_counts', 'daily_grades', 'daily_usage'].map((name) =>
  Prisma.raw(name),
);

/**
 * Winds the inventory back a day at a time, and has the product count each day as it does every night. The winding is
 * then undone, and only the counts are kept.
 */
export async function recordPastTotals(db: Transaction, tenantIds: string[], dayCount: number): Promise<void> {
  for (const table of TABLES) await db.$executeRaw`DELETE FROM ${table}`;
  await db.$executeRaw`SAVEPOINT today`;
  for (let back = 1; back <= dayCount; back++) {
    const endOfDay = new Date(ago(days(back)).setUTCHours(23, 59, 59, 999));
    await db.$executeRaw`
      WITH unfound AS (UPDATE assets SET standing = 'unconfirmed' WHERE created_at > ${endOfDay} AND standing = 'inventory'),
           unseen AS (DELETE FROM issues WHERE created_at > ${endOfDay})
      UPDATE issues SET status = 'open', closed_at = NULL WHERE closed_at > ${endOfDay} AND created_at <= ${endOfDay}`;
    // Reports show only each month's last grade.
    const endsMonth = new Date(endOfDay.getTime() + 1).getUTCDate() === 1;
    const steps = endsMonth ? [recordDailyTotals, recordDailyGrade] : [recordDailyTotals];
    for (const tenantId of tenantIds)
      for (const record of steps) await asTenant(db, { tenantId, actorId: null }, (tenant) => record(tenant, endOfDay));
    await recordUsage(db, endOfDay);
  }
  const counts: unknown[] = [];
  for (const table of TABLES) counts.push(await db.$queryRaw`SELECT to_jsonb(t) AS row FROM ${table} t`);
  await db.$executeRaw`ROLLBACK TO today`;
  for (const [index, table] of TABLES.entries())
    await db.$executeRaw`
      INSERT INTO ${table} SELECT counted.*
      FROM jsonb_array_elements(${json(counts[index])}) one, jsonb_populate_record(NULL::${table}, one -> 'row') counted
      ON CONFLICT DO NOTHING`;
}
