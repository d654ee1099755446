import { days, hours, minutes } from '@foreshore/shared/time';

/** ISO 8601, epoch milliseconds or a date. */
export type Moment = string | number | Date;

const DATE = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const DATE_AND_TIME = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });
const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'short' });
const UNITS = [
  ['day', days(1)],
  ['hour', hours(1)],
  ['minute', minutes(1)],
] as const;

/** Registries give dates in forms that cannot all be read. Those are shown as they came. */
function formatWith(format: Intl.DateTimeFormat, moment: Moment): string {
  const isDayOnly = typeof moment === 'string' && /^\d{4}-\d\d-\d\d$/.test(moment);
  const date = new Date(isDayOnly ? `${moment}T00:00` : moment);
  return Number.isNaN(date.getTime()) ? String(moment) : format.format(date);
}

export const formatDate = (moment: Moment): string => formatWith(DATE, moment);
export const formatDateTime = (moment: Moment): string => formatWith(DATE_AND_TIME, moment);
export const formatCount = (count: number): string => count.toLocaleString('en');
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A fraction as a percentage that never rounds to 0% or 100%. */
export function formatPercent(fraction: number): string {
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  return fraction < 1 && fraction > 0.999 ? '>99.9%' : `${(fraction * 100).toFixed(1)}%`;
}

/** "3 hours ago" within a week, and the date beyond that. */
export function formatRelative(moment: Moment): string {
  const distance = new Date(moment).getTime() - Date.now();
  if (!(Math.abs(distance) < days(7))) return formatDate(moment);
  const [unit, length] = UNITS.find(([, size]) => Math.abs(distance) >= size) ?? [];
  return unit && length ? RELATIVE.format(Math.trunc(distance / length), unit) : 'just now';
}

/** `YYYY-MM-DDTHH:mm:ss` on the user's clock. */
export const localIso = (date: Date): string =>
  new Date(date.getTime() - minutes(date.getTimezoneOffset())).toISOString().slice(0, 19);

/** `YYYY-MM-DD` on the user's clock, as a date field takes it. Empty for what is no date. */
export function dayOf(moment: Moment): string {
  const date = new Date(moment);
  return Number.isNaN(date.getTime()) ? '' : localIso(date).slice(0, 10);
}

/** The entries of a typed list, such as of mail addresses. */
export const splitList = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

export const fileTimestamp = (): string => localIso(new Date()).replace('T', '_').replaceAll(':', '-');

/** `YYYY-MM-DD` in UTC, by which the statistics go. */
export const utcDayAgo = (count: number): string => new Date(Date.now() - days(count)).toISOString().slice(0, 10);

/** Epoch seconds some days back, rounded down to the hour so that a query's key holds still between renders. */
export const daysAgo = (count: number): number => (Math.floor((Date.now() - days(count)) / hours(1)) * hours(1)) / 1000;

/** The server writes a moment within a sentence in UTC. This puts it on the user's calendar, like every other date. */
export const withLocalDates = (text: string): string =>
  text.replaceAll(/(\d{4}-\d\d-\d\d) (\d\d:\d\d) UTC/g, (_, day: string, time: string) =>
    formatDate(`${day}T${time}Z`),
  );
