import { z } from 'zod';
import { days, hours, minutes } from '../time.ts';
import { canonicalAddress, rangeOrAddress } from '../values/addresses.ts';
import { hostIn, inAscii } from '../values/names.ts';
import type { Written } from './parse.ts';

/** A kind of value that fields take. */
export interface Kind<Value> {
  /** Completes "It takes …". */
  takes: string;
  /** Undefined for a value that is not of this kind. */
  read(written: Written): Value | undefined;
  /** What `field:*` stands for. */
  anything?: Value[];
  /** Values to offer while typing, and to suggest after a slip. */
  choices?: readonly string[];
}

/** Text, cut at its wildcards. Letter case is ignored. */
export type Pattern = string[];

export const exactly = (text: string): Pattern => [text];
export const startingWith = (text: string): Pattern => [text, ''];
export const containing = (text: string): Pattern => ['', text, ''];

export interface Bounds<Value> {
  from?: Value;
  above?: Value;
  through?: Value;
  below?: Value;
}

const isPlain = ({ operator }: Written): boolean => operator === undefined || operator === '=';

/** A kind with no order, and so no comparisons. */
export const plain = <Value>(kind: Kind<Value>): Kind<Value> => ({
  ...kind,
  read: (written) => (isPlain(written) ? kind.read(written) : undefined),
});

const ANY_TEXT: Pattern[] = [['', '']];

export const wholeText = plain<Pattern>({
  takes: 'text, with * as a wildcard',
  read: ({ parts }) => parts,
  anything: ANY_TEXT,
});

export const partOfText = plain<Pattern>({
  takes: 'a part of the text, or the whole with = before it or * in it',
  read: ({ parts, operator }) => (parts.length > 1 || operator ? parts : ['', ...parts, '']),
  anything: ANY_TEXT,
});

export const hostName = plain<Pattern>({
  takes: 'a whole name, a pasted URL, a name with * in it, or a part that has no dot',
  read({ text, parts, operator }) {
    if (/\s/.test(text)) return undefined;
    if (parts.length > 1) return parts;
    const name = hostIn(text).replace(/\.$/, '');
    return name.includes('.') || operator ? exactly(inAscii(name)) : containing(name);
  },
  anything: ANY_TEXT,
});

export const FLAG_WORDS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

export const flag = plain<boolean>({
  takes: 'true or false',
  read: ({ text }) => FLAG_WORDS.get(text.toLowerCase()),
  anything: [true],
  choices: ['true', 'false'],
});

const listed = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const asWord = (text: string): string => text.toLowerCase().replaceAll(/[ _-]/g, '');

/** One of a fixed list, whatever its case, spaces and dashes. `otherNames` are words that stand for some of them. */
export function choice<Value extends string>(
  values: readonly Value[],
  otherNames: Record<string, Value[]> = {},
): Kind<Value[]> {
  const meanings = new Map<string, Value[]>([
    ...values.map((value): [string, Value[]] => [value.toLowerCase().replaceAll(' ', '_'), [value]]),
    ...Object.entries(otherNames),
  ]);
  const choices = [...meanings.keys()];
  return plain({
    takes: listed.format(choices),
    read: ({ text }) => meanings.get(choices.find((word) => asWord(word) === asWord(text)) ?? ''),
    anything: [[...values]],
    choices,
  });
}

export const id = plain<string>({ takes: 'an id', read: ({ text }) => z.uuid().safeParse(text).data });

/** A canonical range. An address alone is a range of one. */
export const addresses = plain<string>({
  takes: 'an address, a range such as 203.0.113.0/24, or 203.0.113.*',
  read({ text }) {
    const [, head] = /^((?:\d+\.){1,3})\*(?:\.\*)*$/.exec(text) ?? [];
    if (!head) return rangeOrAddress(text);
    const known = head.split('.').length - 1;
    const first = canonicalAddress(head + ['0.0.0', '0.0', '0'][known - 1]);
    return first && `${first}/${8 * known}`;
  },
  anything: ['0.0.0.0/0', '::/0'],
});

/** The bounds of one value: a day or a rating is a span, and a number is a point. */
type ReadOne<Value> = (text: string) => Bounds<Value> | undefined;

const lower = <Value>({ from, above }: Bounds<Value>): Bounds<Value> => ({ from, above });
const upper = <Value>({ through, below }: Bounds<Value>): Bounds<Value> => ({ through, below });

/** Reads one value, a comparison, or a range `first..last` that includes both ends. Either end may be left open. */
export function boundsOf<Value>({ text, operator }: Written, readOne: ReadOne<Value>): Bounds<Value> | undefined {
  const ends = text.split('..');
  if (ends.length === 2 && !operator && text !== '..') {
    const [first, last] = ends.map((end) => (end === '' || end === '*' ? {} : readOne(end)));
    return first && last && { ...lower(first), ...upper(last) };
  }
  const one = readOne(text);
  if (!one || !operator || operator === '=') return one;
  if (operator === '>=') return lower(one);
  if (operator === '<=') return upper(one);
  return operator === '<' ? { below: one.from, through: one.above } : { above: one.through, from: one.below };
}

export const point = <Value>(value: Value): Bounds<Value> => ({ from: value, through: value });

/** A range that runs backwards would match nothing, in silence. */
function forwards<Value extends number | Date>(bounds: Bounds<Value> | undefined): Bounds<Value> | undefined {
  const [first, last] = [bounds?.from ?? bounds?.above, bounds?.through ?? bounds?.below];
  return first !== undefined && last !== undefined && first > last ? undefined : bounds;
}

interface Numbers {
  least: number;
  most: number;
  isWhole?: boolean;
  /** What may stand before the digits, as in AS64500. */
  prefix?: RegExp;
  /** Words for spans of numbers. */
  named?: Map<string, Bounds<number>>;
}

export function numbers({ least, most, isWhole, prefix, named }: Numbers): Kind<Bounds<number>> {
  const readOne: ReadOne<number> = (text) => {
    const digits = prefix ? text.replace(prefix, '') : text;
    const isNumber = (isWhole ? /^\d+$/ : /^(?:\d+|\d*\.\d+)$/).test(digits);
    const isWithin = isNumber && Number(digits) >= least && Number(digits) <= most;
    return isWithin ? point(Number(digits)) : named?.get(text.toLowerCase());
  };
  const choices = named && [...named.keys()];
  return {
    takes: `${choices ? `${choices.join(', ')} or ` : ''}a number from ${least} to ${most}`,
    read: (written) =>
      forwards(boundsOf({ ...written, text: written.text.replace(/^(\d+)-(\d+)$/, '$1..$2') }, readOne)),
    anything: [{}],
    choices,
  };
}

const UNITS: Record<string, number> = {
  min: minutes(1),
  h: hours(1),
  d: days(1),
  w: days(7),
  mo: days(30),
  y: days(365),
};

function durationOf(text: string): number | undefined {
  const [, count, unit = ''] = /^(\d{1,4})(min|h|d|w|mo|y)$/.exec(text.toLowerCase()) ?? [];
  const duration = Number(count) * (UNITS[unit] ?? Number.NaN);
  return duration <= days(365 * 100) ? duration : undefined;
}

const dayFrom = (start: number): Bounds<Date> => ({ from: new Date(start), below: new Date(start + days(1)) });

function dateOf(text: string, now: number): Bounds<Date> | undefined {
  const offset = ['yesterday', 'today', 'tomorrow'].indexOf(text.toLowerCase());
  if (offset >= 0) return dayFrom(now - (now % days(1)) + days(offset - 1));
  if (!/^(?:19|2\d)\d\d-/.test(text)) return undefined;
  if (z.iso.date().safeParse(text).success) return dayFrom(Date.parse(text));
  return z.iso.datetime({ offset: true }).safeParse(text).success ? point(new Date(text)) : undefined;
}

/** A duration is counted from now towards the `past` or the `future`, so `<7d` always means "nearer than a week". */
export function moments(towards: 'past' | 'future'): Kind<Bounds<Date>> {
  function read(written: Written): Bounds<Date> | undefined {
    const { now = Date.now() } = written;
    const isAlone = isPlain(written) && durationOf(written.text) !== undefined;
    const away = boundsOf(isAlone ? { ...written, operator: '<=' } : written, (text) => {
      const duration = durationOf(text);
      return duration === undefined ? undefined : point(duration);
    });
    if (!away) return boundsOf(written, (text) => dateOf(text, now));
    const at = (duration?: number): Date | undefined =>
      duration === undefined ? undefined : new Date(now + (towards === 'past' ? -duration : duration));
    return towards === 'past'
      ? { from: at(away.through), above: at(away.below), through: at(away.from), below: at(away.above) }
      : { from: at(away.from), above: at(away.above), through: at(away.through), below: at(away.below) };
  }
  return {
    takes: `a date such as 2026-01-31, or a time ${towards === 'past' ? 'ago' : 'from now'} such as <7d`,
    read: (written) => forwards(read(written)),
    anything: [{}],
    choices: ['<24h', '<7d', '<30d', '>30d', 'today'],
  };
}

function versionOf(text: string): Bounds<string> | undefined {
  const version = text
    .toLowerCase()
    .replace(/^v/, '')
    .replace(/(?:\.[x*])+$/, '');
  return /^\d[\w.+~:-]{0,63}$/.test(version) && !version.includes('..') ? point(version) : undefined;
}

export const versions: Kind<Bounds<string> | 'unknown'> = {
  takes: 'a version such as 2.4.49, or unknown',
  read: (written) =>
    isPlain(written) && written.text.toLowerCase() === 'unknown' ? 'unknown' : boundsOf(written, versionOf),
  anything: [{}],
  choices: ['unknown'],
};
