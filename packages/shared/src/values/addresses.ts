import ipaddr from 'ipaddr.js';

export interface Endpoint {
  address: string;
  port: number;
}

/**
 * The one spelling of an address. Undefined for anything else, and for spellings that programs read differently,
 * such as `010.0.0.1` or `0x7f.1`. An IPv4 address wrapped in IPv6 gives the IPv4 address.
 */
export function canonicalAddress(text: string): string | undefined {
  const bare = text.trim().replace(/^\[(.*)\]$/, '$1');
  if (ipaddr.IPv4.isValidFourPartDecimal(bare)) return ipaddr.IPv4.parse(bare).toString();
  if (bare.includes('%') || !ipaddr.IPv6.isValid(bare)) return undefined;
  const address = ipaddr.IPv6.parse(bare);
  return address.isIPv4MappedAddress() ? address.toIPv4Address().toString() : address.toRFC5952String();
}

export const familyOf = (address: string): 'ipv4' | 'ipv6' => (address.includes(':') ? 'ipv6' : 'ipv4');

/** A range by its network address: `192.0.2.7/24` gives `192.0.2.0/24`. */
export function canonicalRange(text: string): string | undefined {
  const [, host, bits] = /^([^/]+)\/(\d{1,3})$/.exec(text.trim()) ?? [];
  const address = host && canonicalAddress(host);
  const range = `${address}/${Number(bits)}`;
  if (!address || !ipaddr.isValidCIDR(range)) return undefined;
  const network =
    familyOf(address) === 'ipv4'
      ? ipaddr.IPv4.networkAddressFromCIDR(range).toString()
      : ipaddr.IPv6.networkAddressFromCIDR(range).toRFC5952String();
  return `${network}/${Number(bits)}`;
}

const MAX_PARSED_RANGES = 10_000;
const parsedRanges = new Map<string, ReturnType<typeof ipaddr.parseCIDR>>();

/** Takes a canonical address and a canonical range. The same few ranges are asked about before every connection. */
export function isInRange(address: string, range: string): boolean {
  const family = familyOf(address);
  if (family !== familyOf(range)) return false;
  if (parsedRanges.size >= MAX_PARSED_RANGES) parsedRanges.clear();
  const parsed = parsedRanges.get(range) ?? ipaddr.parseCIDR(range);
  parsedRanges.set(range, parsed);
  return (family === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6).parse(address).match(parsed);
}

/** A host as it is written in a URL or before a port. */
export const bracketed = (host: string): string => (host.includes(':') ? `[${host}]` : host);

export const formatEndpoint = ({ address, port }: Endpoint): string => `${bracketed(address)}:${port}`;

export function parseEndpoint(text: string): Endpoint | undefined {
  const [, host, digits] = /^(\[[^\]]+\]|[^:]+):(\d{1,5})$/.exec(text.trim()) ?? [];
  const address = host && canonicalAddress(host);
  const port = Number(digits);
  return address && port >= 1 && port <= 65_535 ? { address, port } : undefined;
}

/** A canonical range. An address alone is a range of one. */
export function rangeOrAddress(text: string): string | undefined {
  const address = canonicalAddress(text);
  return address ? `${address}/${familyOf(address) === 'ipv4' ? 32 : 128}` : canonicalRange(text);
}
