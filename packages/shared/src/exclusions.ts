import type { AssetKey } from './graph.ts';
import { parseEndpoint } from './values/addresses.ts';
import { lineageOf } from './values/names.ts';
import { rangeMatcher } from './values/ranges.ts';

export const EXCLUSION_KINDS = ['name', 'subtree', 'address', 'range'] as const;
export type ExclusionKind = (typeof EXCLUSION_KINDS)[number];

export interface ExclusionRule {
  kind: ExclusionKind;
  value: string;
}

/** Tests whether any of the rules names an asset. A port goes by its address, and a range must lie wholly within one. */
export function exclusionMatcher(rules: readonly ExclusionRule[]): (asset: AssetKey) => boolean {
  const valuesOf = (...kinds: ExclusionKind[]): string[] =>
    rules.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);
  const names = new Set(valuesOf('name'));
  const subtrees = new Set(valuesOf('subtree'));
  const isInRanges = rangeMatcher(valuesOf('address', 'range'));

  return ({ type, value }) => {
    if (rules.length === 0) return false;
    if (type === 'domain') return names.has(value) || lineageOf(value).some((name) => subtrees.has(name));
    if (type === 'ipv4' || type === 'ipv6' || type === 'cidr') return isInRanges(value);
    const endpoint = type === 'port' ? parseEndpoint(value) : undefined;
    return endpoint !== undefined && isInRanges(endpoint.address);
  };
}
