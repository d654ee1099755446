import type { Sql, TenantKey } from '@foreshore/db';
import { flag, type Kind } from '@foreshore/shared/query/kinds';
import type { Written } from '@foreshore/shared/query/parse';
import { didYouMean, QueryError } from '@foreshore/shared/query/problems';
import { anyOf, leavesOf, not, type Tree } from '@foreshore/shared/query/tree';

/** What a field describes, and so the row that its SQL is about: `assets a`, `issues i`, or those in `related.ts`. */
export type Subject = 'asset' | 'issue' | 'technology' | 'page' | 'certificate';

export interface Context {
  tenant: TenantKey;
  /** No OR or NOT stands above the condition, so it may be written for Postgres to start from. */
  isRequired: boolean;
  /** A version that says too little to tell counts as a match. */
  matchesUnknown?: boolean;
  /** An asset does not match by the issues that saved queries have raised. */
  ignoresRaised?: boolean;
  /** A CVE finds only its own issues, and not those that list it among others. */
  withoutListing?: boolean;
  /** A port matches by a name or an address of it that is a false positive. */
  withFalsePositives?: boolean;
  /** The time that the age of an asset or a certificate counts to, if not the present. */
  now?: number;
}

interface Traits {
  about: string;
  example: string;
  subject: Subject;
  /** It says which product or issue is meant. The other fields of its subject then describe that one. */
  isName?: true;
  /** A column of `assets`, whose rows Postgres can estimate. */
  isColumn?: true;
  /** Its SQL can read `issue_tallies i` in place of the issues. */
  isTallied?: true;
  /** It asks for issues that are closed, or assets that are gone, which a query otherwise leaves out. */
  looksBack?: true;
  /** A query for the values in use, to offer while typing. */
  inUse?: (tenant: TenantKey) => Sql;
}

export interface FieldDefinition<Value> extends Traits {
  kind: Kind<Value>;
  /** True when any of the values matches. */
  where: (values: Value[], context: Context) => Sql;
  /** For a field of assets that means something else, or is quicker another way, on `issues i`. */
  onIssues?: (values: Value[], context: Context) => Sql;
  /** Added to the message about a value of the wrong kind. */
  hint?: string;
  /** What a reader should know about a value that can be searched for, and may still be a mistake. */
  doubtAbout?: (value: Value) => string | undefined;
}

/** One field with its values. */
export interface Test {
  field: Traits;
  values: unknown[];
  where: (context: Context) => Sql;
  onIssues?: (context: Context) => Sql;
  doubts: string[];
}

export type Query = Tree<Test>;

export interface AnyField extends Traits {
  takes: string;
  choices: readonly string[];
  /** Throws a 422 for a value of the wrong kind. `name` is the field's. */
  read(values: Written[], name: string): Query;
}

export interface Field<Value> extends AnyField {
  isAnyOf: (values: Value[]) => Query;
  is: (value: Value) => Query;
  /** All that a query gives this field. */
  valuesIn: (query: Query) => Value[];
}

export function defineField<Value>(definition: FieldDefinition<Value>): Field<Value> {
  const { kind, where, onIssues, doubtAbout, hint, ...traits } = definition;
  const { takes, choices = [] } = kind;

  function valuesOf(written: Written, name: string): Value[] {
    const isAnything = written.text === '*' && written.parts.length > 1 && !written.operator;
    if (isAnything && kind.anything) return kind.anything;
    const value = kind.read(written);
    if (value !== undefined) return [value];
    const typed = `${written.operator ?? ''}${written.text}`;
    const advice = didYouMean(written.text, choices) || (hint ? ` ${hint}` : '');
    throw new QueryError(`"${name}" cannot be "${typed}". It takes ${takes}.${advice}`, written);
  }

  const field: Field<Value> = {
    ...traits,
    takes,
    choices,
    isAnyOf: (values) => ({
      is: 'leaf',
      leaf: {
        field,
        values,
        where: (context) => where(values, context),
        onIssues: onIssues && ((context) => onIssues(values, context)),
        doubts: values.flatMap((value) => doubtAbout?.(value) ?? []),
      },
    }),
    is: (value) => field.isAnyOf([value]),
    valuesIn: (query) => leavesOf(query).flatMap((test) => (test.field === field ? (test.values as Value[]) : [])),
    read: (values, name) => field.isAnyOf(values.flatMap((written) => valuesOf(written, name))),
  };
  return field;
}

interface FlagDefinition extends Omit<Traits, 'example'> {
  holds: (context: Context) => Sql;
}

/** `false` is NOT `true`, so that `login:false` cannot match a host that has a login on one of its two ports. */
export function defineFlag({ holds, ...traits }: FlagDefinition): Field<boolean> {
  const field = defineField({ ...traits, example: 'true', kind: flag, where: (_, context) => holds(context) });
  const { isAnyOf: test } = field;
  field.isAnyOf = (values) => anyOf(...values.map((value) => (value ? test([]) : not(test([])))));
  return field;
}
