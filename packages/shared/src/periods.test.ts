import { expect, test } from 'vitest';
import { calendarPeriod, resolvePeriod } from './periods.ts';

const NOW = new Date('2028-01-31T06:00:00Z');

test.each([
  ['last-month', '2027-12-01', '2028-01-01', 'December 2027', 'November 2027'],
  ['last-quarter', '2027-10-01', '2028-01-01', 'Q4 2027', 'Q3 2027'],
  ['2028-02', '2028-02-01', '2028-03-01', 'February 2028', 'January 2028'],
  ['2027-q1', '2027-01-01', '2027-04-01', 'Q1 2027', 'Q4 2026'],
  ['2027-03-11/2027-03-20', '2027-03-11', '2027-03-21', '11 Mar 2027 to 20 Mar 2027', '1 Mar 2027 to 10 Mar 2027'],
])('%s runs from %s up to %s', (period, from, to, label, before) => {
  const { current, previous } = resolvePeriod(calendarPeriod.parse(period), NOW);
  expect(current).toEqual({ from: new Date(from), to: new Date(to), label });
  expect(previous).toMatchObject({ to: new Date(from), label: before });
});

test.each(['2027-13', '2027-Q5', '2027-02-30/2027-03-01', '2027-03-02/2027-03-01', 'constructor', ''])(
  '"%s" is no period',
  (period) => expect(calendarPeriod.safeParse(period).success).toBe(false),
);
