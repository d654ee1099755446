import { useQuery } from '@tanstack/react-query';
import { Archive, ArchiveRestore } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import type { AssetPart } from '../../../app/feature.ts';
import { Lazy, useSlot } from '../../../app/slots.tsx';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { DrawerLoader, DrawerPage } from '../../../ui/drawer/index.ts';
import { Loading } from '../../../ui/states.tsx';
import { Mono } from '../../../ui/text.tsx';
import { ASSET_KINDS, assetPath, nameOf } from '../../../widgets/asset-types.ts';
import { useLock } from '../../../widgets/locks.tsx';
import { useFalsePositive } from '../false-positive.ts';
import { AssetSummary } from './asset-summary.tsx';

function linkOf(asset: Asset): string {
  if (asset.isRoot) return `/management/root-assets/${asset.id}`;
  if (asset.isRootCandidate) return `/management/root-asset-candidates/${asset.id}`;
  return asset.isFalsePositive ? `/management/archived-assets/${asset.id}` : assetPath(asset);
}

function Actions({ asset }: { asset: Asset }): ReactNode {
  const can = useCan();
  const set = useFalsePositive('set');
  const unset = useFalsePositive('unset');
  if (
    useLock('scope') ||
    !can('update', 'Asset') ||
    asset.isRoot ||
    asset.isRootCandidate ||
    asset.isDependency ||
    asset.locked
  )
    return null;
  const target = { ids: [asset.id] };
  return (
    <ActionMenu
      label="Actions"
      actions={[
        !asset.isFalsePositive && {
          label: 'Set as false positive',
          icon: Archive,
          onClick: () => set(target, asset.value),
        },
        asset.isMarkedFalsePositive && {
          label: 'Unset as false positive',
          icon: ArchiveRestore,
          onClick: () => unset(target, asset.value),
        },
      ]}
    />
  );
}

function AssetPage({ asset }: { asset: Asset }): ReactNode {
  const applies = ({ isFor }: AssetPart): boolean => isFor?.(asset) ?? true;
  const tabs = useSlot('assetTabs').filter(applies);
  const actions = useSlot('assetActions').filter(applies);
  return (
    <DrawerPage
      kind={ASSET_KINDS[asset.type].label}
      title={<Mono>{nameOf(asset)}</Mono>}
      link={linkOf(asset)}
      summary={<AssetSummary asset={asset} />}
      actions={
        <>
          {actions.map(({ label, load }) => (
            <Lazy key={label} load={load} props={{ asset }} />
          ))}
          <Actions asset={asset} />
        </>
      }
      tabs={tabs.map(({ label, load }) => ({
        label,
        content: <Lazy load={load} props={{ asset }} fallback={<Loading />} />,
      }))}
    />
  );
}

export default function AssetDrawer({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.assets.get.queryOptions({ id, withMeta: true }));
  return (
    <DrawerLoader kind="Asset" query={query}>
      {(asset) => <AssetPage asset={asset} />}
    </DrawerLoader>
  );
}
