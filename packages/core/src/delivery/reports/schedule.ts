import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import type { ReportSchedule } from '@foreshore/shared/schemas/reports';
import { contactsOf } from '../../providers/contacts/index.ts';

const HOUR_OF_SENDING = 6;

export const NO_RECIPIENTS = 'The customer has no contacts to mail it to.';

const IS_DUE: Record<ReportSchedule['every'], (day: Date) => boolean> = {
  week: (day) => day.getUTCDay() === 1,
  month: (day) => day.getUTCDate() === 1,
  quarter: (day) => day.getUTCDate() === 1 && day.getUTCMonth() % 3 === 0,
};

/** The next Monday, or first of a month or a quarter, that is after `now`. */
export function nextSending(every: ReportSchedule['every'], now = new Date()): Date {
  const day = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate(), HOUR_OF_SENDING));
  while (day <= now || !IS_DUE[every](day)) day.setUTCDate(day.getUTCDate() + 1);
  return day;
}

export async function recipientsOf(db: TenantDb, { recipients, toContacts }: ReportSchedule): Promise<string[]> {
  const contacts = toContacts ? await contactsOf(db) : [];
  return unique([...recipients, ...contacts.map(({ email }) => email)]);
}
