import { stripVTControlCharacters } from 'node:util';
import { type Headings, readDelimited } from './delimited.ts';
import { SAVE_AS, type Table } from './table.ts';
import { openDecoder } from './text.ts';
import { readWorkbook } from './workbook.ts';

const ZIP = '504b0304';

const bytesOf = (file: Uint8Array): Buffer => Buffer.from(file.buffer, file.byteOffset, file.byteLength);

/** Undefined for a workbook. */
export function plainTextOf(file: Uint8Array, encoding?: string): string | undefined {
  const bytes = bytesOf(file);
  if (bytes.toString('hex', 0, 4) === ZIP) return undefined;
  const decode = openDecoder(bytes, { encoding, advice: SAVE_AS });
  return stripVTControlCharacters(decode(bytes) + decode()).replaceAll('\0', '');
}

/** The rows of a text or CSV file, or of each sheet of a workbook. It pauses for other work as it goes. */
export async function readTables(file: Uint8Array, options: Headings & { encoding?: string }): Promise<Table[]> {
  const text = plainTextOf(file, options.encoding);
  return text === undefined ? readWorkbook(bytesOf(file)) : [await readDelimited(text, options)];
}
