import { uniqueBy } from '@foreshore/shared/collections';
import { useQuery } from '@tanstack/react-query';
import { Layers, type LucideIcon, ShieldAlert } from 'lucide-react';
import { trpc } from '../../api/client.ts';
import { useSlot } from '../../app/slots.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';

export interface Result {
  group: string;
  label: string;
  icon: LucideIcon;
  to: string;
}

const PER_GROUP = 6;

export function useResults(text: string): { results: Result[]; isLoading: boolean } {
  const { hrefOf } = useDrawer();
  const pages = useSlot('nav');
  const options = { enabled: text !== '' };
  const assets = useQuery(
    trpc.assets.list.queryOptions({ valueIncludes: text, orderBy: 'type', size: PER_GROUP }, options),
  );
  const issues = useQuery(
    trpc.issues.list.queryOptions({ nameIncludes: text, orderBy: '-severity', size: 50 }, options),
  );
  const technologies = useQuery(trpc.technologies.list.queryOptions({ nameIncludes: text, size: PER_GROUP }, options));

  const results = [
    ...pages
      .filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()))
      .map(({ label, icon, path }) => ({ group: 'Pages', label, icon, to: path })),
    ...(assets.data?.data ?? []).map(({ id, type, value }) => ({
      group: 'Assets',
      label: value,
      icon: ASSET_KINDS[type].icon,
      to: hrefOf('asset', id),
    })),
    ...(technologies.data?.data ?? []).map(({ id, name, version }) => ({
      group: 'Technologies',
      label: [name, version].join(' ').trim(),
      icon: Layers,
      to: hrefOf('technology', id),
    })),
    ...uniqueBy(issues.data?.data ?? [], ({ name }) => name)
      .slice(0, PER_GROUP)
      .map(({ name }) => ({
        group: 'Issues',
        label: name,
        icon: ShieldAlert,
        to: `/issues/all?${new URLSearchParams({ nameExact: name, lastSeenPreset: 'all' })}`,
      })),
  ];
  return { results, isLoading: assets.isLoading || issues.isLoading || technologies.isLoading };
}
