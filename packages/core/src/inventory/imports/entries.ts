import { invalid } from '@foreshore/shared/errors';
import { type ImportOptions, MAX_IMPORT_ROWS } from '@foreshore/shared/schemas/imports';
import { truncate } from '@foreshore/shared/text';
import { readRoot, type RootReading } from '@foreshore/shared/values/roots';
import { plainTextOf, readTables, type Row, tooManyRows, unreadable } from '@foreshore/tables';
import { holdsRoot, isComment, valuesIn } from './cells.ts';
import { entriesOfRecords } from './dns-records.ts';
import { recordsIn } from './dns-table.ts';
import type { Entries, Entry } from './entry.ts';
import { isHeading, type Kind, kindOf } from './headings.ts';
import { columnName, type Layout, layoutOf } from './layout.ts';
import { isZoneFile, readZoneFile } from './zone-file.ts';

type Sheet = Layout & { sheet: string | null };

/** A value that is yet to be read. An unknown `kind` is the text that stands in the type column. */
type Cell = Omit<Entry, 'reading'> & { kind: Kind | { unknown: string } };

function* cellsOf(
  { sheet, header, valueColumns, typeColumn }: Sheet,
  { number, cells }: Row,
  given?: Kind,
): Iterable<Cell> {
  const typed = cells[typeColumn ?? -1];
  const columns = valueColumns.filter((column) => cells[column]);
  const isHeaderAgain = columns.length > 0 && columns.every((column) => isHeading(cells[column] ?? ''));
  if (isComment(cells[0] ?? '') || (isHeaderAgain && kindOf(typed ?? '') !== 'organization')) return;
  if (columns.length === 0) yield { sheet, row: number, text: '', kind: 'any' };

  for (const column of columns) {
    const isOfNames = kindOf(header?.cells[column] ?? '') === 'organization';
    const kind = typed ? (kindOf(typed) ?? { unknown: typed }) : (given ?? (isOfNames ? 'organization' : 'any'));
    const whole = cells[column] ?? '';
    for (const text of kind === 'organization' ? [whole] : valuesIn(whole)) yield { sheet, row: number, text, kind };
  }
}

function read({ kind, text }: Cell): RootReading {
  if (typeof kind === 'object')
    return {
      problem: `"${truncate(kind.unknown, 40)}" is no type of root asset. Use domain, ip, cidr or organization.`,
    };
  if (kind === 'any') return readRoot(text);
  // Addresses and ranges often share one label.
  const reading = kind === 'ipv4' || kind === 'cidr' ? readRoot(text) : undefined;
  return reading && 'key' in reading && reading.key.type !== 'domain' ? reading : readRoot(text, kind);
}

/** Of several sheets: those with known headings, or else those that hold a root. */
function sheetsToRead(sheets: Sheet[]): Sheet[] {
  const usable = sheets.filter(({ data, valueColumns }) => data.length > 0 && valueColumns.length > 0);
  const headed = usable.filter(({ header, valueColumns }) =>
    valueColumns.some((column) => isHeading(header?.cells[column] ?? '')),
  );
  const rooted = usable.filter(({ data, valueColumns }) =>
    data.some(({ cells }) => valueColumns.some((column) => holdsRoot(cells[column] ?? ''))),
  );
  return [headed, rooted].find(({ length }) => length > 0) ?? usable.slice(0, 1);
}

function notesOn({ sheet, preamble, header, valueColumns }: Sheet): string[] {
  const where = sheet === null ? '' : ` of the sheet "${sheet}"`;
  const titles = preamble.filter((row) => row !== header && !isComment(row.cells[0] ?? ''));
  const columns = valueColumns.map((column) => columnName(header, column));
  return [
    ...titles.map(
      ({ number, cells }) => `Row ${number}${where} was taken for a title: "${truncate(cells.join(' ').trim(), 60)}".`,
    ),
    ...(header
      ? [`Read from ${columns.length > 1 ? 'the columns' : 'the column'} ${columns.join(' and ')}${where}.`]
      : []),
  ];
}

/** The values in a zone file, or in a text, CSV or xlsx file. */
export async function readEntries(file: Uint8Array, options: ImportOptions): Promise<Entries> {
  const content = plainTextOf(file, options.encoding);
  if (content !== undefined && isZoneFile(content)) return readZoneFile(content, options.zone);
  const tables = await readTables(file, {
    encoding: options.encoding,
    isHeading,
    announcesNames: (line) => options.type === 'organization' || kindOf(line) === 'organization',
  });
  const ofDns = tables.flatMap((table) => recordsIn(table, options) ?? []);
  if (ofDns.length > 0)
    return entriesOfRecords(
      ofDns.flatMap(({ records }) => records),
      ofDns.map(({ note }) => note),
    );

  const all = tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ sheet, rows }) => ({ sheet, ...layoutOf(rows, options) }));
  if (all.length === 0) throw unreadable('The file is empty.');

  const sheets = sheetsToRead(all);
  if (sheets.length === 0 && all.some(({ data }) => data.length > 0)) {
    const unclear = 'It is not clear which column holds the root assets. Head it "value", or name it with "column".';
    throw invalid('column', options.column ? `The file has no column "${options.column}".` : unclear);
  }
  const cells: Cell[] = [];
  for (const sheet of sheets) {
    for (const row of sheet.data)
      for (const cell of cellsOf(sheet, row, options.type)) if (cells.push(cell) > MAX_IMPORT_ROWS) throw tooManyRows();
  }
  if (cells.length === 0) throw unreadable('The file has a header or comments, but no rows.');

  const skipped = all.filter((sheet) => !sheets.includes(sheet));
  return {
    entries: cells.map((cell) => ({ ...cell, text: truncate(cell.text, 300), reading: read(cell) })),
    notes: [...sheets.flatMap(notesOn), ...skipped.map(({ sheet }) => `The sheet "${sheet}" was passed over.`)],
  };
}
