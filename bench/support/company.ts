/** The range that RFC 2544 sets aside for benchmarks. */
export const NETWORK = '198.18.0.0/15';
export const RESOLVER = '198.19.255.53';

const NAMES_PER_ADDRESS = 10;

/** A company whose sites all serve a plain page on ports 80 and 443. Its name server gives the zone to anyone. */
export interface Company {
  root: string;
  names: number;
  /** Its addresses begin at 198.18.`block`.1, and take a block for every 2,500 names. */
  block: number;
}

export function sitesOf({ root, names, block }: Company): { name: string; address: string }[] {
  return Array.from({ length: names }, (_, index) => {
    const host = Math.floor(index / NAMES_PER_ADDRESS);
    return {
      name: `shop-${((index + 1) * 7919 + 1_000_000).toString(36)}.${root}`,
      address: `198.18.${block + Math.floor(host / 250)}.${1 + (host % 250)}`,
    };
  });
}

export const addressesOf = (company: Company): string[] => [...new Set(sitesOf(company).map(({ address }) => address))];
