import { invalid } from '@foreshore/shared/errors';
import type { ImportOptions } from '@foreshore/shared/schemas/imports';
import { canonicalName } from '@foreshore/shared/values/names';
import { MAX_PREAMBLE, type Row, wordOf } from '@foreshore/tables';
import { isComment } from './cells.ts';
import { type DnsRecord, isRecordType, recordTypeOf } from './dns-records.ts';
import { columnName, namedColumn } from './layout.ts';

const SAMPLE_ROWS = 200;
const SAMPLE_COLUMNS = 100;

/** Headings of the column with the records' names, the surest first. */
const OWNER_HEADINGS = [
  /^fqdn$/,
  /^(dns|record|host|owner)?name$|^(hostrecord|host|subdomain|owner|label)$/,
  /^(record|domain(name)?)$/,
];
const ZONE_HEADING = /^(dns|hosted|root)?(zone|domain|origin)(name)?$/;

/** The column that holds mostly record types. A column of grades from A to F has only one. */
function typeColumnOf(rows: Row[]): number | undefined {
  const sample = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.slice(0, SAMPLE_COLUMNS));
  const first = sample.slice(0, MAX_PREAMBLE).findIndex((cells) => cells.length > 1 && cells.some(isRecordType));
  const column = sample[first]?.findIndex(isRecordType) ?? -1;
  const cells = sample.slice(first).flatMap((row) => row[column] || []);
  const types = cells.filter(isRecordType).map(recordTypeOf);
  const heading = wordOf(sample[first - 1]?.[column] ?? '');
  const isBorneOut =
    types.some((type) => type !== 'A' && type !== 'URL') ||
    (/^(dns|rr|record)?type$/.test(heading) && types.includes('A'));
  return types.length * 2 >= cells.length && isBorneOut ? column : undefined;
}

/** The records in a DNS provider's export. Undefined for any other table. */
export function recordsIn(
  { sheet, rows: all }: { sheet: string | null; rows: Row[] },
  options: ImportOptions,
): { records: DnsRecord[]; note: string } | undefined {
  const rows = all.filter(({ cells }) => !isComment(cells[0] ?? ''));
  const typeColumn = typeColumnOf(rows);
  if (typeColumn === undefined) return undefined;
  const start = rows.findIndex(({ cells }) => isRecordType(cells[typeColumn] ?? ''));
  const header = rows.slice(0, start).findLast(({ cells }) => cells.length > 1 && cells[typeColumn]);
  const data = rows.slice(start).filter(({ cells }) => cells[typeColumn] !== header?.cells[typeColumn] || !header);
  const width = Math.min(SAMPLE_COLUMNS, Math.max(header?.cells.length ?? 0, ...data.map(({ cells }) => cells.length)));
  const columns = Array.from({ length: width }, (_, column) => column).filter((column) => column !== typeColumn);
  const headed = (pattern: RegExp): number[] =>
    columns.filter((column) => pattern.test(wordOf(header?.cells[column] ?? '')));

  // As in a zone file, a name that comes before the type is the owner.
  const before = columns.filter(
    (column) =>
      column < typeColumn &&
      !headed(ZONE_HEADING).includes(column) &&
      data.some(({ cells }) => /[a-z@]/i.test(cells[column] ?? '')),
  );
  const [ownerColumn] = options.column
    ? namedColumn(options.column, header, columns)
    : [...OWNER_HEADINGS.flatMap(headed), ...(before.length === 1 ? before : [])];
  if (ownerColumn === undefined) {
    const unclear =
      'The file holds DNS records, but it is not clear which column has their names. Say which with "column".';
    throw invalid('column', options.column ? `The file has no column "${options.column}".` : unclear);
  }

  const zoneColumn = headed(ZONE_HEADING).find((column) => column !== ownerColumn);
  const soa = data.find(({ cells }) => recordTypeOf(cells[typeColumn] ?? '') === 'SOA');
  const zone = options.zone ?? canonicalName(soa?.cells[ownerColumn] ?? '');
  const records = data.map(({ number, cells }): DnsRecord => {
    const type = recordTypeOf(cells[typeColumn] ?? '');
    const origin = canonicalName(cells[zoneColumn ?? -1] ?? '') ?? zone;
    return {
      sheet,
      row: number,
      owner: cells[ownerColumn] ?? '',
      origin,
      type: /^[A-Z]/.test(type) ? type : undefined,
    };
  });
  const where = sheet === null ? '' : ` of the sheet "${sheet}"`;
  return {
    records,
    note: `It was read as DNS records, with their names in the column ${columnName(header, ownerColumn)}${where}.`,
  };
}
