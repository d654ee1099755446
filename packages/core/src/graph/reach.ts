import { groupBy } from '@foreshore/shared/collections';
import { type GraphLink, type GraphNode, type Parent, type Reach, reachOf, type ReachRules } from './rules.ts';

const FIELDS = ['standing', 'rootAssetId', 'isFalsePositive', 'isExposed', 'isExcluded', 'ceiling', 'access'] as const;
export const isSameReach = (one: Reach, other: Reach): boolean => FIELDS.every((field) => one[field] === other[field]);

/** Other people's names can form cycles, round which a mere change of root could travel for ever. It stops at them. */
export function affectsChildren(before: Reach, after: Reach): boolean {
  const isForeign = after.standing !== 'inventory' && after.standing !== 'unconfirmed';
  const isRelabelled = isForeign && before.rootAssetId !== null && after.rootAssetId !== null;
  return !isSameReach(isRelabelled ? { ...before, rootAssetId: after.rootAssetId } : before, after);
}

/**
 * The reach of each node, given the links into them and the reach of the parents outside them. Nodes start unreached
 * and only gain from there, so a cycle cannot hold itself up.
 */
export function computeReach(
  nodes: GraphNode[],
  links: GraphLink[],
  outside: ReadonlyMap<string, Reach>,
  rules: ReachRules,
): Map<string, Reach> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const incoming = groupBy(links, (link) => link.toId);
  const outgoing = groupBy(links, (link) => link.fromId);
  const reaches = new Map<string, Reach>();

  const parentsOf = (node: GraphNode): Parent[] =>
    (incoming.get(node.id) ?? []).flatMap((link) => {
      const reach = (byId.has(link.fromId) ? reaches : outside).get(link.fromId);
      return reach?.rootAssetId ? [{ ...reach, link }] : [];
    });

  for (let round = new Set(nodes); round.size > 0;) {
    const next = new Set<GraphNode>();
    for (const node of round) {
      const [before, after] = [reaches.get(node.id), reachOf(node, parentsOf(node), rules)];
      reaches.set(node.id, after);
      if (before && !affectsChildren(before, after)) continue;
      for (const { toId } of outgoing.get(node.id) ?? []) {
        const child = byId.get(toId);
        if (child) next.add(child);
      }
    }
    round = next;
  }
  return reaches;
}
