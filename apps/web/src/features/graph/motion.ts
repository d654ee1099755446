import type { Core } from 'cytoscape';
import type { Point } from './forces.ts';

const MILLISECONDS_PER_TICK = 8;

export function place(view: Core, points: Map<string, Point> | undefined): void {
  view.nodes().positions((node) => points?.get(node.id()) ?? node.position());
}

/** Shows the ticks by the clock, so a slow machine skips some. Returns a function that skips to the last. */
export function play(view: Core, ticks: Map<string, Point>[]): () => void {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return () => {};
  const start = performance.now();
  let request = 0;
  function show(): void {
    const tick = Math.min(ticks.length - 1, Math.floor((performance.now() - start) / MILLISECONDS_PER_TICK));
    const isMoving = tick < ticks.length - 1;
    place(view, ticks[tick]);
    view.container()?.setAttribute('aria-busy', `${isMoving}`);
    if (isMoving) request = requestAnimationFrame(show);
  }
  show();
  return () => {
    cancelAnimationFrame(request);
    if (view.destroyed()) return;
    place(view, ticks.at(-1));
    view.container()?.setAttribute('aria-busy', 'false');
  };
}
