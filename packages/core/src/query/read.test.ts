import { sql } from '@foreshore/db';
import { cursorIn } from '@foreshore/shared/query/cursor';
import { parseQuery } from '@foreshore/shared/query/parse';
import { QueryError } from '@foreshore/shared/query/problems';
import { quoted } from '@foreshore/shared/query/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onAssets, onIssues } from './compile.ts';
import { FIELD_GROUPS, FIELD_NAMES } from './fields/index.ts';
import { readQuery } from './read.ts';

const SEEDED = { seed: 19, numRuns: 300 };
const CONTEXT = { tenant: sql`tenant`, isRequired: true };

function problemIn(text) {
  try {
    onAssets(readQuery(text, 'assets'), CONTEXT);
    onIssues(readQuery(text, 'issues'), CONTEXT);
    return undefined;
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}

test.each([
  ['type:port prot:22', 'prot:', 'There is no field "prot". Did you mean "port"? (At character 11 of the query.)'],
  ['issuer:R11', 'issuer:', 'Did you mean "cert_issuer"?'],
  ['http.title:x', 'http.title:', 'Did you mean "title"?'],
  ['constructor:x', 'constructor:', 'There is no field'],
  ['port:ssh', 'ssh', 'It takes a number from 1 to 65535.'],
  ['port:21,70000', '70000', '"port" cannot be "70000"'],
  ['port:90..80', '90..80', 'cannot be'],
  ['severity:hihg', 'hihg', 'Did you mean "high"?'],
  ['service:rpd', 'rpd', 'Did you mean "rdp"?'],
  ['status:200', '200', 'use the field "http_status"'],
  ['first_seen:2026-02-30', '2026-02-30', 'a date such as'],
  ['first_seen:<7', '<7', 'such as <7d'],
  ['title:>a', '>a', 'cannot be ">a"'],
  ['cdn:true', 'true', 'or * for any'],
  ['ip:10.0.0.0/33', '10.0.0.0/33', 'a range such as'],
  ['country:XX', 'XX', 'two-letter code'],
  ['cve:2021', '2021', 'an id such as'],
  ['version:latest', 'latest', 'a version such as'],
  ['port=22', 'port=22', 'followed by a colon: port:22'],
  ['port>=22', 'port>=22', 'followed by a colon: port:>=22'],
  ['port :22', ':22', 'no space before the colon'],
  ['port: service:rdp', 'port:', 'needs a value'],
  ['port:22 AND', 'AND', 'needs a condition after it'],
  ['OR port:22', 'OR', 'needs a condition before it'],
  ['(port:22 OR (a)', '(', 'never closed'],
  ['port:22)', ')', 'never opened'],
  ['title:"sign in', '"sign in', 'never closed'],
  ['title:""', '""', 'nothing between'],
  [`${'('.repeat(11)}a${')'.repeat(11)}`, '(', '10 deep at most'],
  [`${'a '.repeat(100)}b`, 'b', '100 values at most'],
])('mistake %# is refused at its fault', (text, place, message) => {
  const { code, fields, span } = problemIn(text);
  expect([code, text.slice(span.start, span.end)]).toEqual(['UNPROCESSABLE_CONTENT', place]);
  expect(fields.query).toContain(message);
});

test('any text is read, or refused at a place within it', () => {
  const piece = fc.oneof(
    fc.constantFrom(...FIELD_NAMES).map((name) => `${name}:`),
    fc.constantFrom(
      ...'( ) " “ \\ , * < >= = - .. [ ] AND OR NOT TO 7d 22 1.2 true 2026-01-01 ::1 a.b http://'.split(' '),
    ),
    fc.constant(' '),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), fc.nat(), (pieces, cursor) => {
      const text = pieces.join('');
      const at = cursor % (text.length + 1);
      const { start, end } = problemIn(text)?.span ?? { start: 0, end: 0 };
      const word = cursorIn(text, at);
      expect(start >= 0 && start <= end && end <= text.length && word.start <= at && at <= word.end).toBe(true);
    }),
    SEEDED,
  );
});

test('a quoted value reads back as itself, and never becomes SQL', () => {
  const sqlFor = (value) => onAssets(readQuery(`title:${quoted(value)}`, 'assets'), CONTEXT).text;
  const shapes = [sqlFor('a'), sqlFor('ä')];
  fc.assert(
    fc.property(
      fc.oneof(fc.string(), fc.string({ unit: 'grapheme' })).filter((text) => text.trim() !== ''),
      (value) => {
        expect(parseQuery(`title:${quoted(value)}`).leaf.values).toMatchObject([{ parts: [value] }]);
        expect(shapes).toContain(sqlFor(value));
      },
    ),
    SEEDED,
  );
});

test('the list of fields in the manual is current', async () => {
  const cell = (text) => text.replaceAll('*', '\\*');
  const sections = Object.entries(FIELD_GROUPS).map(([heading, fields]) => {
    const rows = Object.entries(fields).map(
      ([name, { example, about, takes }]) => `| \`${name}:${example}\` | ${about} | ${cell(takes)} |\n`,
    );
    return `\n## ${heading}\n\n| Field, with an example | What it is about | It takes |\n|---|---|---|\n${rows.join('')}`;
  });
  const intro =
    '# The fields of a query\n\nThis page is generated from `packages/core/src/query/fields`. [Search](search.md) says how to write a query.\n';
  await expect(intro + sections.join('')).toMatchFileSnapshot('../../../../docs/search-fields.md');
});
