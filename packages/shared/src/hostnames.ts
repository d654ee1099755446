/** The most names that are given for one asset. */
export const MAX_HOSTNAMES = 100;

const NAMES_IN_A_LINE = 2;

/** The first names of a list, for a line of text. */
export const someNames = (hostnames: string[]): string =>
  hostnames.slice(0, NAMES_IN_A_LINE).join(', ') + (hostnames.length > NAMES_IN_A_LINE ? ' and others' : '');

interface Labelled {
  type: string;
  value: string;
  location?: { name: string; isInside: boolean } | null;
}

/** An asset as people know it, such as `careers.acme.example (203.0.113.12:80)` or `10.0.0.5:22 at Leeds`. */
export function hostLabel({ type, value, location }: Labelled, hostnames: string[]): string {
  const where = location?.isInside ? ` at ${location.name}` : '';
  if (hostnames.length === 0 || hostnames.includes(value)) return value + where;
  return `${someNames(hostnames)} (${type === 'ssl' ? `certificate ${value.slice(0, 8)}` : value})${where}`;
}
