import { groupBy } from '@foreshore/shared/collections';
import { type Rating, RATING_FLOOR } from '@foreshore/shared/severity';

export interface Vertex {
  id: string;
  type: string;
  value: string;
  isRoot: boolean;
  directVulnerabilitiesCount: number;
  highestRating: Rating | null;
}

export interface Branch<Node extends Vertex> {
  node: Node;
  parent?: Branch<Node>;
  /** Those with the worst issues below them first, since the rest may be folded away. */
  children: Branch<Node>[];
  /** The assets and the open issues of the branch, its own included. */
  size: number;
  issues: number;
  /** The lowest score of the highest rating among those issues. */
  severity: number;
}

const collator = new Intl.Collator('en', { numeric: true });

const byUrgency = (one: Branch<Vertex>, other: Branch<Vertex>): number =>
  other.severity - one.severity ||
  other.issues - one.issues ||
  collator.compare(one.node.type, other.node.type) ||
  collator.compare(one.node.value, other.node.value);

export interface Forest<Node extends Vertex> {
  tops: Branch<Node>[];
  all: Branch<Node>[];
}

/** Hangs every node once, by its shortest way from `startId` or from a root. Cycles and strays are hung too. */
export function forestOf<Node extends Vertex>(
  { nodes, edges }: { nodes: Node[]; edges: { from: string; to: string }[] },
  startId?: string,
): Forest<Node> {
  const waiting = new Map(nodes.map((node) => [node.id, node]));
  const outgoing = groupBy(edges, ({ from }) => from);
  const targets = new Set(edges.map(({ to }) => to));
  const all: Branch<Node>[] = [];

  function hang(id: string, parent?: Branch<Node>): void {
    const node = waiting.get(id);
    if (!node) return;
    waiting.delete(id);
    const severity = RATING_FLOOR[node.highestRating ?? 'info'];
    const branch = { node, parent, children: [], size: 1, severity, issues: node.directVulnerabilitiesCount };
    parent?.children.push(branch);
    all.push(branch);
  }

  let visited = 0;
  function growFrom(starts: Node[]): void {
    for (const { id } of starts) hang(id);
    for (let branch = all[visited]; branch; branch = all[++visited]) {
      for (const { to } of outgoing.get(branch.node.id) ?? []) hang(to, branch);
    }
  }
  growFrom(nodes.filter(({ id, isRoot }) => (startId ? id === startId : isRoot)));
  growFrom(nodes.filter(({ id }) => !targets.has(id)));
  for (const node of nodes) growFrom([node]);

  for (const branch of all.toReversed()) {
    branch.children = branch.children.toSorted(byUrgency);
    if (!branch.parent) continue;
    branch.parent.size += branch.size;
    branch.parent.issues += branch.issues;
    branch.parent.severity = Math.max(branch.parent.severity, branch.severity);
  }
  return { tops: all.filter(({ parent }) => !parent).toSorted(byUrgency), all };
}
