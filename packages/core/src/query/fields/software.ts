import { sql, type Sql } from '@foreshore/db';
import { CATALOGUE } from '@foreshore/scanner/technologies';
import { type Bounds, choice, containing, exactly, type Pattern, plain, versions } from '@foreshore/shared/query/kinds';
import { TECH_CATEGORIES } from '@foreshore/shared/schemas/technologies';
import { productsLike, productsNamed } from '@foreshore/shared/software/products';
import { matches, or } from '../conditions.ts';
import { type Context, defineField, defineFlag } from '../field.ts';

const subject = 'technology';

interface Products {
  patterns: Pattern[];
  /** The text, if the catalogue has no such product. The feeds' fingerprints name many more. */
  unknownName?: string;
}

/** The catalogue's products that answer to a text. */
export function knownProduct(text: string): Products | undefined {
  const names = productsNamed(text, CATALOGUE, { isExact: true }).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { patterns: [...names.map(exactly), names.length === 1 ? exactly(text) : containing(text)] };
}

const products = plain<Products>({
  takes: "a product's name, another name for it, or its maker's",
  read: ({ text, parts, operator }) =>
    parts.length > 1 || operator
      ? { patterns: [parts] }
      : (knownProduct(text) ?? { patterns: [containing(text)], unknownName: text }),
});

function doubtAbout({ unknownName }: Products): string | undefined {
  if (!unknownName) return undefined;
  const [alike] = productsLike(unknownName, CATALOGUE);
  return `"${unknownName}" is not in the catalogue of products, so finding nothing does not show that nobody runs it.${alike ? ` Did you mean "${alike}"?` : ''}`;
}

function hasVersion(wanted: Bounds<string> | 'unknown', { matchesUnknown = false }: Context): Sql {
  if (wanted === 'unknown') return sql`t.version = ''`;
  const bounds = [wanted.from, wanted.above, wanted.through, wanted.below].map((bound) => bound ?? null);
  if (bounds.every((bound) => bound === null)) return sql`t.version <> ''`;
  return sql`coalesce(version_is_within(t.version, ${bounds}::text[]), ${matchesUnknown})`;
}

export const SOFTWARE_FIELDS = {
  product: defineField({
    about: 'A product that the asset runs',
    example: 'exim',
    subject,
    isName: true,
    kind: products,
    doubtAbout,
    inUse: (tenant) => sql`SELECT name FROM technologies WHERE tenant_id = ${tenant}::uuid`,
    where: (wanted) =>
      matches(
        sql`t.name`,
        wanted.flatMap(({ patterns }) => patterns),
      ),
  }),
  version: defineField({
    about: 'Its version. 2.4 stands for every 2.4.x',
    example: '<4.100',
    subject,
    kind: versions,
    where: (wanted, context) => or(...wanted.map((one) => hasVersion(one, context))),
  }),
  category: defineField({
    about: 'The kind of product',
    example: 'database',
    subject,
    isName: true,
    kind: choice(Object.keys(TECH_CATEGORIES)),
    where: (categories) => sql`t.categories && ${categories.flat()}::text[]`,
  }),
  end_of_life: defineFlag({ about: 'Its version is no longer supported', subject, holds: () => sql`t.is_end_of_life` }),
};
