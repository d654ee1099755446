// The forms of RFC 7644 that users and groups share.
import { UserError } from '@foreshore/shared/errors';
import { isStorable } from '@foreshore/shared/text';
import { z } from 'zod';
import type { Team } from '../connections/index.ts';

export const CORE = 'urn:ietf:params:scim:schemas:core:2.0';
export const MAX_RESULTS = 200;

type ScimType =
  | 'invalidFilter'
  | 'invalidPath'
  | 'invalidSyntax'
  | 'invalidValue'
  | 'mutability'
  | 'noTarget'
  | 'uniqueness';

export class ScimError extends UserError {
  readonly scimType: ScimType;

  constructor(scimType: ScimType, message: string) {
    super(scimType === 'uniqueness' ? 'CONFLICT' : 'BAD_REQUEST', message);
    this.scimType = scimType;
  }
}

export interface Stored {
  id: string;
  meta: { resourceType: string; created: Date; lastModified: Date };
}

/** One change to one attribute. The path is in lower case but for its filter, and has no core schema before it. */
export interface Change {
  op: 'add' | 'replace' | 'remove';
  path: string;
  value: unknown;
}

export interface Search {
  filter?: string;
  offset: number;
  limit: number;
  withMembers: boolean;
}

export interface Resource {
  search(team: Team, search: Search): Promise<{ found: Stored[]; total: number }>;
  get(team: Team, id: string, withMembers: boolean): Promise<Stored>;
  /** Returns the id. */
  create(team: Team, body: unknown): Promise<string>;
  replace(team: Team, id: string, body: unknown): Promise<void>;
  patch(team: Team, id: string, body: unknown): Promise<void>;
  remove(team: Team, id: string): Promise<void>;
}

export const listOf = (resources: object[], totalResults = resources.length, startIndex = 1): object => ({
  schemas: ['urn:ietf:params:scim:api:messages:2.0:ListResponse'],
  totalResults,
  startIndex,
  itemsPerPage: resources.length,
  Resources: resources,
});

export const text = z.string().trim().max(320).refine(isStorable, 'Text cannot hold a NUL');
export const optionalText = text.nullish().transform((value) => value || null);

export function parsed<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  scimType: ScimType = 'invalidValue',
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new ScimError(
    scimType,
    result.error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`)
      .join('; '),
  );
}

/** Attribute names are not case-sensitive. */
export const attributeOf = (path: string): string =>
  path
    .trim()
    .replace(/^urn:ietf:params:scim:schemas:core:2\.0:(?:User|Group):/i, '')
    .replace(/^[^[]*|\][^\]]*$/g, (name) => name.toLowerCase());

const attributes = z.record(z.string(), z.unknown());

/** A whole resource, or the value of an operation with no path, as one change for each of its attributes. */
export const changesIn = (value: unknown, op: Change['op'] = 'replace'): Change[] =>
  Object.entries(parsed(attributes, value, 'invalidSyntax')).map(([path, inner]) => ({
    op,
    path: attributeOf(path),
    value: inner,
  }));

const operations = z
  .array(
    z.object({
      // Entra ID sends "Add", "Replace" and "Remove".
      op: z
        .string()
        .toLowerCase()
        .pipe(z.enum(['add', 'replace', 'remove'])),
      path: z.string().max(1000).nullish(),
      value: z.unknown().optional(),
    }),
  )
  .max(1000);

export function changesInPatch(body: unknown): Change[] {
  const given = changesIn(body).find(({ path }) => path === 'operations')?.value;
  return parsed(z.object({ Operations: operations }), { Operations: given }, 'invalidSyntax').Operations.flatMap(
    ({ op, path, value }) => {
      if (path) return { op, path: attributeOf(path), value };
      if (op === 'remove') throw new ScimError('noTarget', 'A remove needs a path.');
      return changesIn(value, op);
    },
  );
}

const count = z.coerce.number().int().max(1e9).optional();
const searchQuery = z.object({
  filter: z.string().optional(),
  startIndex: count,
  count,
  excludedAttributes: z.string().default(''),
});

/** Numbers that are out of range are brought into it, as the standard asks. */
export function searchIn(query: unknown): Search {
  const { filter, startIndex = 1, count: wanted = 100, excludedAttributes } = parsed(searchQuery, query);
  return {
    filter,
    offset: Math.max(startIndex, 1) - 1,
    limit: Math.min(Math.max(wanted, 0), MAX_RESULTS),
    withMembers: !/\bmembers\b/i.test(excludedAttributes),
  };
}
