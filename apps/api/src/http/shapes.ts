import type { FieldKind, Shape } from '@foreshore/core/commerce';
import { valueAt } from '@foreshore/shared/collections';
import { queryText } from '@foreshore/shared/schemas/common';
import { fieldsOf, flatten, itemsOf, type Operation, type Schema, variantsOf } from './operations.ts';

interface ProcedureShape extends Shape {
  /** The inputs that say what was changed, and can hold no secret. */
  harmlessInputs: string[];
  /** The inputs that are in the query language. */
  queryInputs: string[];
}

const isFreeText = ({ type, format, enum: choices, const: fixed }: Schema): boolean =>
  type === 'string' && !format && !choices && fixed === undefined;

/** Objects in a list and records are not looked into, and so count as text. */
function holdsText(schema: Schema): boolean {
  const items = itemsOf(schema);
  return items ? holdsText(items) : variantsOf(schema).some((kind) => isFreeText(kind) || kind.type === 'object');
}

/** Any other text may be a password, a token, or a URL that holds one. */
const HARMLESS_TEXT = new Set([
  'id',
  'name',
  'email',
  'range',
  'address',
  'reason',
  'authorisedBy',
  'contractReference',
]);

const isHarmless = (field: string, schema: Schema): boolean =>
  HARMLESS_TEXT.has(field) ||
  variantsOf(schema).every(
    ({ type, format, enum: choices }) => choices ?? (format === 'uuid' || !/string|array|object/.test(String(type))),
  );

/** The fields of a record, whose names can be anything, are of unknown origin. */
function kindAt(schema: Schema | undefined, path: string[]): FieldKind {
  if (!schema) return undefined;
  const items = itemsOf(schema);
  if (items) return kindAt(items, path);
  const [field, ...rest] = path;
  if (field !== undefined) return kindAt(fieldsOf(schema)?.get(field), rest);
  return variantsOf(schema).some(({ enum: choices, const: fixed }) => choices ?? fixed) ? 'choice' : 'text';
}

function layoutOf({ name, output }: Operation): Shape['reply'] {
  const kinds = new Map<string, FieldKind>();
  return {
    name: name.split('.')[0] ?? name,
    kindAt(path) {
      const key = path.join('.');
      const kind = kinds.get(key) ?? kindAt(output, path);
      if (kind) kinds.set(key, kind);
      return kind;
    },
  };
}

const shapes = new Map<string, ProcedureShape>();

/** A middleware cannot see its procedure's schemas, so the server hands them over when it starts. */
export function learnShapes(operations: Operation[]): void {
  for (const operation of operations) {
    const { name, input, output, revealsNoAssets } = operation;
    const textInputs = flatten(input).flatMap(([field, schema]) => (holdsText(schema) ? [field] : []));
    const harmlessInputs = flatten(input).flatMap(([field, schema]) => (isHarmless(field, schema) ? [field] : []));
    const queryInputs = flatten(input).flatMap(([field, schema]) =>
      variantsOf(schema).some((kind) => kind['x-query']) ? [field] : [],
    );
    shapes.set(name, {
      queryInputs,
      textInputs,
      harmlessInputs,
      reply: layoutOf(operation),
      fileType: output.contentMediaType,
      revealsNoAssets,
    });
  }
}

export function shapeOf(procedure: string): ProcedureShape {
  const shape = shapes.get(procedure);
  if (!shape) throw new Error(`The shape of ${procedure} is not known`);
  return shape;
}

export function harmlessPartsOf(procedure: string, input: unknown): Record<string, unknown> {
  const { harmlessInputs } = shapeOf(procedure);
  return Object.fromEntries(Object.entries(input ?? {}).filter(([field]) => harmlessInputs.includes(field)));
}

/** The queries in an input that has not been validated yet. */
export const queriesIn = (procedure: string, input: unknown): string[] =>
  shapeOf(procedure).queryInputs.flatMap((field) => queryText.safeParse(valueAt(input, field)).data ?? []);
