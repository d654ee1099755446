import { type LockedDb, Prisma } from '@foreshore/db';
import { REPORT_FREQUENCIES, type RecordChange } from '@foreshore/shared/schemas/customers';
import { newReport, REPORT_TYPES, reportSchedule } from '@foreshore/shared/schemas/reports';
import type { TierReport } from '@foreshore/shared/schemas/tiers';
import { nextSending } from '../../delivery/reports/index.ts';

/** For a customer whose record asks for a summary that its tier lacks. */
const OWN_SUMMARY = {
  id: '00000000-0000-4000-8000-000000000001',
  type: 'executive_summary',
  toContacts: true,
  recipients: [],
  needsRelease: false,
} satisfies Partial<TierReport>;

const PERIODS = { week: { periodDays: 7 }, month: { period: 'last-month' }, quarter: { period: 'last-quarter' } };

/** The tier's reports, with the contacts' executive summary as often as the customer's record says. */
function reportsFor(ofTier: TierReport[], every: RecordChange['reportEvery']): TierReport[] {
  if (!every) return ofTier;
  const summary = ofTier.find(({ type, toContacts }) => type === 'executive_summary' && toContacts);
  const others = ofTier.filter((report) => report !== summary);
  return every === 'never' ? others : [...others, { ...(summary ?? OWN_SUMMARY), every }];
}

export async function copyReports(db: LockedDb, ofTier: TierReport[], own: RecordChange['reportEvery']): Promise<void> {
  const { tenantId } = db;
  const wanted = reportsFor(ofTier, own);
  const dropped = { tenantId, tierItemId: { not: null, notIn: wanted.flatMap(({ id }) => id ?? []) } };
  // The customer's editors would be able to read and release these.
  await db.reportRun.deleteMany({ where: { tenantId, isHeld: true, report: dropped } });
  // One that has been generated stays with its files, as an ordinary report with no schedule.
  await db.report.deleteMany({ where: { ...dropped, runs: { none: {} } } });
  await db.report.updateMany({ where: dropped, data: { tierItemId: null, schedule: Prisma.DbNull, nextRunAt: null } });

  for (const { id: tierItemId, type, ...schedule } of wanted) {
    const { every } = schedule;
    const name = `${REPORT_FREQUENCIES[every]} ${REPORT_TYPES[type].toLowerCase()}`;
    const data = { ...newReport.parse({ name, type, params: PERIODS[every] }), schedule };
    const copy = await db.report.findFirst({ where: { tenantId, tierItemId } });
    const isOnTime = copy && reportSchedule.parse(copy.schedule).every === every;
    const nextRunAt = isOnTime ? undefined : nextSending(every);
    if (copy) await db.report.update({ where: { id: copy.id }, data: { ...data, nextRunAt } });
    else await db.report.create({ data: { ...data, tenantId, tierItemId, nextRunAt } });
  }
}
