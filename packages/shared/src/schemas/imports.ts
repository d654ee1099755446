import { z } from 'zod';
import { megabytes } from '../bytes.ts';
import { canonicalName } from '../values/names.ts';
import { assetType } from './assets.ts';
import { id, searchText } from './common.ts';
import { rootType } from './roots.ts';

export const MAX_IMPORT_BYTES = megabytes(5);
export const MAX_IMPORT_ROWS = 10_000;

export const SPREADSHEET_UPLOAD = {
  maxBytes: MAX_IMPORT_BYTES,
  types: ['text/csv', 'text/plain', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'],
};

/** The input field `file` of a procedure with `meta.upload`. REST fills it from the body; tRPC can send only text. */
export const uploadedFile = z.union([
  z.instanceof(Uint8Array),
  z.string().transform((text) => new TextEncoder().encode(text)),
]);

/** The input field `file` of a procedure whose upload is streamed. tRPC can send only text. */
export const streamedFile = z.union([
  z.custom<AsyncIterable<Uint8Array>>((value) => Symbol.asyncIterator in Object(value)),
  z.string().transform((text) => [new TextEncoder().encode(text)]),
]);

export const fileEncoding = z
  .string()
  .trim()
  .max(40)
  .optional()
  .describe('Of a text file that is not Unicode, such as windows-1252.');

export const importOptions = z.object({
  dryRun: z.boolean().default(false).describe('Says what would happen, and changes nothing.'),
  type: rootType.optional().describe('For rows that name none. Organizations need it, and the rest are recognised.'),
  column: z.string().trim().max(100).optional().describe('The column to read, by its heading or its number from 1.'),
  zone: z
    .string()
    .max(300)
    .transform(canonicalName)
    .pipe(z.string('Give a domain name, such as example.com.'))
    .optional()
    .describe('The domain of DNS records whose file does not name it.'),
  name: searchText.optional().describe("The file's name, which the assets keep as their provenance."),
  encoding: fileEncoding,
});
export type ImportOptions = z.output<typeof importOptions>;

const importedRow = z.object({
  sheet: z.string().nullable(),
  row: z.int().describe('The line of the file, or the row of the sheet.'),
  text: z.string().describe('As the file has it.'),
  type: assetType.nullable(),
  value: z.string().nullable(),
  status: z.enum(['new', 'existing', 'duplicate', 'refused']),
  reason: z.string().nullable().describe('Why it was refused or passed over, or how it was changed.'),
  partOf: z.string().nullable().describe('The verified root that it belongs to, so that it is no root itself.'),
  assetId: id.nullable().describe('Of the asset that was added.'),
});
export type ImportedRow = z.output<typeof importedRow>;

export const importResult = z.object({
  dryRun: z.boolean(),
  counts: z.record(importedRow.shape.status, z.int()),
  notes: z.array(z.string()).describe('How the file was read.'),
  rows: z.array(importedRow),
});
export type ImportResult = z.output<typeof importResult>;
