import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Asset } from '../../../api/types.ts';
import { Lazy, useSlot } from '../../../app/slots.tsx';
import { Badge } from '../../../ui/chips.tsx';
import { DrawerLoader, DrawerPage } from '../../../ui/drawer/index.ts';
import { Row } from '../../../ui/layout.tsx';
import { Loading } from '../../../ui/states.tsx';
import { Mono, Muted } from '../../../ui/text.tsx';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { VerificationBadge } from '../../../widgets/asset-status.tsx';
import { ASSET_KINDS, assetPath } from '../../../widgets/asset-types.ts';
import { hasScanMode, ScanModeControl } from '../../../widgets/scan-mode.tsx';

function linkOf(asset: Asset): string {
  if (asset.isRoot) return `/management/root-assets/${asset.id}`;
  if (asset.isRootCandidate) return `/management/root-asset-candidates/${asset.id}`;
  return asset.isFalsePositive ? `/management/archived-assets/${asset.id}` : assetPath(asset);
}

function Summary({ asset }: { asset: Asset }): ReactNode {
  return (
    <Row sx={{ flexWrap: 'wrap', gap: '8px 20px' }}>
      <Row>
        {asset.isRoot && <Badge tone="accent">Root</Badge>}
        <VerificationBadge asset={asset} />
        {asset.isRootCandidate && <Badge tone="warning">Candidate</Badge>}
        {asset.isFalsePositive && <Badge tone="warning">False positive</Badge>}
        <Badge hint="Active assets were seen in the last 7 days">{asset.isActive ? 'Active' : 'Inactive'}</Badge>
      </Row>
      {!asset.isRoot && asset.rootAsset && (
        <Row>
          <Muted>Root asset</Muted>
          <AssetLink asset={asset.rootAsset} />
        </Row>
      )}
      {hasScanMode(asset) && (
        <Row>
          <Muted>Scan mode</Muted>
          <ScanModeControl asset={asset} />
        </Row>
      )}
    </Row>
  );
}

export default function AssetDrawer({ id }: { id: string }): ReactNode {
  const tabs = useSlot('assetTabs');
  const actions = useSlot('assetActions');
  return (
    <DrawerLoader kind="Asset" query={useQuery(trpc.assets.get.queryOptions({ id, withMeta: true }))}>
      {(asset) => (
        <DrawerPage
          kind={ASSET_KINDS[asset.type].label}
          title={<Mono>{asset.value}</Mono>}
          link={linkOf(asset)}
          summary={<Summary asset={asset} />}
          actions={actions
            .filter(({ isFor }) => isFor?.(asset) ?? true)
            .map(({ label, load }) => (
              <Lazy key={label} load={load} props={{ asset }} />
            ))}
          tabs={tabs
            .filter(({ isFor }) => isFor?.(asset) ?? true)
            .map(({ label, load }) => ({
              label,
              content: <Lazy load={load} props={{ asset }} fallback={<Loading />} />,
            }))}
        />
      )}
    </DrawerLoader>
  );
}
