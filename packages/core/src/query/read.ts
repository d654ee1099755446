import { containing, hostName } from '@foreshore/shared/query/kinds';
import { type FieldName, parseQuery, type Term, type Written } from '@foreshore/shared/query/parse';
import { didYouMean, QueryError } from '@foreshore/shared/query/problems';
import { allOf, anyOf, leavesOf, replaceLeaves } from '@foreshore/shared/query/tree';
import { rangeOrAddress } from '@foreshore/shared/values/addresses';
import { hostIn } from '@foreshore/shared/values/names';
import type { AnyField, Query } from './field.ts';
import { FIELD_NAMES, fieldNamed, FIELDS } from './fields/index.ts';
import { knownProduct } from './fields/software.ts';

/** What a query lists. */
export type Listed = 'assets' | 'issues';

function fieldFor({ name, ...place }: FieldName): AnyField {
  const field = fieldNamed(name);
  if (field) return field;
  const advice = didYouMean(name, FIELD_NAMES) || ' To search for text that holds a colon, put it in quotes.';
  throw new QueryError(`There is no field "${name}".${advice}`, place);
}

/** These would be searched for as text, and find nothing. */
function refuseSlips({ text, operator, isQuoted, ...place }: Written): void {
  if (operator) throw new QueryError(`"${operator}" needs a field before it, as in port:${operator}1024.`, place);
  if (isQuoted) return;
  const [, name, sign = '', value] = /^(\w+)(!?=|[<>]=?)(.*)$/.exec(text) ?? [];
  const meant = `${sign === '!=' ? 'NOT ' : ''}${name}:${sign.endsWith('=') && /^[!=]/.test(sign) ? '' : sign}${value}`;
  if (name) throw new QueryError(`A field is followed by a colon: ${meant}`, place);
  if (/^:(?!:)|^[^\p{L}\p{N}*]+$/u.test(text))
    throw new QueryError(`"${text}" is not a condition. Write field:value, with no space before the colon.`, place);
}

/** A value with no field is read by its look. */
function withoutField(written: Written, listed: Listed): Query {
  refuseSlips(written);
  const { text, parts } = written;
  if (/^cve-\d{4}-\d{4,}$/i.test(text)) return FIELDS.cve.read([written], 'cve');
  const host = hostIn(text);
  const range = rangeOrAddress(host);
  if (range) return FIELDS.ip.is(range);
  const name = host !== text && hostName.read({ ...written, text: host, parts: [host] });
  if (name) return FIELDS.name.is(name);

  const pattern = parts.length > 1 ? parts : containing(text);
  const product = parts.length === 1 && knownProduct(text);
  return anyOf(
    FIELDS.text.is(pattern),
    FIELDS.title.is(pattern),
    product && FIELDS.product.is(product),
    listed === 'issues' && FIELDS.issue.is(pattern),
  );
}

function readTerm({ field, values }: Term, listed: Listed, now: number): Query {
  if (field)
    return fieldFor(field).read(
      values.map((written) => ({ ...written, now })),
      field.name,
    );
  return anyOf(...values.map((written) => withoutField(written, listed)));
}

/** Throws a `QueryError` for what it cannot read. Relative dates are counted from `now`, so store the text, not the result. */
export function readQuery(text: string, listed: Listed, now = Date.now()): Query {
  const query = replaceLeaves(parseQuery(text), (term) => readTerm(term, listed, now));
  const asksWhatIsGone = leavesOf(query).some(({ field }) => field.subject === 'asset' && field.looksBack);
  return listed === 'issues' || asksWhatIsGone ? query : allOf(FIELDS.exposed.is(true), query);
}
