import { expect, test } from 'vitest';
import { table } from './terminal.ts';

test("a scanned host's text cannot drive the terminal, or start a line of its own", () => {
  const title = 'a\u001B[2J\n::error::b\u202Ec';
  expect(table(['ISSUE', 'WHERE'], [[title, 'www']])).toBe(`ISSUE${' '.repeat(15)}WHERE\na [2J ::error::b c  www`);
});
