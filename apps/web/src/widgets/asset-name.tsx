import type { ReactNode } from 'react';
import type { Asset, AssetRef } from '../api/types.ts';
import { DrawerLink } from '../ui/drawer/index.ts';
import { Row } from '../ui/layout.tsx';
import { Mono, Truncated, Unknown } from '../ui/text.tsx';
import { colour } from '../ui/theme/colours.ts';
import { ASSET_KINDS, nameOf } from './asset-types.ts';
import { LocationBadge } from './location.tsx';

/** An asset's icon and value, with any badges after it. */
export function AssetName({
  asset,
  children,
}: {
  asset: Pick<Asset, 'type' | 'value' | 'metadata'> & Partial<Pick<Asset, 'location'>>;
  children?: ReactNode;
}): ReactNode {
  const { icon: Icon, label } = ASSET_KINDS[asset.type];
  return (
    <Row as="span">
      <Icon aria-label={label} color={colour.muted} style={{ width: 14, height: 14 }} />
      <Truncated title={asset.value}>
        <Mono>{nameOf(asset)}</Mono>
        {nameOf(asset) !== asset.value && <Mono sx={{ ml: 1, color: colour.muted }}>{asset.value.slice(0, 8)}</Mono>}
      </Truncated>
      {asset.location?.isInside && <LocationBadge location={asset.location} />}
      {children}
    </Row>
  );
}

/** Opens the asset in the drawer. */
export function AssetLink({ asset }: { asset: Omit<AssetRef, 'type'> | null }): ReactNode {
  if (!asset) return <Unknown />;
  return (
    <DrawerLink kind="asset" id={asset.id} title={asset.value}>
      <Mono>{asset.value}</Mono>
    </DrawerLink>
  );
}
