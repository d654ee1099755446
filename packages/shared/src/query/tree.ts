/** Conditions joined by AND, OR and NOT. Typed queries and the lists' filters both become one of these. */
export type Tree<Leaf> =
  | { is: 'all' | 'any'; parts: Tree<Leaf>[] }
  | { is: 'not'; part: Tree<Leaf> }
  | { is: 'leaf'; leaf: Leaf };

type Optional<Leaf> = Tree<Leaf> | undefined | false | '';

function joined<Leaf>(is: 'all' | 'any', given: Optional<Leaf>[]): Tree<Leaf> {
  const parts = given.filter((part) => typeof part === 'object');
  return parts.length === 1 && parts[0] ? parts[0] : { is, parts };
}

/** Joins the parts that are present. With none, it holds for everything. */
export const allOf = <Leaf>(...parts: Optional<Leaf>[]): Tree<Leaf> => joined('all', parts);

/** With no parts, it holds for nothing. */
export const anyOf = <Leaf>(...parts: Optional<Leaf>[]): Tree<Leaf> => joined('any', parts);

export const not = <Leaf>(part: Tree<Leaf>): Tree<Leaf> => (part.is === 'not' ? part.part : { is: 'not', part });

export function leavesOf<Leaf>(tree: Tree<Leaf>): Leaf[] {
  if (tree.is === 'leaf') return [tree.leaf];
  return tree.is === 'not' ? leavesOf(tree.part) : tree.parts.flatMap(leavesOf);
}

export function replaceLeaves<From, To>(tree: Tree<From>, replace: (leaf: From) => Tree<To>): Tree<To> {
  if (tree.is === 'leaf') return replace(tree.leaf);
  if (tree.is === 'not') return not(replaceLeaves(tree.part, replace));
  return { is: tree.is, parts: tree.parts.map((part) => replaceLeaves(part, replace)) };
}

/** Whether the tree can hold only where one of the leaves that `isWanted` picks does. */
export function requires<Leaf>(tree: Tree<Leaf>, isWanted: (leaf: Leaf) => boolean): boolean {
  if (tree.is === 'leaf') return isWanted(tree.leaf);
  if (tree.is === 'not') return false;
  const doesRequire = (part: Tree<Leaf>): boolean => requires(part, isWanted);
  return tree.is === 'all' ? tree.parts.some(doesRequire) : tree.parts.every(doesRequire);
}
