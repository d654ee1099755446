import { use } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { KeptSearch } from '../param-store.tsx';
import { DrawerDepth, paramsOfDepth } from './use-drawer.ts';

interface Place {
  /** The name of its parameters. */
  name: string;
  tab: string | null;
  /** Also drops the filters and page of the tab before. */
  setTab: (tab: string) => void;
  /** A link to this drawer page alone, at the same tab, filters and page. */
  linkFrom: (path: string) => string;
}

/** Where the user is within a drawer page. */
export function usePlace(): Place {
  const name = paramsOfDepth(use(DrawerDepth));
  const [inUrl] = useSearchParams();
  const search = use(KeptSearch) ?? inUrl;
  const navigate = useNavigate();
  const isOwn = (param: string): boolean => param.startsWith(`${name}-`);
  return {
    name,
    tab: search.get(`${name}-tab`),
    setTab(tab) {
      const others = [...new URLSearchParams(location.search)].filter(([param]) => !isOwn(param));
      const next = new URLSearchParams([...others, [`${name}-tab`, tab]]);
      void navigate({ pathname: location.pathname, search: `${next}` }, { replace: true });
    },
    linkFrom(path) {
      const url = new URL(path, location.origin);
      for (const [param, value] of search)
        if (isOwn(param)) url.searchParams.append(param.replace(name, paramsOfDepth(1)), value);
      return url.pathname + url.search;
    },
  };
}
