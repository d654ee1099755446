import { type ComponentType, createElement, lazy, type ReactNode, Suspense } from 'react';
import { useCan, useSession } from '../api/session.ts';
import type { Loader, Slots } from './feature.ts';
import { FEATURES } from './features.ts';

/** What the features add to a slot, as far as this user may see it, in order. */
export function useSlot<Slot extends keyof Slots>(slot: Slot): Slots[Slot][] {
  const session = useSession();
  const can = useCan();
  return FEATURES.flatMap((feature: { [Name in keyof Slots]?: Slots[Name][] }): Slots[Slot][] => feature[slot] ?? [])
    .filter((part) => (!part.can || can(...part.can)) && (part.isShown?.(session) ?? true))
    .toSorted((one, other) => one.order - other.order);
}

const components = new WeakMap<object, unknown>();

/** Renders what a loader gives, once it has arrived. */
export function Lazy<Props extends object>({
  load,
  props,
  fallback = <span hidden aria-busy />,
}: {
  load: Loader<Props>;
  props: Props;
  fallback?: ReactNode;
}): ReactNode {
  if (!components.has(load)) components.set(load, lazy(load));
  return <Suspense fallback={fallback}>{createElement(components.get(load) as ComponentType<Props>, props)}</Suspense>;
}

/** All the parts of a slot that takes no props. */
export function SlotParts({
  slot,
}: {
  slot: 'accountSections' | 'integrationCards' | 'banners' | 'headerItems';
}): ReactNode {
  return useSlot(slot).map(({ label, load }) => <Lazy key={label} load={load} props={{}} />);
}
