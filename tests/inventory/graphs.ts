import { RELATIONS, SCAN_MODES } from '@foreshore/shared/graph';
import fc from 'fast-check';

export const NAMES = ['a.example', 'x.a.example', 'y.x.a.example', 'z.a.example', 'b.example', 'x.b.example'];
const STRANGERS = ['one.test', 'two.test', 'three.test'];
const ADDRESSES = ['192.0.2.1', '192.0.2.2', '192.0.2.9'];

export const ASSETS = [
  ...[...NAMES, ...STRANGERS].map((value) => ({ type: 'domain', value })),
  ...ADDRESSES.map((value) => ({ type: 'ipv4', value })),
  ...ADDRESSES.map((address) => ({ type: 'port', value: `${address}:443` })),
  { type: 'ssl', value: 'cert-1' },
  { type: 'ssl', value: 'cert-2' },
  { type: 'cidr', value: '192.0.2.0/30' },
];

const POSSIBLE_LINKS = Object.entries(RELATIONS)
  .map(([relation, rule]) =>
    ASSETS.filter(({ type }) => rule.from.includes(type)).flatMap((from) =>
      ASSETS.filter((to) => to !== from && rule.to.includes(to.type)).map((to) => ({
        from: from.value,
        relation,
        to: to.value,
      })),
    ),
  )
  .filter(({ length }) => length > 0);

/** So few assets with so many links have several parents and cycles in most runs. */
export const links = fc.array(fc.oneof(...POSSIBLE_LINKS.map((choices) => fc.constantFrom(...choices))), {
  minLength: 15,
  maxLength: 70,
  size: 'max',
});

export const someOf = (values, maxLength) => fc.subarray(values, { maxLength });
export const VALUES = ASSETS.map(({ value }) => value);
export const scanMode = fc.constantFrom('inherit', 'inherit', 'inherit', ...SCAN_MODES);

export const isUnder = (name, root) => `.${name}`.endsWith(`.${root}`);

/** Everything that some path from the starts leads to, through assets that pass the test. */
export function reachable(starts, edges, passes = () => true) {
  const found = new Set(starts);
  for (const value of found) for (const { from, to } of edges) if (from === value && passes(to)) found.add(to);
  return found;
}
