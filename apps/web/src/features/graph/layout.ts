import type { Branch, Forest, Vertex } from './forest.ts';

/** A graph up to this size is shown whole, and so is a branch up to the smaller one. */
const WHOLE_GRAPH = 100;
const WHOLE_BRANCH = 6;
const FIRST_ROWS = 18;
const CHILDREN_PER_CLICK = 25;

/** How many rows a parent may lie below its first child, so that the start of a long branch shows with it. */
const MAX_DROP = 3;

/** Stands for the parent of the roots. */
const TOP = 'top';

export interface Placed<Node> {
  id: string;
  parentId?: string;
  column: number;
  row: number;
  /** Absent for a group, which stands for the `folded` assets that are not shown. */
  node?: Node;
  folded?: number;
}

export interface Unfolding {
  /** The id of each group that was clicked, once for every click. */
  clicks: string[];
  /** Assets that must show, such as the results of a search. */
  revealed: Branch<Vertex>[];
}

function lineages(branches: Branch<Vertex>[]): Set<string> {
  const ids = new Set<string>();
  for (const start of branches) {
    for (let branch: Branch<Vertex> | undefined = start; branch; branch = branch.parent) ids.add(branch.node.id);
  }
  return ids;
}

/** A tree from left to right, one leaf to a row. What would not be readable is folded into groups. */
export function layOut<Node extends Vertex>(
  { tops, all }: Forest<Node>,
  { clicks, revealed }: Unfolding,
): Placed<Node>[] {
  const needed = lineages(revealed);
  const placed: Placed<Node>[] = [];
  let nextRow = 0;

  function usualCount(parent: Branch<Node> | undefined): number {
    if (all.length <= WHOLE_GRAPH || (parent && parent.size <= WHOLE_BRANCH)) return Infinity;
    if (!parent) return FIRST_ROWS;
    const share = Math.floor(FIRST_ROWS / (parent.parent?.children.length ?? tops.length));
    return parent.parent?.parent ? 0 : Math.max(parent.parent ? 1 : 2, share);
  }

  /** Returns the parent's row, halfway between the first child and the last if those are near. */
  function placeChildren(parent: Branch<Node> | undefined, column: number): number {
    const parentId = parent?.node.id;
    const groupId = `more-${parentId ?? TOP}`;
    const count = usualCount(parent) + CHILDREN_PER_CLICK * clicks.filter((id) => id === groupId).length;
    const rows: number[] = [];
    let folded = 0;

    for (const [index, child] of (parent?.children ?? tops).entries()) {
      if (index < count || needed.has(child.node.id)) {
        const row = placeChildren(child, column + 1);
        placed.push({ id: child.node.id, parentId, column, row, node: child.node });
        rows.push(row);
      } else folded += child.size;
    }
    if (folded > 0) {
      placed.push({ id: groupId, parentId, column, row: nextRow, folded });
      rows.push(nextRow++);
    }
    return rows.length === 0
      ? nextRow++
      : Math.min((Math.min(...rows) + Math.max(...rows)) / 2, Math.min(...rows) + MAX_DROP);
  }

  placeChildren(undefined, 0);
  return placed;
}
