import { z } from 'zod';
import { days } from './time.ts';

/** From its first moment up to, and not including, `to`. */
export interface Span {
  from: Date;
  to: Date;
  label: string;
}

export const RELATIVE_PERIODS = {
  'last-month': 'The last calendar month',
  'last-quarter': 'The last calendar quarter',
} as const;

const MONTH = /^(20\d\d)-(0[1-9]|1[0-2])$/;
const QUARTER = /^(20\d\d)-Q([1-4])$/i;

const isDate = (text: string): boolean => text.startsWith('20') && z.iso.date().safeParse(text).success;

function isPeriod(text: string): boolean {
  const [first = '', last, ...rest] = text.split('/');
  if (last === undefined) return Object.hasOwn(RELATIVE_PERIODS, text) || MONTH.test(text) || QUARTER.test(text);
  return rest.length === 0 && isDate(first) && isDate(last) && first <= last;
}

export const calendarPeriod = z
  .string()
  .trim()
  .refine(
    isPeriod,
    'Give last-month, last-quarter, a month (2026-03), a quarter (2026-Q1), or a first and a last day (2026-01-15/2026-06-30).',
  );

export const calendarMonth = z.string().trim().regex(MONTH, 'Give a month, such as 2026-03.');

/** The first moment (UTC) of the month that is `later` months after that of `moment`. */
export const monthStart = (moment: Date, later = 0): Date =>
  new Date(Date.UTC(moment.getUTCFullYear(), moment.getUTCMonth() + later));

export const monthOf = (moment: Date): string => moment.toISOString().slice(0, 7);

export const monthName = (moment: Date | string): string =>
  new Date(moment).toLocaleDateString('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });

export const dayName = (moment: Date | string): string =>
  new Date(moment).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function ofMonths(from: Date, count: 1 | 3): Span {
  const label = count === 1 ? monthName(from) : `Q${from.getUTCMonth() / 3 + 1} ${from.getUTCFullYear()}`;
  return { from, to: monthStart(from, count), label };
}

const between = (from: Date, to: Date): Span => ({
  from,
  to,
  label: `${dayName(from)} to ${dayName(new Date(to.getTime() - 1))}`,
});

function calendarMonthsOf(period: string, now: Date): [Date, 1 | 3] | undefined {
  if (period === 'last-month') return [monthStart(now, -1), 1];
  if (period === 'last-quarter') return [monthStart(now, -3 - (now.getUTCMonth() % 3)), 3];
  if (MONTH.test(period)) return [new Date(period), 1];
  const [, year, quarter] = QUARTER.exec(period) ?? [];
  return year ? [new Date(Date.UTC(Number(year), 3 * (Number(quarter) - 1))), 3] : undefined;
}

/** A calendar period, or a number of days that end now, with the period of the same kind before it. */
export function resolvePeriod(period: string | number, now: Date): { current: Span; previous: Span } {
  const months = typeof period === 'string' && calendarMonthsOf(period, now);
  if (months) {
    const [from, count] = months;
    return { current: ofMonths(from, count), previous: ofMonths(monthStart(from, -count), count) };
  }
  const [from, to] =
    typeof period === 'number'
      ? [now.getTime() - days(period), now.getTime()]
      : [Date.parse(period.slice(0, 10)), Date.parse(period.slice(11)) + days(1)];
  return {
    current: between(new Date(from), new Date(to)),
    previous: between(new Date(2 * from - to), new Date(from)),
  };
}
