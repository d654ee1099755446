import { sql, type Transaction } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { type Cursor, cursorIn } from '@foreshore/shared/query/cursor';
import { containing } from '@foreshore/shared/query/kinds';
import { QueryError } from '@foreshore/shared/query/problems';
import { quoted } from '@foreshore/shared/query/text';
import type { Completions, UnfinishedQuery } from '@foreshore/shared/schemas/search';
import { matches } from './conditions.ts';
import { fieldNamed, FIELDS } from './fields/index.ts';
import { requireKnownChecks } from './known-checks.ts';
import { readQuery } from './read.ts';
import { inEach } from './tenants.ts';

type Option = Completions['options'][number];

const MAX_IN_USE = 20;

const OPERATORS: Option[] = [
  { text: 'AND ', description: 'Both must hold. A space means the same' },
  { text: 'OR ', description: 'Either may hold' },
  { text: 'NOT ', description: 'What follows must not hold' },
];

/** Those that hold what was typed, with those that start with it first. */
function fitting(options: Option[], typed: string): Option[] {
  const placeIn = ({ text }: Option): number => text.toLowerCase().replace(/^"/, '').indexOf(typed.toLowerCase());
  return [...options.filter((option) => placeIn(option) === 0), ...options.filter((option) => placeIn(option) > 0)];
}

function fieldOptions({ typed, followsCondition }: Cursor): Option[] {
  const fields = Object.entries(FIELDS).map(([name, { about }]) => ({
    text: `${name}:`,
    description: about.replaceAll('`', ''),
  }));
  const operators = (followsCondition ? OPERATORS : OPERATORS.slice(-1)).filter(({ text }) =>
    text.startsWith(typed.toUpperCase()),
  );
  return typed ? [...operators, ...fitting(fields, typed)] : [...fields, ...operators];
}

async function valueOptions(db: Transaction, tenantIds: string[], name: string, typed: string): Promise<Option[]> {
  const field = fieldNamed(name);
  if (!field) return [];
  const { inUse, choices, example, takes } = field;
  const used = inUse
    ? await db.$queryRaw<{ value: string }[]>`
        SELECT value FROM ${inEach(tenantIds, (tenant) => sql`SELECT * FROM (${inUse(tenant)}) used (value)`)}
        WHERE value <> '' AND ${matches(sql`value`, [containing(typed)])}
        GROUP BY value ORDER BY count(*) DESC, value LIMIT ${MAX_IN_USE}`
    : [];
  const values = unique([...used.map(({ value }) => quoted(value)), ...choices]);
  if (values.length === 0 && !typed) return [{ text: example, description: `For example. It takes ${takes}` }];
  return fitting(
    values.map((text) => ({ text, description: '' })),
    typed,
  );
}

async function problemIn(db: Transaction, tenantIds: string[], query: string): Promise<Completions['problem']> {
  try {
    readQuery(query, 'assets');
    await requireKnownChecks(db, tenantIds, query);
    return null;
  } catch (error) {
    if (error instanceof QueryError) return { message: error.problem, ...error.span };
    throw error;
  }
}

/** What could be typed at the cursor: fields, or a field's values with those that the tenants have. */
export async function completeQuery(
  db: Transaction,
  tenantIds: string[],
  { query, at = query.length }: UnfinishedQuery,
): Promise<Completions> {
  const cursor = cursorIn(query, Math.min(at, query.length));
  const { start, end, field, typed } = cursor;
  const options = field ? await valueOptions(db, tenantIds, field, typed) : fieldOptions(cursor);
  return { start, end, options, problem: await problemIn(db, tenantIds, query) };
}
