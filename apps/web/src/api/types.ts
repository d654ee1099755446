import type { AppRouter } from '@foreshore/api';

type Procedures = AppRouter['_def']['record'];
type TypesOf<Procedure> = Procedure extends { _def: { $types: infer Types } } ? Types : never;
type Part<Types, Key extends string> = Types extends Record<Key, infer Value> ? Value : never;

/** What a call takes, such as `Input<'assets', 'list'>`. */
export type Input<Router extends keyof Procedures, Call extends keyof Procedures[Router]> = Part<
  TypesOf<Procedures[Router][Call]>,
  'input'
>;

/** What a call returns, such as `Output<'assets', 'get'>`. */
export type Output<Router extends keyof Procedures, Call extends keyof Procedures[Router]> = Part<
  TypesOf<Procedures[Router][Call]>,
  'output'
>;

export type Asset = Output<'assets', 'get'>;
export type AssetRef = Pick<Asset, 'id' | 'type' | 'value'>;
export type Issue = Output<'issues', 'list'>['data'][number];
export type Session = NonNullable<Output<'auth', 'me'>>;
