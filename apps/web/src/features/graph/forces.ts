import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';
import type { Placed } from './layout.ts';

/** The ticks that run unseen, and those that are then shown. */
const WARMUP_TICKS = 15;
const COOLDOWN_TICKS = 200;

/** Boxes and screens are wider than tall, so the forces act in a space that is this much narrower. */
const STRETCH = 2.4;
const ROW = 38;
const GAP = 16;
const LINK_LENGTH = 48;
const SCREENFUL = 50;
const MAX_SEPARATING_PASSES = 300;

export interface Point {
  x: number;
  y: number;
}

export type Box = Pick<Placed<unknown>, 'id' | 'parentId' | 'column' | 'row'> & { width: number };

type Body = Box & Point & SimulationNodeDatum;

/** Moves each two boxes that overlap apart, the shorter way. Returns whether any did. */
function separate(bodies: Body[]): boolean {
  const sorted = bodies.toSorted((one, other) => one.y - other.y);
  let hasMoved = false;
  for (const [index, one] of sorted.entries()) {
    for (let next = index + 1, other = sorted[next]; other && other.y - one.y < ROW; other = sorted[++next]) {
      const across = ((one.width + other.width) / 2 + GAP) / STRETCH - Math.abs(other.x - one.x);
      const down = ROW - Math.abs(other.y - one.y);
      if (across < 1 || down < 1) continue;
      const axis = across < down ? 'x' : 'y';
      const step = (Math.min(across, down) / 2) * (Math.sign(other[axis] - one[axis]) || 1);
      one[axis] -= step;
      other[axis] += step;
      hasMoved = true;
    }
  }
  return hasMoved;
}

/** A box stays where it was, or starts beside its parent. At first the tree is bent into rings, so no branches cross. */
function bodiesOf(boxes: Box[], before: Map<string, Point>): Body[] {
  const rows = Math.max(...boxes.map(({ row }) => row)) + 1;
  const innerRing = boxes.filter(({ column }) => column === 0).length > 1 ? 1 : 0;
  return boxes.map((box) => {
    const kept = before.get(box.id);
    const from = kept ?? before.get(box.parentId ?? '');
    const reach = kept ? 0 : LINK_LENGTH * (from ? 1 : 1.5 * (box.column + innerRing));
    const angle = (2 * Math.PI * box.row) / rows;
    return {
      ...box,
      x: (from?.x ?? 0) / STRETCH + reach * Math.cos(angle),
      y: (from?.y ?? 0) + reach * Math.sin(angle),
    };
  });
}

/** Where the boxes are at each tick of the cool-down, as links pull and boxes repel. In the last no two overlap. */
export function simulate(boxes: Box[], before = new Map<string, Point>()): Map<string, Point>[] {
  const bodies = bodiesOf(boxes, before);
  const links = boxes.flatMap(({ id, parentId }) => (parentId ? { source: parentId, target: id } : []));
  // A few boxes can afford longer links, which are easier to follow.
  const room = Math.min(1.8, Math.max(1, (SCREENFUL / boxes.length) ** 0.4));
  const simulation = forceSimulation(bodies)
    .stop()
    .force(
      'links',
      forceLink<Body, (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(LINK_LENGTH * room)
        .strength(0.8),
    )
    .force('repulsion', forceManyBody().strength(-130 * room ** 2))
    .force('x', forceX().strength(0.11))
    .force('y', forceY().strength(0.09))
    .tick(WARMUP_TICKS);

  return Array.from({ length: COOLDOWN_TICKS }, (_, tick) => {
    simulation.tick();
    let passes = tick === COOLDOWN_TICKS - 1 ? MAX_SEPARATING_PASSES : 3;
    while (passes > 0 && separate(bodies)) passes--;
    return new Map(bodies.map(({ id, x, y }) => [id, { x: x * STRETCH, y }]));
  });
}
