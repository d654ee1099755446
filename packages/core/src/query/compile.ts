import { and, sql, type Sql } from '@foreshore/db';
import { IS_RAISED } from '@foreshore/ledger/queries';
import { allOf, leavesOf, requires } from '@foreshore/shared/query/tree';
import { few, isIn, or } from './conditions.ts';
import type { Context, Query, Test } from './field.ts';
import { ASSETS_WITH, type RelatedSubject } from './related.ts';

const RELATED = Object.keys(ASSETS_WITH) as RelatedSubject[];

/** A missing value is no match, so NOT gives exactly what its condition leaves out. */
const negated = (condition: Sql): Sql => sql`(${condition}) IS NOT TRUE`;

const optional = (context: Context): Context => ({ ...context, isRequired: false });

/** A query whose fields are all about one row. */
function rowCondition(query: Query, context: Context): Sql {
  if (query.is === 'leaf') return query.leaf.where(context);
  if (query.is === 'not') return negated(rowCondition(query.part, optional(context)));
  return query.is === 'all'
    ? and(...query.parts.map((part) => rowCondition(part, context)))
    : or(...query.parts.map((part) => rowCondition(part, optional(context))));
}

const IS_STILL_THERE = sql`i.status IN ('open', 'accepted')`;

/** Whether `assets a` has one issue, technology, page or certificate that meets all the parts. */
function hasOne(subject: RelatedSubject, parts: Query[], context: Context): Sql {
  const query = allOf(...parts);
  const isOfPresent = subject === 'issue' && !parts.some(looksBack);
  const condition = and(
    rowCondition(query, { ...context, isRequired: true }),
    isOfPresent && IS_STILL_THERE,
    subject === 'issue' && context.ignoresRaised && sql`NOT ${IS_RAISED}`,
  );
  return isIn(sql`a.id`, ASSETS_WITH[subject](context.tenant, condition));
}

/** `NOT status:accepted` does not ask for what is fixed. */
function looksBack(query: Query): boolean {
  if (query.is === 'leaf') return Boolean(query.leaf.field.looksBack);
  return query.is !== 'not' && query.parts.some(looksBack);
}

/** Whether a query only describes a product or an issue, as a version or a severity does, and names none. */
const describes = (query: Query, subject: RelatedSubject): boolean =>
  leavesOf(query).length > 0 && leavesOf(query).every(({ field }) => field.subject === subject && !field.isName);

const names = (query: Query, subject: RelatedSubject): boolean =>
  requires(query, ({ field }) => field.subject === subject && Boolean(field.isName));

/**
 * In `product:exim version:<4.100` both must hold of one product, while `product:nginx product:php` asks for two. So the
 * parts that describe a subject are handed down to each part that names one. With no such part they describe one row together.
 */
function allOnAssets(parts: Query[], context: Context, handed: Query[]): Sql {
  const conditions: Sql[] = [];
  const toHand = [...handed];
  let rest = parts;
  for (const subject of RELATED) {
    const describing = rest.filter((part) => describes(part, subject));
    if (rest.some((part) => names(part, subject))) toHand.push(...describing);
    else if (describing.some((part) => requires(part, () => true)))
      conditions.push(hasOne(subject, describing, context));
    else continue;
    rest = rest.filter((part) => !describing.includes(part));
  }
  const handedTo = (part: Query): Query[] =>
    toHand.filter((description) => RELATED.some((subject) => describes(description, subject) && names(part, subject)));
  return and(...conditions, ...rest.map((part) => onAssets(part, context, handedTo(part))));
}

/** The condition on `assets a`. */
export function onAssets(query: Query, context: Context, handed: Query[] = []): Sql {
  if (query.is === 'leaf') {
    const { subject } = query.leaf.field;
    return subject === 'asset' ? query.leaf.where(context) : hasOne(subject, [query, ...handed], context);
  }
  if (query.is === 'not') return negated(onAssets(query.part, optional(context)));
  if (query.is === 'all') return allOnAssets(query.parts, context, handed);
  return or(...query.parts.map((part) => onAssets(part, optional(context), handed)));
}

const isOfIssue = ({ field, onIssues: own }: Test): boolean => field.subject === 'issue' || own !== undefined;

/** Whether `onIssues` first works out a set of assets, and then reads all the issues of each. */
export const startsFromAssets = (query: Query): boolean =>
  requires(query, (leaf) => !isOfIssue(leaf) && !leaf.field.isColumn);

/** The assets are found once, not once for each issue. */
function throughAssets(query: Query, context: Context): Sql {
  const condition = onAssets(query, { ...context, isRequired: true });
  const ids = sql`SELECT a.id FROM assets a WHERE a.tenant_id = ${context.tenant}::uuid AND ${condition}`;
  if (!context.isRequired) return isIn(sql`i.asset_id`, ids);
  return sql`i.asset_id IN (${leavesOf(query).every(({ field }) => field.isColumn) ? ids : few(ids)})`;
}

/** The condition on `issues i`. Fields that are not about issues describe the issue's asset. */
export function onIssues(query: Query, context: Context): Sql {
  const isOfAssets = (part: Query): boolean => leavesOf(part).length > 0 && !leavesOf(part).some(isOfIssue);
  if (isOfAssets(query)) return throughAssets(query, context);
  if (query.is === 'leaf') return (query.leaf.onIssues ?? query.leaf.where)(context);
  if (query.is === 'not') return negated(onIssues(query.part, optional(context)));

  const ofAssets = query.parts.filter(isOfAssets);
  const parts = query.parts.filter((part) => !isOfAssets(part));
  if (ofAssets.length > 0) parts.push({ is: query.is, parts: ofAssets });
  return query.is === 'all'
    ? and(...parts.map((part) => onIssues(part, context)))
    : or(...parts.map((part) => onIssues(part, optional(context))));
}
