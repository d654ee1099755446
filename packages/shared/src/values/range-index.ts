import { groupBy } from '../collections.ts';
import { boundsOf, numberOf } from './address-numbers.ts';

/** Finds the entries whose range holds a canonical address, the narrowest first. Throws for a range that is none. */
export function indexRanges<Entry extends { range: string }>(entries: readonly Entry[]): (address: string) => Entry[] {
  const placed = entries.map((entry) => {
    const [first, last] = boundsOf(entry.range);
    return { entry, size: last - first + 1n, first };
  });
  // Keys are text, since a Map hashes only the low bits of a bigint, and IPv6 ranges differ in the high ones.
  const bySize = Array.from(
    groupBy(placed, ({ size }) => String(size)),
    ([size, ofSize]) => ({ size: BigInt(size), blocks: groupBy(ofSize, ({ first }) => String(first / BigInt(size))) }),
  ).toSorted((one, other) => Number(one.size - other.size));

  return (address) => {
    const number = numberOf(address);
    return bySize.flatMap(({ size, blocks }) => blocks.get(String(number / size)) ?? []).map(({ entry }) => entry);
  };
}
