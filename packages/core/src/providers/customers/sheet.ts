import { invalid } from '@foreshore/shared/errors';
import type { CustomerImport } from '@foreshore/shared/schemas/customers';
import { MAX_IMPORT_ROWS } from '@foreshore/shared/schemas/imports';
import { storable, truncate } from '@foreshore/shared/text';
import { MAX_PREAMBLE, readTables, type Row, tooManyRows, wordOf } from '@foreshore/tables';
import { holdsRoot, isHeading, isTypeHeading, kindOf, valuesIn } from '../../inventory/imports/index.ts';
import { detailColumns, type Details, fieldOf, oneLine } from './sheet-columns.ts';

export interface CustomerRow {
  line: number;
  customer: string;
  roots: string[];
  details: Details;
  problem?: string;
}

export interface CustomerSheet extends Pick<CustomerImport, 'columns' | 'unusedColumns'> {
  rows: CustomerRow[];
}

interface Layout {
  header?: Row;
  data: Row[];
}

/** How far to the right the first root is looked for when there is no header. */
const MAX_UNHEADED_COLUMNS = 50;

const CUSTOMER_HEADING = /^((customer|client|tenant|company|account|organi[sz]ation)(name)?s?|name)$/;

const isCustomerHeading = (cell: string): boolean => CUSTOMER_HEADING.test(wordOf(cell));
const isRootHeading = (cell: string): boolean =>
  isHeading(cell) && !isTypeHeading(cell) && kindOf(cell) !== 'organization';
const isOtherHeading = (cell: string): boolean => isRootHeading(cell) || fieldOf(cell) !== undefined;
/** A rule or a code fence, as around a pasted table, is no customer. */
const hasWords = ({ cells }: Row): boolean => cells.some((cell) => /[\p{L}\p{N}]/u.test(cell));
const columnsWhere = ({ cells }: Row, test: (cell: string) => boolean): number[] =>
  cells.flatMap((cell, column) => (test(cell) ? [column] : []));

/** By a header near the top. With none, the customer comes first and its roots follow, from the first row that has one. */
function layoutOf(rows: Row[]): Layout | undefined {
  const top = rows.slice(0, MAX_PREAMBLE);
  const headerWith = (test: (cell: string) => boolean): Row | undefined =>
    top.find(({ cells }) => cells.some(isCustomerHeading) && cells.some(test));
  const header = headerWith(isRootHeading) ?? headerWith(isOtherHeading);
  if (header) {
    const below = rows.slice(rows.indexOf(header) + 1);
    return { header, data: below.filter(({ cells }) => cells.join() !== header.cells.join()) };
  }
  const first = top.findIndex(({ cells }) => cells.slice(1, MAX_UNHEADED_COLUMNS).some(holdsRoot));
  return first === -1 || holdsRoot(rows[first]?.cells[0] ?? '') ? undefined : { data: rows.slice(first) };
}

/** Gives a way to split cells into roots. It throws as soon as the file has too many. */
function rootSplitter(): (cells: (string | undefined)[]) => string[] {
  let count = 0;
  return (cells) =>
    cells.flatMap((cell) => {
      const roots = cell ? valuesIn(cell) : [];
      if ((count += roots.length) > MAX_IMPORT_ROWS) throw tooManyRows();
      return roots;
    });
}

function readUnheaded(data: Row[]): CustomerSheet {
  const rootsIn = rootSplitter();
  const rows = data.map(({ number, cells }) => ({
    line: number,
    customer: oneLine(cells[0]),
    roots: rootsIn(cells.slice(1)),
    details: {},
  }));
  return { rows, columns: [], unusedColumns: [] };
}

function readHeaded(header: Row, data: Row[]): CustomerSheet {
  const named = columnsWhere(header, isCustomerHeading);
  const customerColumn = named.find((column) => wordOf(header.cells[column] ?? '') !== 'name') ?? named[0] ?? 0;
  const rootColumns = columnsWhere(header, isRootHeading);
  const others = [...header.cells.entries()].filter(
    ([column]) => column !== customerColumn && !rootColumns.includes(column),
  );
  const details = detailColumns(new Map(others), data);
  const labels = new Map([
    [customerColumn, 'Customer'],
    ...rootColumns.map((column) => [column, 'Roots'] as const),
    ...details.labels,
  ]);

  const filled = new Set([header, ...data].flatMap((row) => columnsWhere(row, Boolean)));
  const columns = [...filled]
    .toSorted((one, other) => one - other)
    .map((column) => ({
      name: truncate(storable(oneLine(header.cells[column])), 100) || `Column ${column + 1}`,
      readAs: labels.get(column),
    }));
  const rootsIn = rootSplitter();
  return {
    rows: data.map((row) => ({
      line: row.number,
      customer: oneLine(row.cells[customerColumn]),
      roots: rootsIn(rootColumns.map((column) => row.cells[column])),
      ...details.read(row),
    })),
    columns: columns.flatMap(({ name, readAs }) => (readAs ? { name, readAs } : [])),
    unusedColumns: columns.filter(({ readAs }) => !readAs).map(({ name }) => name),
  };
}

/** The customers in a CSV or xlsx file. Of several sheets, the first that has any is read. */
export async function readCustomerSheet(file: Uint8Array, { encoding }: { encoding?: string }): Promise<CustomerSheet> {
  const tables = await readTables(file, {
    encoding,
    isHeading: (cell) => isHeading(cell) || isCustomerHeading(cell) || isOtherHeading(cell),
  });
  const layout = tables.map(({ rows }) => layoutOf(rows)).find((found) => found?.data.length);
  if (!layout)
    throw invalid('file', 'The file needs a column headed "Customer" and one headed "Root", with rows below them.');
  const data = layout.data.filter(hasWords);
  return layout.header ? readHeaded(layout.header, data) : readUnheaded(data);
}
