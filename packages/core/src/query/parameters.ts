import type { Bounds } from '@foreshore/shared/query/kinds';
import { allOf } from '@foreshore/shared/query/tree';
import type { Field, Query } from './field.ts';

/** How each parameter of a list's filter reads as a query. A parameter that is not given is not asked. */
export type ParameterTable<Filter> = {
  [Name in keyof Filter]-?: (value: NonNullable<Filter[Name]>, filter: Filter) => Query | undefined | false;
};

export function queryOf<Filter extends object>(parameters: ParameterTable<Filter>, filter: Filter): Query {
  const names = Object.keys(parameters) as (keyof Filter)[];
  return allOf(
    ...names.map((name) => {
      const value = filter[name];
      return value !== undefined && value !== null && value !== '' && parameters[name](value, filter);
    }),
  );
}

export const atLeast =
  <Value>(field: Field<Bounds<Value>>) =>
  (from: Value): Query =>
    field.is({ from });

export const atMost =
  <Value>(field: Field<Bounds<Value>>) =>
  (through: Value): Query =>
    field.is({ through });
