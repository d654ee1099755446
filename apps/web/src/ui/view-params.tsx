import { useParamStore } from './param-store.tsx';

type Change = string | number | boolean | readonly string[] | null | undefined;

/**
 * The filters, sort and page of a view. A reader gives undefined for a value that is absent. `text`, `number`, `list`
 * and `ports` hand on what they cannot read, for the server to refuse: left out, it would show more than was asked for.
 */
export interface ViewParams {
  text: (name: string) => string | undefined;
  /** NaN for what is no number. */
  number: (name: string) => number | undefined;
  /** Port numbers, separated by commas or spaces. */
  ports: (name: string) => number[] | undefined;
  /** True for `name=1`, and otherwise undefined, which a filter leaves out. */
  flag: (name: string) => true | undefined;
  /** For a choice whose control shows what is in force. Undefined for any other value. */
  oneOf: <Value extends string>(name: string, allowed: readonly Value[]) => Value | undefined;
  list: <Value extends string = string>(name: string, allowed?: readonly Value[]) => Value[] | undefined;
  /** Also goes back to the first page, unless it only opens or closes a modal. A blank value removes its parameter. */
  set: (changes: Record<string, Change>) => void;
  /** The filters in force as a query string, which is empty when there are none. */
  filters: string;
  setFilters: (filters: string) => void;
  /** False in a drawer, and under `OwnParams` or `LocalParams`. */
  isOfPage: boolean;
}

const NOT_FILTERS = new Set(['page', 'size', 'orderBy', 'drawer', 'tenant', 'modal', 'tab']);

export function useViewParams(): ViewParams {
  const { search, latest, write, isOfPage } = useParamStore();
  const text = (name: string): string | undefined =>
    search
      .getAll(name)
      .filter((value) => value.trim())
      .join() || undefined;
  const items = (name: string, separator: RegExp): string[] | undefined =>
    text(name)
      ?.split(separator)
      .map((item) => item.trim())
      .filter(Boolean);

  return {
    isOfPage,
    text,
    number: (name) => (text(name) ? Number(text(name)) : undefined),
    ports: (name) => items(name, /[\s,;]/)?.map(Number),
    flag: (name) => text(name) === '1' || text(name) === 'true' || undefined,
    oneOf: (name, allowed) => allowed.find((value) => value === text(name)),
    list: <Value extends string>(name: string, allowed?: readonly Value[]) =>
      items(name, /,/)?.map(
        (item) => allowed?.find((value) => value.toLowerCase() === item.toLowerCase()) ?? (item as Value),
      ),
    set(changes) {
      const next = latest();
      if (Object.keys(changes).join() !== 'modal') next.delete('page');
      for (const [name, change] of Object.entries(changes)) {
        const value = typeof change === 'boolean' ? change && '1' : change?.toString();
        if (value) next.set(name, value);
        else next.delete(name);
      }
      write(next);
    },
    filters: new URLSearchParams([...search].filter(([name]) => !NOT_FILTERS.has(name))).toString(),
    setFilters(filters) {
      const kept = [...latest()].filter(([name]) => NOT_FILTERS.has(name) && name !== 'page');
      write(new URLSearchParams([...kept, ...new URLSearchParams(filters)]));
    },
  };
}
