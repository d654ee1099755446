import { uniqueBy } from '@foreshore/shared/collections';
import { plural } from '@foreshore/shared/text';
import { useQuery } from '@tanstack/react-query';
import { Building2, Layers, type LucideIcon, ScanSearch, ShieldAlert } from 'lucide-react';
import { trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { ASSET_KINDS, nameOf } from '../../widgets/asset-types.ts';
import { usePages } from './use-pages.ts';

export interface Result {
  group: string;
  label: string;
  note?: string;
  icon: LucideIcon;
  to: string;
}

const PER_GROUP = 6;

export function useResults(typed: string): { results: Result[]; isLoading: boolean } {
  const { hrefOf } = useDrawer();
  const { tenants } = useSession();
  const pages = usePages(typed);
  const text = useDebounced(typed);
  const options = { enabled: text !== '' };
  // By value, an exact match comes first among those that start with it.
  const starting = useQuery(
    trpc.assets.list.queryOptions(
      { valueStartsWith: text, excludeAssetType: ['ssl'], orderBy: 'value', size: 3 },
      options,
    ),
  );
  const assets = useQuery(
    trpc.assets.list.queryOptions(
      { valueIncludes: text, excludeAssetType: ['ssl'], orderBy: 'type', size: PER_GROUP },
      options,
    ),
  );
  const certificates = useQuery(
    trpc.assets.list.queryOptions({ valueIncludes: text, assetType: ['ssl'], size: 2, withMeta: true }, options),
  );
  const issues = useQuery(
    trpc.issues.unique.queryOptions({ nameIncludes: text, orderBy: '-severity', size: PER_GROUP }, options),
  );
  const technologies = useQuery(trpc.technologies.list.queryOptions({ nameIncludes: text, size: PER_GROUP }, options));
  // What was found for an earlier text must not be there for Enter to take.
  if (text !== typed || [starting, assets, certificates, issues, technologies].some((query) => query.isLoading))
    return { results: pages, isLoading: true };

  const isForPortfolio = tenants.length > 1 && /^cve-\d{4}-\d{4,}$/i.test(text);
  const byValue = uniqueBy([...(starting.data?.data ?? []), ...(assets.data?.data ?? [])], ({ id }) => id);
  const results = [
    ...pages,
    ...[...byValue.slice(0, PER_GROUP), ...(certificates.data?.data ?? [])].map((asset) => ({
      group: 'Assets',
      label: nameOf(asset),
      note: ASSET_KINDS[asset.type].label,
      icon: ASSET_KINDS[asset.type].icon,
      to: hrefOf('asset', asset.id),
    })),
    ...(technologies.data?.data ?? []).map(({ id, name, version, assetsCount }) => ({
      group: 'Technologies',
      label: [name, version].join(' ').trim(),
      note: plural(assetsCount, 'asset'),
      icon: Layers,
      to: hrefOf('technology', id),
    })),
    ...(issues.data?.data ?? []).map(({ name, alertId, assetsCount }) => ({
      group: 'Issues',
      label: name,
      note: plural(assetsCount, 'asset'),
      icon: ShieldAlert,
      to: `/issues/all?${new URLSearchParams({ alertId })}`,
    })),
    ...(isForPortfolio ? [text.toUpperCase()] : []).map((cve) => ({
      group: 'Portfolio',
      label: `Which customers does ${cve} affect?`,
      icon: Building2,
      to: `/portfolio/search?q=${cve}`,
    })),
    ...(text.includes(':') ? [text] : []).map((query) => ({
      group: 'Explore',
      label: `Run the query ${query}`,
      icon: ScanSearch,
      to: `/search?${new URLSearchParams({ query })}`,
    })),
  ];
  return { results, isLoading: false };
}
