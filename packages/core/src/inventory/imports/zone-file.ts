import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_IMPORT_ROWS } from '@foreshore/shared/schemas/imports';
import { canonicalName } from '@foreshore/shared/values/names';
import { overLimit, tooManyRows, unreadable } from '@foreshore/tables';
import { type DnsRecord, entriesOfRecords, fullName, isRecordType } from './dns-records.ts';
import type { Entries } from './entry.ts';

const MAX_RECORDS = 100_000;
const SAMPLE_LENGTH = 100_000;

const ZONE_LINES = [
  /^\$(ORIGIN|TTL)[ \t]/im,
  /^[^\s;#,]{0,255}[ \t]{1,80}(\d\w{0,15}[ \t]{1,80})?IN[ \t]{1,80}(\d\w{0,15}[ \t]{1,80})?(SOA|NS|A|AAAA|CNAME|MX|TXT)[ \t]/im,
  // With tabs and no class, it is as likely a table.
  /^[\w@*.-]{1,255} {1,80}(\d{1,10} {1,80})?(A {1,80}[\d.]{7,15}|CNAME {1,80}\S{1,255}) *$/m,
];

export const isZoneFile = (text: string): boolean => ZONE_LINES.some((line) => line.test(text.slice(0, SAMPLE_LENGTH)));

interface Statement {
  row: number;
  /** It starts with a space, and so has the owner of the record before it. */
  isIndented: boolean;
  words: string[];
}

/** RFC 1035, section 5.1: a statement ends with its line, unless a bracket is open. Only its first words are kept. */
async function* statementsIn(text: string): AsyncIterable<Statement> {
  let statement: Statement | undefined;
  let [row, depth] = [0, 0];
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++row % 5000 === 0) await nextTurn();
    if (!statement && line.startsWith('#')) continue;
    statement ??= { row, isIndented: /^\s/.test(line), words: [] };
    for (const [word] of line.replaceAll(/\\[\\";()]/g, '_').matchAll(/"[^"]*"?|;.*|[()]|[^\s;()"]+/g)) {
      if (word === '(') depth++;
      else if (word === ')') depth = Math.max(0, depth - 1);
      else if (!word.startsWith(';') && statement.words.length < 8) statement.words.push(word);
    }
    if (depth > 0) continue;
    if (statement.words.length > 0) yield statement;
    statement = undefined;
  }
  if (statement) throw unreadable(`The bracket of the record on line ${statement.row} is never closed.`);
}

/** It comes after the time to live and the class, which may each be left out. */
function typeAmong(words: string[]): string | undefined {
  const index = words.findIndex((word) => !/^(\d\w*|IN|CH|HS)$/i.test(word));
  const type = words[index]?.toUpperCase() ?? '';
  const followsClass = words.slice(0, index).some((word) => /^IN$/i.test(word));
  return isRecordType(type) || (followsClass && /^[A-Z]\w*$/.test(type)) ? type : undefined;
}

const RADIX: Partial<Record<string, number>> = { o: 8, x: 16, X: 16 };

/** BIND's `$GENERATE 1-20 host-$ A …`, where `${offset,width,base}` may stand for the `$`. */
function generated(range: string, pattern: string): string[] {
  const [, first = 1, last = 0, step = 1] = /^(\d+)-(\d+)(?:\/([1-9]\d*))?$/.exec(range) ?? [];
  const length = Math.floor((Number(last) - Number(first)) / Number(step)) + 1;
  if (length > MAX_IMPORT_ROWS) throw tooManyRows();
  return Array.from({ length }, (_, index) =>
    pattern
      .slice(0, 255)
      .replaceAll(/\$(?:\{(-?\d+)(?:,(\d\d?)(?:,(\w))?)?\})?/g, (_mark, offset = 0, width = 0, base = 'd') =>
        (Number(first) + index * Number(step) + Number(offset))
          .toString(RADIX[String(base)])
          .padStart(Number(width), '0'),
      ),
  );
}

/** `zone` is the origin until the file names one. */
export async function readZoneFile(text: string, zone?: string): Promise<Entries> {
  const records: DnsRecord[] = [];
  const notes = new Set(['It was read as a zone file.']);
  let origin = zone;
  let previous: Pick<DnsRecord, 'owner' | 'origin'> | undefined;

  for await (const { row, isIndented, words } of statementsIn(text)) {
    const [first = '', second = '', third = ''] = words;
    const directive = first.startsWith('$') && first.toUpperCase();
    const at = { sheet: null, row, origin };
    if (directive === '$ORIGIN') {
      const name = fullName({ ...at, owner: second });
      origin = canonicalName(name) ?? name;
    } else if (directive === '$INCLUDE') notes.add('A file that $INCLUDE names was not read. Import it too.');
    else if (directive === '$GENERATE')
      records.push(...generated(second, third).map((owner) => ({ ...at, owner, type: typeAmong(words.slice(3)) })));
    else if (!directive) {
      // A pasted file may be indented throughout.
      const inherited = isIndented && previous && typeAmong(words);
      const type = inherited || typeAmong(words.slice(1));
      if (type === 'SOA' && !origin && first.includes('.')) origin = canonicalName(first);
      if (type && !inherited) previous = { owner: first, origin };
      records.push(type && previous ? { ...at, ...previous, type } : { ...at, owner: words.join(' ') });
    }
    if (records.length > MAX_RECORDS)
      throw overLimit(`The file has more than ${MAX_RECORDS.toLocaleString('en')} records`);
  }
  return entriesOfRecords(records, [...notes]);
}
