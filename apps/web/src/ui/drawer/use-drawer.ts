import { createContext } from 'react';
import { useLocation, useMatches, useNavigate } from 'react-router';

export interface DrawerEntry {
  /** A key of some feature's `drawerPages`. */
  kind: string;
  id: string;
}

export interface DrawerControl {
  stack: DrawerEntry[];
  /** Adds a page to the stack. For the page on top, it scrolls that to its start. */
  open: (kind: string, id: string) => void;
  /** Where `open` goes, for a link. */
  hrefOf: (kind: string, id: string) => string;
  /** Swaps the page on top, as when a new report has been given its id. */
  replace: (kind: string, id: string) => void;
  back: () => void;
  close: () => void;
}

export const DRAWER_SCROLLER = 'drawer-scroller';
const MAX_DEPTH = 12;

/** How deep in the stack a drawer page lies, from 1. Its tab, filters and page are in the URL as `d1-tab` and so on. */
export const DrawerDepth = createContext(1);
export const paramsOfDepth = (depth: number): string => `d${depth}`;
const depthOfParam = (name: string): number => Number(/^d(\d+)-/.exec(name)?.[1] ?? 0);

function entryOf(text: string): DrawerEntry[] {
  const [, kind, id] = /^([\w-]+):(.+)$/.exec(text) ?? [];
  return kind && id ? [{ kind, id }] : [];
}

/**
 * The stack lives in the URL. On a route that names a drawer page, the first entry is the path's `:id`. All others are
 * `drawer=kind:id` parameters.
 */
export function useDrawer(): DrawerControl {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const match = useMatches().at(-1);
  const routeKind = (match?.handle as { drawer?: string } | undefined)?.drawer;
  const routeId = routeKind && match?.params.id;
  const listPath = pathname.replace(routeId ? /\/[^/]+\/?$/ : /(?<=.)\/$/, '');
  const stack = [
    ...(routeKind && routeId ? [{ kind: routeKind, id: routeId }] : []),
    ...new URLSearchParams(search).getAll('drawer').flatMap(entryOf),
  ].slice(-MAX_DEPTH);

  function hrefFor(entries: DrawerEntry[]): string {
    const inPath = entries[0]?.kind === routeKind ? entries[0] : undefined;
    const stays = (depth: number): boolean =>
      depth === 0 || (depth <= entries.length && entries[depth - 1] === stack[depth - 1]);
    const query = new URLSearchParams([...new URLSearchParams(search)].filter(([name]) => stays(depthOfParam(name))));
    query.delete('drawer');
    for (const { kind, id } of entries.slice(inPath ? 1 : 0)) query.append('drawer', `${kind}:${id}`);
    const path = inPath ? `${listPath}/${encodeURIComponent(inPath.id)}` : listPath;
    return query.size > 0 ? `${path}?${query}` : path;
  }

  const isOnTop = (kind: string, id: string): boolean => stack.at(-1)?.kind === kind && stack.at(-1)?.id === id;
  const hrefOf = (kind: string, id: string): string => hrefFor(isOnTop(kind, id) ? stack : [...stack, { kind, id }]);

  return {
    stack,
    hrefOf,
    open(kind, id) {
      if (isOnTop(kind, id)) [...document.getElementsByClassName(DRAWER_SCROLLER)].at(-1)?.scrollTo({ top: 0 });
      else void navigate(hrefOf(kind, id));
    },
    replace: (kind, id) => void navigate(hrefFor([...stack.slice(0, -1), { kind, id }]), { replace: true }),
    back: () => void navigate(hrefFor(stack.slice(0, -1))),
    close: () => void navigate(hrefFor([])),
  };
}
