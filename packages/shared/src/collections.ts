export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Keeps the last item for each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return [...new Map(Array.from(items, (item) => [keyOf(item), item])).values()];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** The fields that a change gives, for spreading over what is stored. */
export const givenIn = <Change extends object>(change: Change): Partial<Change> =>
  Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)) as Partial<Change>;

/** What lies at a dotted path, such as `filter.query`. */
export const valueAt = (input: unknown, path: string): unknown =>
  path.split('.').reduce((value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined), input);
