import type { TenantDb } from '@foreshore/db';
import type { GradeLetter } from '@foreshore/shared/schemas/grade';
import { gradeIn } from './read.ts';

/** Stores the present grade as that of a day (UTC), in place of any stored earlier on that day. */
export async function recordDailyGrade(db: TenantDb, moment = new Date()): Promise<void> {
  const { grade } = await gradeIn(db);
  await db.$executeRaw`
    INSERT INTO daily_grades (tenant_id, day, grade) VALUES (${db.tenantId}::uuid, ${moment.toISOString().slice(0, 10)}::date, ${grade})
    ON CONFLICT (tenant_id, day) DO UPDATE SET grade = excluded.grade`;
}

/** The last grade on record in each month, such as `2026-03`. */
export async function gradesByMonth(db: TenantDb): Promise<Map<string, GradeLetter | null>> {
  const rows = await db.$queryRaw<{ month: string; grade: GradeLetter | null }[]>`
    SELECT DISTINCT ON (1) to_char(day, 'YYYY-MM') AS month, grade FROM daily_grades
    WHERE tenant_id = ${db.tenantId}::uuid ORDER BY 1, day DESC`;
  return new Map(rows.map(({ month, grade }) => [month, grade]));
}
