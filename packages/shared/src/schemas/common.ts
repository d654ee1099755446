import { z } from 'zod';
import { QUERY_LIMITS } from '../query/text.ts';

export const MAX_PAGE_SIZE = 1000;
const MAX_BULK_IDS = 10_000;
const MAX_PAGE = 1_000_000;
const LAST_EPOCH_SECOND = 253_402_300_799;

export const id = z.uuid();
export const byId = z.object({ id });
export const person = z.object({ id, email: z.string() });
export const ids = z.array(id).min(1).max(MAX_BULK_IDS);

/** A line of text to search by. */
export const searchText = z.string().trim().max(255);

/** It is not trimmed, so that a message about it can count its characters. */
export const unfinishedQueryText = z
  .string()
  .max(QUERY_LIMITS.length, `A query has ${QUERY_LIMITS.length} characters at most.`)
  .describe('In the query language, such as `service:rdp first_seen:<7d`.');

/** The API looks up the checks that an input with this mark names. */
export const queryText = unfinishedQueryText.meta({ 'x-query': true });

/** A moment in a reply: a `Date` in the code, ISO 8601 on the wire. */
export const timestamp = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime());

/** A moment in a filter: epoch seconds on the wire, a `Date` in the code. */
export const epochSeconds = z
  .number()
  .min(0)
  .max(LAST_EPOCH_SECOND)
  .describe('Epoch seconds.')
  .transform((value) => new Date(value * 1000));

/** A filter that takes several values. In a URL they are repeated or separated by commas. */
export const anyOf = <Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodArray<Item>> =>
  z.array(item).max(100).optional();

export const portNumbers = anyOf(z.int('Give port numbers from 1 to 65535, separated by commas.').min(1).max(65_535));

export const paging = z.object({
  page: z.int().min(1).max(MAX_PAGE).default(1),
  size: z.int().min(1).max(MAX_PAGE_SIZE).default(25),
});
export type Paging = z.output<typeof paging>;

export type OrderBy<Field extends string> = Field | `-${Field}`;

/** A sort parameter: a field's name, with `-` before it for descending order. */
export function orderBy<const Field extends string>(
  fields: readonly Field[],
  fallback: NoInfer<OrderBy<Field>>,
): z.ZodDefault<z.ZodType<OrderBy<Field>, OrderBy<Field>>> {
  const values = fields.flatMap((field): OrderBy<Field>[] => [field, `-${field}`]);
  return z.literal(values).default(fallback as never);
}

export function parseOrder<Field extends string>(order: OrderBy<Field>): { field: Field; direction: 'asc' | 'desc' } {
  return { field: order.replace(/^-/, '') as Field, direction: order.startsWith('-') ? 'desc' : 'asc' };
}

const pagination = z.object({ page: z.int(), size: z.int(), totalItems: z.int() });

export interface Page<Row> {
  data: Row[];
  pagination: z.output<typeof pagination>;
}

export const pageOf = <Row extends z.ZodType>(
  row: Row,
): z.ZodObject<{ data: z.ZodArray<Row>; pagination: typeof pagination }> =>
  z.object({ data: z.array(row), pagination });

export const toPage = <Row>(data: Row[], { page, size }: Paging, totalItems: number): Page<Row> => ({
  data,
  pagination: { page, size, totalItems },
});

export const offsetOf = ({ page, size }: Paging): number => (page - 1) * size;

/** One page of a list that is short enough to hold whole. */
export const slicePage = <Row>(rows: Row[], wanted: Paging): Page<Row> =>
  toPage(rows.slice(offsetOf(wanted), offsetOf(wanted) + wanted.size), wanted, rows.length);

export const countChanged = z.object({ changed: z.int() });
export const done = z.object({ ok: z.literal(true) });
export const OK = { ok: true } as const;
