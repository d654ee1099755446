import type { Standing } from '@foreshore/db';
import {
  type Access,
  ACCESS_LEVELS,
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
  /** What scan modes and exclusions allow, its own and those of all that it was found through. */
  chosenLimit: Access;
  access: Access;
}

export interface GraphNode {
  id: string;
  type: AssetType;
  value: string;
  insideOf: string;
  isRoot: boolean;
  scanMode: ScanMode;
  markedFalsePositive: boolean;
  accessLimit: Access;
  isConfirmed: boolean;
  isBeyondLimit?: boolean;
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
  hidesCandidates?: boolean;
  /** Its plan or its contract has ended, or it is archived. */
  isStopped?: boolean;
  verifiedRootIds: ReadonlySet<string>;
  /** By name: root domains, and other names with a scan mode of their own. */
  namesAbove: ReadonlyMap<string, Pick<GraphNode, 'id' | 'insideOf' | 'isRoot' | 'scanMode'>[]>;
  isExcluded: (asset: AssetKey) => boolean;
}

export interface Parent {
  reach: Reach;
  link: GraphLink;
}

const MODE_ACCESS: Record<ScanMode, Access> = { disabled: 'none', passive: 'passive', active: 'full', inherit: 'full' };

/** Whether it is the customer's, and not someone else's name or range. */
export const isOwn = (standing: Standing): boolean => standing === 'inventory' || standing === 'unconfirmed';

const lesser = (one: Access, other: Access): Access => (allows(one, other) ? other : one);
const greater = (one: Access, other: Access): Access => (allows(one, other) ? one : other);

function rootCeiling(rootId: string, rules: ReachRules): Access {
  if (!rules.verifiedRootIds.has(rootId)) return 'none';
  return rules.isTenantApproved ? 'full' : 'web';
}

/** A root domain that is excluded by its name alone stays passive, since the names under it are found from there. */
function limitOfRoot(node: GraphNode, rules: ReachRules): Access {
  if (!rules.isExcluded(node)) return node.accessLimit;
  return node.type === 'domain' && !rules.isExcluded({ type: 'domain', value: `*.${node.value}` }) ? 'passive' : 'none';
}

/** An address with no place in the plan still serves the sites of the names that have one, as a shared address does. */
function limitOfPlan({ type, isRoot, isBeyondLimit }: GraphNode, { isStopped }: ReachRules): Access {
  if (isStopped) return 'none';
  if (!isBeyondLimit) return 'full';
  return type === 'domain' || isRoot ? 'none' : 'web';
}

function reachOfRoot(node: GraphNode, rules: ReachRules): Reach {
  const ceiling = lesser(rootCeiling(node.id, rules), limitOfRoot(node, rules));
  const chosenLimit = MODE_ACCESS[node.scanMode === 'inherit' ? rules.tenantMode : node.scanMode];
  return {
    standing: 'inventory',
    rootAssetId: node.id,
    isFalsePositive: false,
    isExposed: true,
    isExcluded: rules.isExcluded(node),
    ceiling,
    chosenLimit,
    access: lesser(lesser(ceiling, chosenLimit), limitOfPlan(node, rules)),
  };
}

/** A certificate hangs on a name, yet goes with the address that served it. */
const leadsThroughExcluded = ({ reach, link: { servedAt } }: Parent, rules: ReachRules): boolean =>
  reach.isExcluded || (servedAt !== null && rules.isExcluded({ type: familyOf(servedAt), value: servedAt }));

/** A root lists the names under it whatever their modes are, and excluding a name leaves the names under it alone. */
function limitThrough(parent: Parent, rules: ReachRules): Access {
  const { reach, link } = parent;
  if (link.relation === 'hasSubdomain') return link.fromId === reach.rootAssetId ? 'full' : reach.chosenLimit;
  return leadsThroughExcluded(parent, rules) ? lesser(reach.chosenLimit, 'passive') : reach.chosenLimit;
}

/** Without this, a name in the PTR record or the certificate of a spared host would lead the scanner straight back there. */
function chosenLimitOf({ scanMode }: GraphNode, parents: Parent[], rules: ReachRules, above: Access = 'full'): Access {
  if (scanMode !== 'inherit') return MODE_ACCESS[scanMode];
  let most: Access = 'none';
  for (const parent of parents) if (!parent.reach.isFalsePositive) most = greater(most, limitThrough(parent, rules));
  return lesser(most, above);
}

/** A name belongs to the nearest verified root above it, however it was found, and takes the nearest mode above it. */
function asOwnName(node: GraphNode, parents: Parent[], rules: ReachRules): Reach | undefined {
  const above = lineageOf(node.value)
    .map((name) => rules.namesAbove.get(name)?.find(({ insideOf }) => insideOf === node.insideOf))
    .filter((name) => name !== undefined);
  const root = above.find(({ id }) => rules.verifiedRootIds.has(id)) ?? above.find(({ isRoot }) => isRoot);
  if (!root) return undefined;
  const decider = above.slice(0, above.indexOf(root) + 1).find(({ scanMode }) => scanMode !== 'inherit');
  const ceiling = rootCeiling(root.id, rules);
  const chosenLimit = chosenLimitOf(node, parents, rules, MODE_ACCESS[decider?.scanMode ?? rules.tenantMode]);
  return {
    standing: node.isConfirmed ? 'inventory' : 'unconfirmed',
    rootAssetId: root.id,
    isFalsePositive: false,
    isExposed: node.misses < NAME_GONE_AFTER,
    isExcluded: false,
    ceiling,
    chosenLimit,
    access: lesser(ceiling, chosenLimit),
  };
}

const isIssuer = ({ link }: Parent): boolean => link.relation === 'wasIssued';

/** A cloud account gave it up, and no other account or range holds it. A name that still points there proves nothing. */
const isReleased = (parents: Parent[]): boolean =>
  parents.some(({ link }) => link.relation === 'contains') &&
  parents.every(({ link }) => link.isGone || (link.relation !== 'contains' && link.relation !== 'spans'));

/** Only its account decides about a name that a cloud issued, or about an address that it released. */
function deciding(parents: Parent[]): Parent[] {
  if (parents.some(isIssuer)) return parents.filter(isIssuer);
  return isReleased(parents) ? parents.filter(({ link }) => link.relation === 'contains') : parents;
}

function standingOutsideRoots(node: GraphNode, parents: Parent[], { hidesCandidates }: ReachRules): Standing {
  const isOnlyInRange = parents.length > 0 && parents.every(({ link }) => link.relation === 'spans');
  if (isOnlyInRange && !node.isConfirmed) return 'unconfirmed';
  if (parents.some(isIssuer)) return node.isConfirmed ? 'inventory' : 'unconfirmed';
  if (node.type !== 'domain' && node.type !== 'cidr') return 'inventory';
  if (node.standing === 'declined') return 'declined';
  if (!parents.some(({ link }) => link.relation === 'suggests')) return 'dependency';
  // What is unconfirmed is shown nowhere, so a trial's candidates wait there.
  return hidesCandidates ? 'unconfirmed' : 'candidate';
}

const usefulness = ({ reach, link }: Parent): number =>
  Number(!reach.isFalsePositive) * 8 + Number(link.isCurrent) * 4 + ACCESS_LEVELS.indexOf(reach.access);

/** Among several roots, the one through which the asset can be scanned furthest; then the lowest id, to be stable. */
function moreUseful(best: Parent | undefined, other: Parent): Parent {
  if (!best) return other;
  const lead = usefulness(other) - usefulness(best);
  return lead > 0 || (lead === 0 && String(other.reach.rootAssetId) < String(best.reach.rootAssetId)) ? other : best;
}

function handedOn(parents: Parent[], field: 'ceiling' | 'access'): Access {
  let most: Access = 'none';
  for (const { reach, link } of parents) {
    if (link.isCurrent && !reach.isFalsePositive && !reach.isExcluded)
      most = greater(most, lesser(reach[field], RELATIONS[link.relation].passes));
  }
  return most;
}

function asInherited(node: GraphNode, parents: Parent[], rules: ReachRules): Reach {
  const standing = standingOutsideRoots(node, parents, rules);
  const ceiling = isOwn(standing) ? lesser(handedOn(parents, 'ceiling'), node.accessLimit) : 'none';
  return {
    standing,
    rootAssetId: parents.reduce<Parent | undefined>(moreUseful, undefined)?.reach.rootAssetId ?? null,
    isFalsePositive: false,
    isExposed: parents.some(({ reach, link }) => reach.isExposed && !link.isGone),
    isExcluded: isOwn(standing) && parents.length > 0 && parents.every((parent) => leadsThroughExcluded(parent, rules)),
    ceiling,
    chosenLimit: chosenLimitOf(node, parents, rules),
    access: lesser(ceiling, node.scanMode === 'inherit' ? handedOn(parents, 'access') : MODE_ACCESS[node.scanMode]),
  };
}

/** `parents` are those that a root leads to. This runs for every asset of a tenant, so it copies no objects. */
export function reachOf(node: GraphNode, parents: Parent[], rules: ReachRules): Reach {
  if (node.isRoot) return reachOfRoot(node, rules);
  const found =
    (node.type === 'domain' && asOwnName(node, parents, rules)) || asInherited(node, deciding(parents), rules);
  const isReached = parents.length > 0;
  found.isExcluded ||= rules.isExcluded(node);
  found.isFalsePositive =
    isReached && (node.markedFalsePositive || parents.every(({ reach }) => reach.isFalsePositive));
  if (!isReached) found.rootAssetId = null;
  if (!isReached || found.isExcluded) found.ceiling = 'none';
  if (!isReached || found.isExcluded || found.isFalsePositive) found.access = 'none';
  found.access = lesser(found.access, limitOfPlan(node, rules));
  return found;
}
