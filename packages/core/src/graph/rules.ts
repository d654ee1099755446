import type { Standing } from '@foreshore/db';
import {
  type Access,
  allows,
  type AssetKey,
  type AssetType,
  type Relation,
  RELATIONS,
  type ScanMode,
} from '@foreshore/shared/graph';
import { familyOf } from '@foreshore/shared/values/addresses';
import { lineageOf } from '@foreshore/shared/values/names';

/** A name is gone when this many answers in a row say that it does not exist. */
const NAME_GONE_AFTER = 2;

/** What the links make of an asset. */
export interface Reach {
  standing: Standing;
  rootAssetId: string | null;
  isFalsePositive: boolean;
  isExposed: boolean;
  isExcluded: boolean;
  ceiling: Access;
  access: Access;
}

export interface GraphNode {
  id: string;
  type: AssetType;
  value: string;
  isRoot: boolean;
  scanMode: ScanMode;
  markedFalsePositive: boolean;
  accessLimit: Access;
  isConfirmed: boolean;
  misses: number;
  standing: Standing;
}

export interface GraphLink {
  fromId: string;
  toId: string;
  relation: Relation;
  /** It was in the latest answer. Access follows only such links, since an old address may be a stranger's by now. */
  isCurrent: boolean;
  isGone: boolean;
  /** For a certificate: the address that presented it. */
  servedAt: string | null;
}

export interface ReachRules {
  tenantMode: ScanMode;
  isTenantApproved: boolean;
  verifiedRootIds: ReadonlySet<string>;
  /** Root domains, and other names with a scan mode of their own. */
  namesAbove: ReadonlyMap<string, Pick<GraphNode, 'id' | 'isRoot' | 'scanMode'>>;
  isExcluded: (asset: AssetKey) => boolean;
}

export type Parent = Reach & { link: GraphLink };

const MODE_ACCESS: Record<ScanMode, Access> = { disabled: 'none', passive: 'passive', active: 'full', inherit: 'full' };

const EXCLUDED = { isExcluded: true, ceiling: 'none', access: 'none' } as const;

const lesser = (one: Access, other: Access): Access => (allows(one, other) ? other : one);
const greatest = (levels: Access[]): Access =>
  levels.reduce((best, level) => (allows(best, level) ? best : level), 'none');

function rootCeiling(rootId: string, rules: ReachRules): Access {
  if (!rules.verifiedRootIds.has(rootId)) return 'none';
  return rules.isTenantApproved ? 'full' : 'web';
}

/** A root domain that is excluded by its name alone stays passive, since the names under it are found from there. */
function limitOfRoot(node: GraphNode, rules: ReachRules): Access {
  if (!rules.isExcluded(node)) return node.accessLimit;
  return node.type === 'domain' && !rules.isExcluded({ type: 'domain', value: `*.${node.value}` }) ? 'passive' : 'none';
}

function reachOfRoot(node: GraphNode, rules: ReachRules): Reach {
  const ceiling = lesser(rootCeiling(node.id, rules), limitOfRoot(node, rules));
  const access = lesser(ceiling, MODE_ACCESS[node.scanMode === 'inherit' ? rules.tenantMode : node.scanMode]);
  return {
    standing: 'inventory',
    rootAssetId: node.id,
    isFalsePositive: false,
    isExposed: true,
    isExcluded: rules.isExcluded(node),
    ceiling,
    access,
  };
}

/** A name belongs to the nearest verified root above it, however it was found, and takes the nearest mode above it. */
function asOwnName(node: GraphNode, rules: ReachRules): Omit<Reach, 'isFalsePositive'> | undefined {
  const above = lineageOf(node.value).flatMap((name) => rules.namesAbove.get(name) ?? []);
  const root = above.find(({ id }) => rules.verifiedRootIds.has(id)) ?? above.find(({ isRoot }) => isRoot);
  if (!root) return undefined;
  const modes = [node, ...above.slice(0, above.indexOf(root) + 1)].map(({ scanMode }) => scanMode);
  const ceiling = rootCeiling(root.id, rules);
  return {
    standing: node.isConfirmed ? 'inventory' : 'unconfirmed',
    rootAssetId: root.id,
    isExposed: node.misses < NAME_GONE_AFTER,
    isExcluded: false,
    ceiling,
    access: lesser(ceiling, MODE_ACCESS[modes.find((mode) => mode !== 'inherit') ?? rules.tenantMode]),
  };
}

function standingOutsideRoots(node: GraphNode, parents: Parent[]): Standing {
  const isOnlyInRange = parents.length > 0 && parents.every(({ link }) => link.relation === 'spans');
  if (isOnlyInRange && !node.isConfirmed) return 'unconfirmed';
  if (node.type !== 'domain' && node.type !== 'cidr') return 'inventory';
  if (node.standing === 'declined') return 'declined';
  return parents.some(({ link }) => link.relation === 'suggests') ? 'candidate' : 'dependency';
}

/** Among several roots, the one through which the asset can be scanned furthest; then the lowest id, to be stable. */
function byUsefulness(one: Parent, other: Parent): number {
  const weight = (parent: Parent, rival: Parent): number =>
    Number(!parent.isFalsePositive) * 4 +
    Number(parent.link.isCurrent) * 2 +
    Number(allows(parent.access, rival.access));
  return weight(other, one) - weight(one, other) || String(one.rootAssetId).localeCompare(String(other.rootAssetId));
}

/** A certificate hangs on a name, yet goes with the address that served it. */
const leadsThroughExcluded = ({ isExcluded, link: { servedAt } }: Parent, rules: ReachRules): boolean =>
  isExcluded || (servedAt !== null && rules.isExcluded({ type: familyOf(servedAt), value: servedAt }));

function asInherited(node: GraphNode, parents: Parent[], rules: ReachRules): Omit<Reach, 'isFalsePositive'> {
  const standing = standingOutsideRoots(node, parents);
  const givers =
    standing === 'inventory' || standing === 'unconfirmed'
      ? parents.filter((parent) => parent.link.isCurrent && !parent.isFalsePositive && !parent.isExcluded)
      : [];
  const passed = (field: 'ceiling' | 'access'): Access =>
    lesser(
      greatest(givers.map((parent) => lesser(parent[field], RELATIONS[parent.link.relation].passes))),
      node.accessLimit,
    );
  const ceiling = passed('ceiling');
  return {
    standing,
    rootAssetId: parents.toSorted(byUsefulness)[0]?.rootAssetId ?? null,
    isExposed: parents.some((parent) => parent.isExposed && !parent.link.isGone),
    isExcluded:
      standing === 'inventory' && parents.length > 0 && parents.every((parent) => leadsThroughExcluded(parent, rules)),
    ceiling,
    access: node.scanMode === 'inherit' ? passed('access') : lesser(ceiling, MODE_ACCESS[node.scanMode]),
  };
}

/** `parents` are those that a root leads to. */
export function reachOf(node: GraphNode, parents: Parent[], rules: ReachRules): Reach {
  if (node.isRoot) return reachOfRoot(node, rules);
  const found = (node.type === 'domain' && asOwnName(node, rules)) || asInherited(node, parents, rules);
  const reach = found.isExcluded || rules.isExcluded(node) ? { ...found, ...EXCLUDED } : found;
  if (parents.length === 0)
    return { ...reach, rootAssetId: null, isFalsePositive: false, ceiling: 'none', access: 'none' };
  const isFalsePositive = node.markedFalsePositive || parents.every((parent) => parent.isFalsePositive);
  return { ...reach, isFalsePositive, access: isFalsePositive ? 'none' : reach.access };
}
