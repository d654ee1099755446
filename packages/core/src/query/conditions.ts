import { and, inUnicode, likeEscaped, Prisma, sql, type Sql, type TenantKey } from '@foreshore/db';
import type { Relation } from '@foreshore/shared/graph';
import type { Bounds, Pattern } from '@foreshore/shared/query/kinds';

export function or(...conditions: (Sql | false | undefined)[]): Sql {
  const present = conditions.filter((condition) => condition instanceof Prisma.Sql);
  return present.length > 0 ? sql`((${Prisma.join(present, ') OR (')}))` : sql`false`;
}

export const among = (column: Sql, values: readonly (string | number)[], type: string): Sql =>
  sql`${column} = ANY(${values}::${Prisma.raw(type)}[])`;

/** Whether the column lies within any of the bounds. With no bound at all, whether it is not null. */
export function within<Value>(column: Sql, alternatives: Bounds<Value>[]): Sql {
  return or(
    ...alternatives.map(({ from, above, through, below }) =>
      and(
        [from, above, through, below].every((bound) => bound === undefined) && sql`${column} IS NOT NULL`,
        from !== undefined && sql`${column} >= ${from}`,
        above !== undefined && sql`${column} > ${above}`,
        through !== undefined && sql`${column} <= ${through}`,
        below !== undefined && sql`${column} < ${below}`,
      ),
    ),
  );
}

const isAscii = (pattern: Pattern): boolean => !/\P{ASCII}/u.test(pattern.join(''));

function inEitherCase(character: string): string {
  const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
  if (cases.size > 1) return `(?:${[...cases].join('|')})`;
  return /[!-/:-@[-`{-~]/.test(character) ? `\\${character}` : character;
}

interface Content {
  /** It then needs no ILIKE, which is slow. */
  isLowerCase?: boolean;
  /** Patterns in another script are then matched against what its punycode stands for. */
  hasNames?: boolean;
}

/** Under the locale of the private Postgres, ILIKE knows the cases of ASCII only, so other patterns spell out both. */
export function matches(column: Sql, patterns: Pattern[], { isLowerCase, hasNames }: Content = {}): Sql {
  const simple = patterns.filter(isAscii).map((parts) => parts.map(likeEscaped).join('%').toLowerCase());
  const spelt = patterns
    .filter((pattern) => !isAscii(pattern))
    .map((parts) => `^${parts.map((part) => Array.from(part, inEitherCase).join('')).join('.*')}$`);
  return or(
    simple.length > 0 && sql`${column} ${isLowerCase ? sql`LIKE` : sql`ILIKE`} ANY(${simple}::text[])`,
    spelt.length > 0 && sql`${hasNames ? inUnicode(column) : column} ~ ANY(${spelt}::text[])`,
  );
}

export const anyMatches = (array: Sql, patterns: Pattern[], content?: Content): Sql =>
  sql`EXISTS (SELECT FROM unnest(${array}) item WHERE ${matches(sql`item`, patterns, content)})`;

/** The array hides how many rows there are, so Postgres takes them to be few: it hashes them, or starts from them. */
export const few = (rows: Sql): Sql => sql`SELECT unnest(ARRAY(${rows}))`;

/** IS TRUE rules out a join. The rows are then hashed once, where two joins of unknown size could take quadratic time. */
export const isIn = (column: Sql, rows: Sql): Sql => sql`(${column} IN (${few(rows)})) IS TRUE`;

/** Up to so many assets, looking up the links of each is quicker than one pass over all the tenant's. */
const FEW_ASSETS = 10_000;

/** A port that has closed still belongs to its address. */
const IS_LIVE = sql`(gone_at IS NULL OR relation = 'listensOn')`;

function linked(tenant: TenantKey, relations: Relation[], [near, far]: [Sql, Sql], ids: Sql): Sql {
  const ends = sql`SELECT ${far} FROM links WHERE tenant_id = ${tenant}::uuid AND relation = ANY(${relations}::text[]) AND ${IS_LIVE}`;
  const areFew = sql`(SELECT count(*) <= ${FEW_ASSETS} FROM starts)`;
  return sql`(
    WITH starts AS MATERIALIZED (SELECT DISTINCT id FROM (${ids}) given (id))
    SELECT link.* FROM starts, LATERAL (${ends} AND ${near} = starts.id OFFSET 0) link WHERE ${areFew}
    UNION ALL ${ends} AND NOT ${areFew} AND ${isIn(near, sql`TABLE starts`)})`;
}

/** A query for what some assets link to. */
export const linkedFrom = (tenant: TenantKey, relations: Relation[], ids: Sql): Sql =>
  linked(tenant, relations, [sql`from_id`, sql`to_id`], ids);

/** A query for what links to some assets. */
export const linkedTo = (tenant: TenantKey, relations: Relation[], ids: Sql): Sql =>
  linked(tenant, relations, [sql`to_id`, sql`from_id`], ids);

/** A query for some assets and what `more` gives for them. They are worked out once. */
export function together(ids: Sql, ...more: ((ids: Sql) => Sql)[]): Sql {
  const further = more.map((step) => sql`UNION ALL ${step(sql`TABLE first`)}`);
  return sql`WITH first AS MATERIALIZED (${ids}) TABLE first ${Prisma.join(further, ' ')}`;
}

/** A query for the ports of some addresses, and of the addresses that some names resolve to. */
export const portsOf = (tenant: TenantKey, hostIds: Sql): Sql =>
  linkedFrom(tenant, ['listensOn'], sql`${hostIds} UNION ALL ${linkedFrom(tenant, ['resolvesTo'], hostIds)}`);

/** A query for the ids of the inventory's assets that meet a condition on `assets a`. */
export const assetsWhere = (tenant: TenantKey, condition: Sql, withFalsePositives = false): Sql => sql`
  SELECT a.id FROM assets a
  WHERE a.tenant_id = ${tenant}::uuid AND a.standing = 'inventory' AND (${condition})
    ${withFalsePositives ? Prisma.empty : sql`AND NOT a.is_false_positive`}`;

/** A query for the ids of the assets whose metadata of one kind meets a condition on `asset_metadata m`. */
export const describedAs = (tenant: TenantKey, kind: string, condition: Sql): Sql =>
  sql`SELECT m.asset_id FROM asset_metadata m WHERE m.tenant_id = ${tenant}::uuid AND m.kind = ${kind} AND (${condition})`;
