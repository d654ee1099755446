import { invalid } from '@foreshore/shared/errors';
import type { ImportOptions } from '@foreshore/shared/schemas/imports';
import { truncate } from '@foreshore/shared/text';
import { MAX_PREAMBLE, type Row, wordOf } from '@foreshore/tables';
import { holdsRoot, isComment, looksLikeValue } from './cells.ts';
import { isHeading, isTypeHeading, isValueHeading, kindOf } from './headings.ts';

/** Columns are judged by about this many cells in all. */
const SAMPLE_CELLS = 20_000;

export interface Layout {
  /** The rows above the data: a title, details of an export, the header. */
  preamble: Row[];
  header?: Row;
  data: Row[];
  valueColumns: number[];
  typeColumn?: number;
}

function isMostly(rows: Row[], column: number, test: (cell: string) => unknown): boolean {
  const cells = rows.flatMap((row) => row.cells[column] || []);
  return cells.length > 0 && cells.filter(test).length * 2 >= cells.length;
}

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** Among some rows, the one with most known headings. `organization,Acme` is data, though. */
function knownHeader(top: Row[], sample: Row[]): Row | undefined {
  const neighbours = (row: Row): Row[] =>
    row === sample.at(-1) ? sample.slice(0, -1) : sample.slice(sample.indexOf(row) + 1);
  const isTypeCell = (row: Row, column: number): boolean =>
    filled(row) > 1 && kindOf(row.cells[column] ?? '') !== undefined && isMostly(neighbours(row), column, kindOf);
  return top
    .map((row) => ({
      row,
      score: row.cells.filter((cell, column) => isHeading(cell) && !isTypeCell(row, column)).length,
    }))
    .filter(({ score }) => score > 0)
    .toSorted((one, other) => other.score - one.score || filled(other.row) - filled(one.row))[0]?.row;
}

export const columnName = (header: Row | undefined, column: number): string =>
  header?.cells[column] ? `"${truncate(header.cells[column], 40)}"` : String(column + 1);

export function namedColumn(name: string, header: Row | undefined, columns: number[]): number[] {
  const byHeading = columns.find((column) => header?.cells[column] && wordOf(header.cells[column]) === wordOf(name));
  const found = byHeading ?? columns.find((column) => String(column + 1) === name);
  return found === undefined ? [] : [found];
}

/** Headings decide where the content bears them out, and otherwise the content does. */
function valueColumnsOf(
  header: Row | undefined,
  data: Row[],
  columns: number[],
  type: ImportOptions['type'],
): number[] {
  const headed = (test: (cell: string) => unknown): number[] =>
    columns.filter((column) => test(header?.cells[column] ?? ''));
  const general = headed(isValueHeading);
  const ofNames = headed((cell) => kindOf(cell) === 'organization');
  const specific = headed(kindOf).filter((column) => !ofNames.includes(column));
  if (type === 'organization') return [...ofNames, ...general, ...columns].slice(0, 1);

  const isOfRoots = (column: number): boolean => isMostly(data, column, holdsRoot);
  const hasRoot = (column: number): boolean => data.some(({ cells }) => holdsRoot(cells[column] ?? ''));
  const byHeading = [general.filter(hasRoot).slice(0, 1), specific.filter(hasRoot)].find(({ length }) => length > 0);
  if (byHeading) return byHeading;

  const byContent = columns.filter((column) => isMostly(data, column, looksLikeValue) || isOfRoots(column));
  const named = headed((cell) => wordOf(cell) === 'name');
  const fallback = [...specific, ...byContent, ...general, ...ofNames, ...columns.filter(hasRoot), ...named];
  if (!header) return byContent.length > 0 ? byContent : [...fallback, ...columns].slice(0, 1);
  if (specific.length === 0 && byContent.length > 1) {
    const names = byContent.map((column) => columnName(header, column)).join(' and ');
    throw invalid('column', `The root assets could be in the columns ${names}. Say which with "column".`);
  }
  return fallback.slice(0, 1);
}

const isRemark = ({ cells }: Row): boolean => isComment(cells[0] ?? '');
const holdsValue = (row: Row): boolean =>
  !isRemark(row) && row.cells.some((cell) => looksLikeValue(cell) || holdsRoot(cell));

/** Where the data begins, and the header above it if there is one. */
function startOf(sample: Row[], type: ImportOptions['type']): { start: number; header?: Row } {
  const top = sample.slice(0, MAX_PREAMBLE);
  const known = knownHeader(
    top.filter((row) => !holdsValue(row)),
    sample,
  );
  // A heading below rows of values only starts a further section. A title that holds a name is narrower than the header.
  if (known && !top.slice(0, top.indexOf(known)).some((row) => holdsValue(row) && filled(row) >= filled(known)))
    return { start: top.indexOf(known) + 1, header: known };
  if (type === 'organization') return { start: 0 };

  const start = Math.max(
    0,
    top.findIndex((row) => holdsValue(row) || (filled(row) > 1 && row.cells.some(kindOf))),
  );
  const above = top[start - 1];
  return { start, header: above && filled(above) > 1 && !isRemark(above) ? above : undefined };
}

/** Finds the data, and the columns that hold the values and their types. */
export function layoutOf(rows: Row[], options: ImportOptions): Layout {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const sample = rows.slice(0, Math.max(MAX_PREAMBLE + 10, Math.floor(SAMPLE_CELLS / width)));
  const { start, header } = startOf(sample, options.type);
  const judged = sample.slice(start).filter((row) => !isRemark(row));

  const used = Array.from({ length: width }, (_, column) => column).filter(
    (column) => header?.cells[column] || rows.some(({ cells }, index) => index >= start && cells[column]),
  );
  const typeColumn = used.find((column) =>
    isTypeHeading(header?.cells[column] ?? '')
      ? judged.some(({ cells }) => kindOf(cells[column] ?? ''))
      : used.length > 1 && !header?.cells.some(isHeading) && isMostly(judged, column, kindOf),
  );
  const others = used.filter((column) => column !== typeColumn);
  // Beside a type column the values may all be organisations, which content cannot tell from other text.
  const typed = others.find((column) => typeColumn !== undefined && isValueHeading(header?.cells[column] ?? ''));
  const valueColumns = options.column
    ? namedColumn(options.column, header, others)
    : valueColumnsOf(header, judged, typed === undefined ? others : [typed], options.type);
  return { preamble: rows.slice(0, start), header, data: rows.slice(start), valueColumns, typeColumn };
}
