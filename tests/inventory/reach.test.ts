import { exclusionMatcher } from '@foreshore/shared/exclusions';
import { ACCESS_LEVELS, RELATIONS } from '@foreshore/shared/graph';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeReach } from '../../packages/ledger/src/graph/reach.ts';
import { ASSETS, isUnder, links, NAMES, reachable, scanMode, someOf, VALUES } from './graphs.ts';

/** Each rule, with the assets that it names. */
const EXCLUSIONS = [
  { kind: 'name', value: 'b.example', names: ['b.example'] },
  { kind: 'name', value: 'x.a.example', names: ['x.a.example'] },
  { kind: 'subtree', value: 'x.a.example', names: ['x.a.example', 'y.x.a.example'] },
  { kind: 'address', value: '192.0.2.9', names: ['192.0.2.9', '192.0.2.9:443'] },
  { kind: 'range', value: '192.0.2.0/31', names: ['192.0.2.1', '192.0.2.1:443'] },
  {
    kind: 'range',
    value: '192.0.2.0/29',
    names: ['192.0.2.0/30', '192.0.2.1', '192.0.2.2', '192.0.2.1:443', '192.0.2.2:443'],
  },
];

const ROOTS = ['a.example', 'x.a.example', 'b.example', '192.0.2.0/30', '192.0.2.9'];

const worlds = fc.record({
  edges: links,
  stale: someOf(
    Array.from({ length: 70 }, (_, index) => index),
    15,
  ),
  roots: fc.subarray(ROOTS, { minLength: 1 }),
  unverified: someOf(ROOTS, 2),
  marked: someOf(VALUES, 3),
  exclusions: someOf(EXCLUSIONS, 2),
  modes: fc.record(Object.fromEntries(VALUES.map((value) => [value, scanMode]))),
  tenantMode: fc.constantFrom('active', 'active', 'passive', 'disabled'),
  isTenantApproved: fc.boolean(),
  order: fc.shuffledSubarray(ASSETS, { minLength: ASSETS.length }),
});

const SERVER = '192.0.2.9';

const edgesOf = ({ edges, stale }) =>
  edges.map((edge, index) => ({
    ...edge,
    isCurrent: !stale.includes(index),
    servedAt: edge.to === 'cert-1' ? SERVER : null,
  }));

function compute(world) {
  const nodes = world.order.map((asset) => ({
    ...asset,
    id: asset.value,
    isRoot: world.roots.includes(asset.value),
    scanMode: world.modes[asset.value],
    markedFalsePositive: world.marked.includes(asset.value),
    accessLimit: 'full',
    isConfirmed: true,
    misses: 0,
    standing: 'inventory',
  }));
  const deciding = nodes.filter((node) => node.type === 'domain' && (node.isRoot || node.scanMode !== 'inherit'));
  return computeReach(
    nodes,
    edgesOf(world).map((edge) => ({ ...edge, fromId: edge.from, toId: edge.to, isGone: !edge.isCurrent })),
    new Map(),
    {
      ...world,
      verifiedRootIds: new Set(world.roots.filter((root) => !world.unverified.includes(root))),
      namesAbove: new Map(deciding.map((node) => [node.value, [node]])),
      isExcluded: exclusionMatcher(world.exclusions),
    },
  );
}

/** The rules as the manual states them, by paths and plain recursion, with access as a number from 0 to 3. */
function reference(world) {
  const { roots, modes } = world;
  const edges = edgesOf(world);
  const reached = reachable(roots, edges);
  const sound = reachable(roots, edges, (value) => !world.marked.includes(value));
  const isNamed = (value) => world.exclusions.some(({ names }) => names.includes(value));
  const isVerified = (root) => !world.unverified.includes(root);
  const typeOf = (value) => ASSETS.find((asset) => asset.value === value).type;
  const isInherited = (value) => !roots.includes(value) && !['domain', 'cidr'].includes(typeOf(value));
  const into = (value) => edges.filter(({ from, to }) => to === value && reached.has(from));
  const level = (mode) => ({ disabled: 0, passive: 1, active: 3 })[mode === 'inherit' ? world.tenantMode : mode];
  const granted = (root) => (isVerified(root) ? 2 + Number(world.isTenantApproved) : 0);

  const isExcluded = (value) =>
    isNamed(value) ||
    (isInherited(value) &&
      into(value).length > 0 &&
      into(value).every(({ from, servedAt }) => isExcluded(from) || isNamed(servedAt)));

  const namesAbove = (value) =>
    NAMES.filter((name) => isUnder(value, name)).toSorted((one, other) => other.length - one.length);
  const ownerOf = (value) =>
    namesAbove(value).find((name) => roots.includes(name) && isVerified(name)) ??
    namesAbove(value).find((name) => roots.includes(name));

  function modeOf(value) {
    const above = namesAbove(value).slice(0, namesAbove(value).indexOf(ownerOf(value)) + 1);
    return above.length > 0 ? level(modes[above.find((name) => modes[name] !== 'inherit')] ?? 'inherit') : 3;
  }

  /** Whether some path from a root, or from an asset with a mode of its own, allows this much at every step. */
  function isChosen(value, wanted) {
    const decides = (asset) => roots.includes(asset) || modes[asset] !== 'inherit';
    const isListing = ({ from, relation }) => relation === 'hasSubdomain' && roots.includes(from);
    const open = edges.filter(
      ({ from, relation, to, servedAt }) =>
        sound.has(from) &&
        !decides(to) &&
        modeOf(to) >= wanted &&
        (wanted === 1 || relation === 'hasSubdomain' || !(isExcluded(from) || isNamed(servedAt))),
    );
    const starts = [...sound].filter((asset) => decides(asset) && level(modes[asset]) >= wanted);
    return reachable([...starts, ...open.filter(isListing).map(({ to }) => to)], open).has(value);
  }

  function limits(value) {
    if (roots.includes(value)) {
      const isSubtree = world.exclusions.some(({ kind, names }) => kind !== 'name' && names.includes(value));
      const ceiling = Math.min(granted(value), isNamed(value) ? Number(!isSubtree) : 3);
      return { ceiling, access: Math.min(ceiling, level(modes[value])) };
    }
    if (!sound.has(value) || isExcluded(value)) return { ceiling: 0, access: 0 };
    if (!isInherited(value)) {
      const ceiling = ownerOf(value) ? granted(ownerOf(value)) : 0;
      return { ceiling, access: Math.min(ceiling, [3, 1].find((wanted) => isChosen(value, wanted)) ?? 0) };
    }
    const givers = into(value).filter(({ from, isCurrent }) => isCurrent && !isExcluded(from));
    const best = (field) =>
      Math.max(
        0,
        ...givers.map(({ from, relation }) =>
          Math.min(limits(from)[field], ACCESS_LEVELS.indexOf(RELATIONS[relation].passes)),
        ),
      );
    const ceiling = best('ceiling');
    return { ceiling, access: modes[value] === 'inherit' ? best('access') : Math.min(ceiling, level(modes[value])) };
  }

  return (value) => ({
    isReached: reached.has(value),
    isFalsePositive: reached.has(value) && !sound.has(value),
    isExcluded: isExcluded(value),
    access: ACCESS_LEVELS[limits(value).access],
  });
}

test('reach agrees with a plain reference, in any order, on graphs with several parents and cycles', () => {
  const seen = { cycles: 0, followers: 0, scanned: 0 };
  fc.assert(
    fc.property(worlds, (world) => {
      const reaches = compute(world);
      const expected = reference(world);
      const found = VALUES.map((value) => {
        const { rootAssetId, isFalsePositive, isExcluded, access } = reaches.get(value);
        expect(rootAssetId === null || world.roots.includes(rootAssetId)).toBe(true);
        return { value, isReached: rootAssetId !== null, isFalsePositive, isExcluded, access };
      });
      expect(found).toEqual(VALUES.map((value) => ({ value, ...expected(value) })));

      seen.cycles += Number(world.edges.some(({ from, to }) => reachable([to], world.edges).has(from)));
      seen.followers += Number(
        found.some(({ value, isFalsePositive }) => isFalsePositive && !world.marked.includes(value)),
      );
      seen.scanned += Number(found.some(({ value, access }) => value.endsWith(':443') && access === 'full'));
    }),
    { numRuns: 1000 },
  );
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(20);
});
