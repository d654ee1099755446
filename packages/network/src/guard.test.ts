import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from './guard.ts';

const CLOSED = { opened: [], blocked: [] };
const WIDE_OPEN = { opened: ['0.0.0.0/0', '::/0'], blocked: [] };

test.each(['8.8.8.8', '2606:4700::1', '::ffff:8.8.8.8'])('%s is public', (address) => {
  expect(refusalOf(address, CLOSED)).toBeUndefined();
});

test.each(
  [
    ['127.0.0.1', '10.0.0.1', '172.16.0.1', '192.168.1.1', '100.64.0.1', '0.0.0.0', '224.0.0.1', '255.255.255.255'],
    ['198.18.0.1', '203.0.113.1', '::1', '::', 'fc00::1', 'fec0::1', 'ff02::1', '2001:db8::1'],
    ['::ffff:127.0.0.1', '::ffff:7f00:1', '[::1]', '64:ff9b::a00:1', '2002:a00:1::', '::10.0.0.1', '2001::1'],
  ].flat(),
)('%s is refused as special', (address) => {
  expect(refusalOf(address, CLOSED)).toMatch(/private or reserved/);
});

test.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', 'localhost', ''])('%j is refused as a spelling', (text) => {
  expect(refusalOf(text, WIDE_OPEN)).toMatch(/usual spelling/);
});

test('an opened range admits its own addresses only', () => {
  const rules = { opened: ['10.1.0.0/16'], blocked: [] };
  expect(refusalOf('10.1.2.3', rules)).toBeUndefined();
  expect(refusalOf('10.2.0.1', rules)).toBeDefined();
});

test('no setting opens link-local addresses, however they are wrapped', () => {
  fc.assert(
    fc.property(fc.nat(255), fc.nat(255), (third, fourth) => {
      const low = (third * 256 + fourth).toString(16);
      const forms = [
        `169.254.${third}.${fourth}`,
        `::ffff:a9fe:${low}`,
        `64:ff9b::a9fe:${low}`,
        `2002:a9fe:${low}::`,
        `fe80::${low}`,
      ];
      for (const form of forms) expect(refusalOf(form, WIDE_OPEN)).toMatch(/link-local/);
    }),
  );
});

test('the block list beats everything', () => {
  const rules = { opened: ['10.0.0.0/8'], blocked: ['8.8.8.0/24', '10.0.0.0/24'] };
  for (const address of ['8.8.8.8', '::ffff:8.8.8.8', '10.0.0.1'])
    expect(refusalOf(address, rules)).toMatch(/block list/);
});
