import type { AnyTRPCProcedure } from '@trpc/server';
import { z } from 'zod';
import type { Meta } from '../procedures.ts';

export type Schema = z.core.JSONSchema.JSONSchema;

/** A procedure as REST sees it. */
export interface Operation extends Omit<Meta, 'rest'> {
  /** Its tRPC path, such as `assets.list`. */
  name: string;
  method: string;
  path: string;
  pathParameters: string[];
  isMutation: boolean;
  /** Whether what is not in the path comes as a JSON body rather than in the query string. */
  hasBody: boolean;
  input: Schema;
  output: Schema;
  /** A list's reply has `data` beside its paging, so it is not wrapped again. */
  isEnveloped: boolean;
}

interface Definition {
  type: string;
  meta?: Meta;
  inputs: z.ZodType[];
  output?: z.ZodType;
}

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): Schema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

export function operationsOf(router: { _def: { procedures: object } }): Operation[] {
  return (Object.entries(router._def.procedures) as [string, AnyTRPCProcedure][]).map(([name, procedure]) => {
    const { type, meta: { rest, ...meta } = {}, inputs, output } = procedure._def as unknown as Definition;
    if (!rest || !output) throw new Error(`The procedure ${name} needs a REST route and an output schema`);
    const [method = '', path = ''] = rest.split(' ');
    const reply = jsonSchemaOf(output, 'output');
    const input = jsonSchemaOf(inputs[0] ?? z.object({}), 'input');
    if (meta.upload) delete input.properties?.file;
    return {
      ...meta,
      name,
      method,
      path,
      pathParameters: Array.from(path.matchAll(/\{(\w+)\}/g), ([, parameter = '']) => parameter),
      isMutation: type === 'mutation',
      hasBody: method !== 'GET' && method !== 'DELETE' && !meta.upload,
      input,
      output: reply,
      isEnveloped: ['pagination', 'searchAfter'].some((key) => key in (reply.properties ?? {})),
    };
  });
}

const schemasAmong = (candidates: unknown[]): Schema[] =>
  candidates.filter((candidate): candidate is Schema => typeof candidate === 'object' && candidate !== null);

/** A schema and each of its alternatives, so that a nullable or a union can be looked into. */
export const variantsOf = (schema: Schema): Schema[] => [
  schema,
  ...schemasAmong([...(schema.anyOf ?? []), ...(schema.oneOf ?? [])]).flatMap(variantsOf),
];

/** A record whose keys are an enumeration has fixed fields too. */
function fixedFieldsOf({ properties, additionalProperties, propertyNames }: Schema): [string, unknown][] | undefined {
  if (!additionalProperties) return properties && Object.entries(properties);
  const [keys] = schemasAmong([propertyNames]);
  return keys?.enum?.map((key) => [String(key), additionalProperties]);
}

/** Undefined unless the schema is of an object with a fixed set of fields. */
export function fieldsOf(schema: Schema): Map<string, Schema> | undefined {
  const objects = variantsOf(schema)
    .map(fixedFieldsOf)
    .filter((fields) => fields !== undefined);
  return objects.length > 0 ? new Map(objects.flat() as [string, Schema][]) : undefined;
}

export const itemsOf = (schema: Schema): Schema | undefined =>
  schemasAmong(variantsOf(schema).map(({ items }) => items))[0];

/** The schema's leaves under their dotted names, as a query string carries them. */
export function flatten(schema: Schema, prefix = ''): [string, Schema][] {
  return [...(fieldsOf(schema) ?? [])].flatMap(([name, field]): [string, Schema][] =>
    fieldsOf(field) ? flatten(field, `${prefix}${name}.`) : [[`${prefix}${name}`, field]],
  );
}
