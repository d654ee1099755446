import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isStorable, storable, storableJson } from '../text.ts';
import { canonicalAddress, canonicalRange, formatEndpoint, parseEndpoint } from './addresses.ts';
import { canonicalEmail, canonicalName, isPublicSuffix, isUnder } from './names.ts';

test.each(['Example.COM', 'example.com.', ' https://example.com:8443/a?b ', '*.example.com', 'ftp://EXAMPLE.com'])(
  '%j is example.com',
  (text) => expect(canonicalName(text)).toBe('example.com'),
);

test.each(['', 'localhost', 'a b.example', 'me@example.com', '-a.example', 'a..example', '192.0.2.1', 'a.*.example'])(
  '%j is no host name',
  (text) => expect(canonicalName(text)).toBeUndefined(),
);

test('international names are stored as ASCII', () => {
  expect(canonicalName('Bücher.example')).toBe('xn--bcher-kva.example');
  expect(canonicalName('пример.рф')).toBe('xn--e1afmkfd.xn--p1ai');
});

test('public suffixes are known, private ones too', () => {
  expect(['co.uk', 'github.io', 'example.co.uk'].map(isPublicSuffix)).toEqual([true, true, false]);
});

test('scope matches whole labels', () => {
  expect(isUnder('a.shop.example', 'shop.example')).toBe(true);
  expect(isUnder('myshop.example', 'shop.example')).toBe(false);
});

test('emails are lower case', () => {
  expect(canonicalEmail('Sales@Example.com')).toBe('sales@example.com');
  expect(canonicalEmail('sales@example.com/x')).toBeUndefined();
});

test.each([
  ['2001:DB8:0::1', '2001:db8::1'],
  ['2001:db8::1:8065', '2001:db8::1:8065'],
  ['::ffff:10.0.0.1', '10.0.0.1'],
  ['010.0.0.1', undefined],
  ['0x7f.1', undefined],
  ['2130706433', undefined],
  ['fe80::1%eth0', undefined],
])('the address %s is %s', (text, address) => expect(canonicalAddress(text)).toBe(address));

test('a range is named by its network address', () => {
  expect(canonicalRange('192.0.2.7/24')).toBe('192.0.2.0/24');
  expect(canonicalRange('2001:DB8::7/64')).toBe('2001:db8::/64');
  expect(canonicalRange('192.0.2.7/33')).toBeUndefined();
});

test('an endpoint survives formatting and parsing', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6()), fc.integer({ min: 1, max: 65_535 }), (text, port) => {
      const endpoint = { address: canonicalAddress(text), port };
      fc.pre(endpoint.address !== undefined);
      expect(parseEndpoint(formatEndpoint(endpoint))).toEqual(endpoint);
    }),
  );
});

test('a canonical name is its own canonical name', () => {
  fc.assert(
    fc.property(fc.oneof(fc.domain(), fc.webUrl(), fc.string({ unit: 'binary' })), (text) => {
      const name = canonicalName(text);
      expect(name && canonicalName(name)).toBe(name);
    }),
  );
});

test('any text can be made storable, alone or inside JSON', () => {
  const unit = fc.constantFrom('\0', '\\', 'u0000', '\uD83D', '\uDE00', 'é', '"');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(isStorable(storable(text))).toBe(true);
      expect(storableJson({ [text]: [text] })).toEqual({ [storable(text)]: [storable(text)] });
    }),
  );
});
