import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from './forces.ts';
import { forestOf } from './forest.ts';
import { layOut } from './layout.ts';

const node = (index, issues = 0) => ({
  id: `${index}`,
  type: 'domain',
  value: `n${index}`,
  isRoot: index === 0,
  directVulnerabilitiesCount: issues,
});
const graphOf = (size, pairs) => ({
  nodes: Array.from({ length: size }, (_, index) => node(index)),
  edges: pairs.map(([from, to]) => ({ from: `${from}`, to: `${to}` })),
});
const untouched = { clicks: [], revealed: [] };
const idsIn = (placed) => placed.map(({ id }) => id);

test('every asset is shown once or counted in a group, and no two boxes overlap in the tree or under the forces', () => {
  const graphs = fc
    .integer({ min: 1, max: 300 })
    .chain((size) =>
      fc
        .array(fc.tuple(fc.nat(size - 1), fc.nat(size - 1)), { maxLength: 500, size: 'max' })
        .map((pairs) => graphOf(size, pairs)),
    );
  fc.assert(
    fc.property(graphs, (graph) => {
      const placed = layOut(forestOf(graph), untouched);

      expect(new Set(idsIn(placed)).size).toBe(placed.length);
      expect(placed.reduce((sum, { folded = 1 }) => sum + folded, 0)).toBe(graph.nodes.length);
      const overlaps = placed.filter((one) =>
        placed.some((other) => one !== other && one.column === other.column && Math.abs(one.row - other.row) < 1),
      );
      expect(overlaps).toEqual([]);

      const ticks = simulate(placed.map((box) => ({ ...box, width: 200 })));
      const points = [...ticks.at(-1).values()];
      const touches = (one, other) =>
        one !== other && !(Math.abs(one.x - other.x) > 200 || Math.abs(one.y - other.y) > 26);
      expect(ticks).toHaveLength(200);
      expect(points.filter((one) => points.some((other) => touches(one, other)))).toEqual([]);
    }),
    { numRuns: 50 },
  );
});

test('10,000 assets fold to a screenful that leads with the issues, and open on a click or a search', () => {
  const graph = graphOf(
    10_000,
    Array.from({ length: 9999 }, (_, index) => [index < 5000 ? 0 : index - 4999, index + 1]),
  );
  graph.nodes[9000] = { ...node(9000, 1), highestRating: 'critical' };
  graph.nodes[9001] = { ...node(9001, 30), highestRating: 'low' };
  const forest = forestOf(graph);

  const first = layOut(forest, untouched);
  const clicked = layOut(forest, { ...untouched, clicks: ['more-0'] });
  const searched = layOut(forest, { ...untouched, revealed: forest.all.filter((branch) => branch.node.id === '8000') });

  expect(first.length).toBeLessThan(50);
  expect(first.find(({ id }) => id === '9000').row).toBe(0);
  expect(clicked.length - first.length).toBe(50);
  expect(idsIn(searched).filter((id) => !idsIn(first).includes(id))).toEqual(['8000', '3000']);
});
