import type { Transaction } from '@foreshore/db';
import { isMentionedIn } from '@foreshore/shared/software/products';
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
}

export async function productsOfCve(db: Transaction, id: string, products: Product[]): Promise<CveProducts> {
  const cve = await db.cve.findUnique({ where: { id }, select: { rules: true, products: true } });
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
  return { described, named, isSpecific: isListedByNvd || (listing !== null && !isVague), isVague };
}
