import ipaddr from 'ipaddr.js';
import { familyOf } from './addresses.ts';

/** Addresses as numbers. IPv6 starts above IPv4, so that both fit on one line. All values are canonical. */
const IPV6_START = 1n << 128n;

export function numberOf(address: string): bigint {
  const value = ipaddr
    .parse(address)
    .toByteArray()
    .reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return familyOf(address) === 'ipv4' ? value : IPV6_START + value;
}

export function addressAt(number: bigint): string {
  const length = number < IPV6_START ? 4 : 16;
  const bytes = Array.from({ length }, (_, index) => Number((number >> BigInt(8 * (length - 1 - index))) & 255n));
  const address = ipaddr.fromByteArray(bytes);
  return address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();
}

const widthOf = (address: string): number => (familyOf(address) === 'ipv4' ? 32 : 128);

/** The numbers of a range's first and last address. */
export function boundsOf(range: string): [first: bigint, last: bigint] {
  const [address = '', bits] = range.split('/');
  const first = numberOf(address);
  return [first, first + (1n << BigInt(widthOf(address) - Number(bits))) - 1n];
}

/** The fewest ranges that hold exactly the addresses from one to another of the same family. */
export function rangesBetween(first: string, last: string): string[] {
  const ranges: string[] = [];
  const width = widthOf(first);
  const end = familyOf(first) === familyOf(last) ? numberOf(last) : -1n;
  for (let start = numberOf(first); start <= end;) {
    let free = 0n;
    while (free < width && start % (2n << free) === 0n && start + (2n << free) - 1n <= end) free++;
    ranges.push(`${addressAt(start)}/${width - Number(free)}`);
    start += 1n << free;
  }
  return ranges;
}

/** The name under which an address has its PTR record. */
export function reverseNameOf(address: string): string {
  if (familyOf(address) === 'ipv4') return `${address.split('.').toReversed().join('.')}.in-addr.arpa`;
  return `${numberOf(address).toString(16).slice(1).split('').toReversed().join('.')}.ip6.arpa`;
}
