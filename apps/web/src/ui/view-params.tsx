import { createContext, type ReactNode, use, useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router';

type Change = string | number | boolean | readonly string[] | null | undefined;

/** The filters, sort and page of a view. A reader gives undefined for a value that is absent or makes no sense. */
export interface ViewParams {
  text: (name: string) => string | undefined;
  number: (name: string) => number | undefined;
  /** True for `name=1`, and otherwise undefined, which a filter leaves out. */
  flag: (name: string) => true | undefined;
  oneOf: <Value extends string>(name: string, allowed: readonly Value[]) => Value | undefined;
  list: <Value extends string = string>(name: string, allowed?: readonly Value[]) => Value[] | undefined;
  /** Also goes back to the first page. A blank value removes its parameter. */
  set: (changes: Record<string, Change>) => void;
  /** The filters in force as a query string, which is empty when there are none. */
  filters: string;
  setFilters: (filters: string) => void;
  /** False under `LocalParams`. */
  isInUrl: boolean;
}

const NOT_FILTERS = new Set(['page', 'size', 'orderBy', 'drawer', 'tenant', 'modal']);
const MAX_TEXT_LENGTH = 255;

const LocalContext = createContext<[URLSearchParams, (next: URLSearchParams) => void] | null>(null);

/** Keeps the parameters of what it wraps out of the URL: for a drawer tab, or a second table on a page. */
export function LocalParams({ children }: { children: ReactNode }): ReactNode {
  return <LocalContext value={useState(() => new URLSearchParams())}>{children}</LocalContext>;
}

export function useViewParams(): ViewParams {
  const [inUrl] = useSearchParams();
  const navigate = useNavigate();
  const local = use(LocalContext);
  const writeUrl = (next: URLSearchParams): void =>
    void navigate({ pathname: location.pathname, search: `${next}` }, { replace: true });
  const [search, write] = local ?? [inUrl, writeUrl];
  // The address changes before the screen does, so a change builds on the address, or it could undo the one before.
  const latest = (): URLSearchParams => new URLSearchParams(local ? search : location.search);
  const text = (name: string): string | undefined => search.get(name)?.slice(0, MAX_TEXT_LENGTH) || undefined;

  return {
    isInUrl: !local,
    text,
    number: (name) => (Number(text(name)) >= 0 ? Number(text(name)) : undefined),
    flag: (name) => text(name) === '1' || text(name) === 'true' || undefined,
    oneOf: (name, allowed) => allowed.find((value) => value === text(name)),
    list<Value extends string>(name: string, allowed?: readonly Value[]) {
      const given = search
        .getAll(name)
        .flatMap((joined) => joined.split(','))
        .filter(Boolean);
      const values = allowed?.filter((value) => given.includes(value)) ?? (given as Value[]);
      return values.length > 0 ? values : undefined;
    },
    set(changes) {
      const next = latest();
      next.delete('page');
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
