import fc from 'fast-check';
import { Reader } from 'mmdb-lib';
import { expect, test } from 'vitest';
import { writeMmdb } from './mmdb.ts';

const scalar = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 12 }),
  fc.nat(),
  fc.double({ min: -180, max: -1, noNaN: true }),
);
const record = fc.record({ one: scalar, list: fc.array(scalar, { maxLength: 40 }) }, { noNullPrototype: true });

test("the product's reader finds each record at its range, and nothing beside it", () => {
  fc.assert(
    fc.property(record, record, fc.nat(14), (old, modern, block) => {
      const first = block * 16;
      const reader = new Reader(writeMmdb('Test', { [`192.0.2.${first}/28`]: old, '2001:db8:1::/48': modern }));
      expect(reader.getWithPrefixLength(`192.0.2.${first + 15}`)).toEqual([old, 28]);
      expect(reader.get('2001:db8:1::9')).toEqual(modern);
      expect([reader.get(`192.0.2.${first + 16}`), reader.get('2001:db8:2::9')]).toEqual([null, null]);
    }),
  );
});

test('ranges that overlap are refused', () => {
  expect(() => writeMmdb('Test', { '192.0.2.0/24': 'a', '192.0.2.0/28': 'b' })).toThrow('overlaps');
  expect(() => writeMmdb('Test', { '192.0.2.0/28': 'a', '192.0.2.0/24': 'b' })).toThrow('overlaps');
});
