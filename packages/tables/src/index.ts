export { cellsOfLine } from './delimited.ts';
export { plainTextOf, readTables } from './read-tables.ts';
export { MAX_PREAMBLE, overLimit, type Row, tooManyRows, unreadable, wordOf } from './table.ts';
export { openDecoder } from './text.ts';
