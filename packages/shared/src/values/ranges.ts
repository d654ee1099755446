import ipaddr from 'ipaddr.js';

function bitsOf(addressOrRange: string): string {
  const [address = '', length] = addressOrRange.split('/');
  const parsed = ipaddr.parse(address);
  const bits = parsed.toByteArray().map((byte) => byte.toString(2).padStart(8, '0'));
  return parsed.kind().slice(-1) + bits.join('').slice(0, length === undefined ? undefined : Number(length));
}

/**
 * Tests whether an address or a range lies wholly within any of many, in a time that does not grow with their number.
 * All values are canonical.
 */
export function rangeMatcher(addressesAndRanges: readonly string[]): (addressOrRange: string) => boolean {
  const prefixes = new Set(addressesAndRanges.map(bitsOf));
  const lengths = [...new Set(Array.from(prefixes, ({ length }) => length))];
  return (value) => {
    if (prefixes.size === 0) return false;
    const bits = bitsOf(value);
    return lengths.some((length) => length <= bits.length && prefixes.has(bits.slice(0, length)));
  };
}
