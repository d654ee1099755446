import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressAt, boundsOf, numberOf, rangesBetween, reverseNameOf } from './address-numbers.ts';
import { canonicalAddress, canonicalRange } from './addresses.ts';

test('ranges between two addresses are aligned, and follow each other with no hole', () => {
  const pairOf = (address) => fc.tuple(address, address).map((pair) => pair.map(canonicalAddress));
  const pairs = fc.oneof(
    pairOf(fc.ipV4()),
    pairOf(fc.ipV6().map((text) => `2001:db8::${text.length}:${text.split(':').length}`)),
  );
  fc.assert(
    fc.property(pairs, (pair) => {
      const [first, last] = pair.toSorted((one, other) => Number(numberOf(one) - numberOf(other)));
      let next = numberOf(first);
      for (const range of rangesBetween(first, last)) {
        expect([canonicalRange(range), boundsOf(range)[0]]).toEqual([range, next]);
        next = boundsOf(range)[1] + 1n;
      }
      expect(addressAt(next - 1n)).toBe(last);
    }),
  );
  expect(rangesBetween('192.0.2.0', '192.0.3.127')).toEqual(['192.0.2.0/24', '192.0.3.0/25']);
});

test('reverse names', () => {
  expect(reverseNameOf('192.0.2.7')).toBe('7.2.0.192.in-addr.arpa');
  expect(reverseNameOf('2001:db8::1')).toBe(`1.${'0.'.repeat(23)}8.b.d.0.1.0.0.2.ip6.arpa`);
});
