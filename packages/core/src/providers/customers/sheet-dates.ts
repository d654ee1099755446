import { day as isoDay } from '@foreshore/shared/schemas/customers';
import { days } from '@foreshore/shared/time';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** A workbook stores a date as the days since this one. */
const WORKBOOK_EPOCH = Date.UTC(1899, 11, 30);

const YEAR_LAST = /^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{2}|\d{4})$/;

/** Without the weekday, the time of day and the `st` of `31st`. */
const bare = (cell: string): string =>
  cell
    .slice(0, 60)
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '')
    .replace(/,?[ t]\d{1,2}:\d\d.*$/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '');

function dayFrom(year = '', month: string | number = '', day = ''): string | undefined {
  const text = `${year.padStart(4, '20')}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return text >= '2000' ? isoDay.safeParse(text).data : undefined;
}

/** The days that a cell can mean: the one with the day first, then the one with the month first. */
function readingsOf(cell: string): (string | undefined)[] {
  const text = bare(cell);
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  // Nobody who writes the month first uses dots.
  if (separator) return [dayFrom(year, second, first), separator === '.' ? undefined : dayFrom(year, first, second)];

  const parts = /^(\d{4})[./-]?(\d\d?)[./-]?(\d\d?)$/.exec(text);
  const month = MONTHS.indexOf(/[a-z]{3}/.exec(text)?.[0] ?? '') + 1;
  const [one, other] = text.match(/\d+/g) ?? [];
  let only: string | undefined;
  if (/^[3-7]\d{4}(\.\d+)?$/.test(text))
    only = new Date(WORKBOOK_EPOCH + days(Number(text))).toISOString().slice(0, 10);
  else if (parts && text.length >= 8) only = dayFrom(parts[1], parts[2], parts[3]);
  else if (month && other) only = one?.length === 4 ? dayFrom(one, month, other) : dayFrom(other, month, one);
  return [only, only];
}

/** Reads the dates of one column. Those such as 31/12/2027 show whether the others have the day or the month first. */
export function dateReader(column: string[]): (cell: string) => { value: string } | { problem: string } {
  const all = column.map(readingsOf);
  const isDayFirst = all.some(([dayFirst, monthFirst]) => dayFirst && !monthFirst);
  const isMonthFirst = all.some(([dayFirst, monthFirst]) => monthFirst && !dayFirst);
  return (cell) => {
    const [dayFirst, monthFirst] = readingsOf(cell);
    if (dayFirst && monthFirst && dayFirst !== monthFirst) {
      return isDayFirst === isMonthFirst
        ? { problem: `could be ${dayFirst} or ${monthFirst}. Write it in that form.` }
        : { value: isDayFirst ? dayFirst : monthFirst };
    }
    const value = dayFirst ?? monthFirst;
    return value ? { value } : { problem: 'is not a date. Write it as 2027-12-31.' };
  };
}
