import type { Transaction } from '@foreshore/db';
import { isMentionedIn, wordsOf } from '@foreshore/shared/software/products';
import { assignerKeysOf, isVendorOf } from './assigners.ts';
import { isNamedByCisa } from './exploited.ts';
import type { Rules } from './rules.ts';
import type { Product } from './software.ts';

/** Which of some products the feeds tie to a CVE. */
export interface CveProducts {
  /** The feeds give their affected versions. */
  described: Product[];
  /** CISA's catalogue names them, and no feed gives versions yet. */
  named: Product[];
  /** NVD or CISA says which products it is in, be it none of these. */
  isSpecific: boolean;
  /** CISA says only "Multiple Products", so `named` has all of that maker's. */
  isVague: boolean;
  /** The flaw is in something that is none of these, such as a library. Those in `described` only contain it. */
  isInComponent: boolean;
}

/** Whether a text holds the name of a product or of its maker. */
function speaksOf(text: string, { name, cpes }: Product): boolean {
  const spaced = (words: string): string => ` ${wordsOf(words).join(' ')} `;
  return [name, ...cpes.flatMap((cpe) => cpe.split(':'))].some((one) => spaced(text).includes(spaced(one)));
}

export async function productsOfCve(db: Transaction, id: string, products: Product[]): Promise<CveProducts> {
  const cve = await db.cve.findUnique({ where: { id }, select: { rules: true, products: true, description: true } });
  const libraries = cve ? await db.libraryRange.findMany({ where: { cveId: id }, select: { library: true } }) : [];
  const entry = await db.kevEntry.findUnique({ where: { cveId: id } });
  const rules = (cve?.rules ?? {}) as unknown as Rules;

  const isDescribed = (product: Product): boolean =>
    libraries.some(({ library }) => library === (product.library ?? product.name)) ||
    [...product.cpes, ...assignerKeysOf(product)].some((key) =>
      rules[key]?.some(({ vendor }) => isVendorOf(vendor, product)),
    );
  // Once NVD has listed the products, its list counts and CISA's free text does not.
  const isListedByNvd = cve?.products.some((key) => !key.startsWith('@')) ?? false;
  const listing = isListedByNvd ? null : entry;
  const isVague = /^multiple\b/i.test(listing?.product ?? '');
  const isNamed = (product: Product): boolean =>
    listing !== null &&
    (isMentionedIn(`${listing.vendor} ${listing.product}`, product) ||
      (isVendorOf(listing.vendor, product) && (isVague || isNamedByCisa(listing.product, product))));

  const described = products.filter(isDescribed);
  const named = products.filter((product) => !described.includes(product) && isNamed(product));

  // NVD lists a library among the products that contain it, in no order. Only the record's words, or CISA's, tell them apart.
  const words = [entry?.vendor, entry?.product, cve?.description].join(' ');
  const isOfOther = (key: string): boolean => !key.startsWith('@') && !described.some(({ cpes }) => cpes.includes(key));
  const isInComponent =
    described.length > 0 &&
    libraries.length === 0 &&
    (cve?.products.some(isOfOther) ?? false) &&
    !described.some((product) => speaksOf(words, product));
  return { described, named, isSpecific: isListedByNvd || (listing !== null && !isVague), isVague, isInComponent };
}
