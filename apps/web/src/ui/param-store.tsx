import { createContext, type ReactNode, use, useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router';

/** Where one view keeps its filters, sort and page. */
export interface ParamStore {
  search: URLSearchParams;
  /** The address changes before the screen does, so a change builds on this, or it could undo the one before. */
  latest: () => URLSearchParams;
  write: (next: URLSearchParams) => void;
  isOfPage: boolean;
}

const PrefixContext = createContext('');
const LocalContext = createContext<ParamStore | null>(null);

/** The address as it was while a drawer was open, for as long as that slides out. */
export const KeptSearch = createContext<URLSearchParams | null>(null);

/** Keeps the parameters of what it wraps in the URL under a prefix, as `name-page`: for a drawer, or a second table. */
export function OwnParams({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return <PrefixContext value={`${use(PrefixContext)}${name}-`}>{children}</PrefixContext>;
}

/** Keeps them out of the URL: for filters that are the fields of a form, or a preview that a reload ends. */
export function LocalParams({ children }: { children: ReactNode }): ReactNode {
  const [search, write] = useState(() => new URLSearchParams());
  const store = { search, write, latest: () => new URLSearchParams(search), isOfPage: false };
  return <LocalContext value={store}>{children}</LocalContext>;
}

export function useParamStore(): ParamStore {
  const [inUrl] = useSearchParams();
  const navigate = useNavigate();
  const [prefix, local, kept] = [use(PrefixContext), use(LocalContext), use(KeptSearch)];
  if (local) return local;

  const isOwn = (name: string): boolean => name.startsWith(prefix) && !name.includes('-', prefix.length);
  const ownIn = (all: URLSearchParams): URLSearchParams =>
    new URLSearchParams([...all].flatMap(([name, value]) => (isOwn(name) ? [[name.slice(prefix.length), value]] : [])));
  return {
    isOfPage: prefix === '',
    search: ownIn(kept ?? inUrl),
    latest: () => ownIn(new URLSearchParams(location.search)),
    write(next) {
      if (kept) return;
      const others = [...new URLSearchParams(location.search)].filter(([name]) => !isOwn(name));
      const search = new URLSearchParams([...[...next].map(([name, value]) => [prefix + name, value]), ...others]);
      void navigate({ pathname: location.pathname, search: `${search}` }, { replace: true });
    },
  };
}
