import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import type { Asset } from '../api/types.ts';
import { DrawerLink } from '../ui/drawer/index.ts';
import { Row } from '../ui/layout.tsx';
import { Mono, Truncated, Unknown } from '../ui/text.tsx';
import { colour } from '../ui/theme/colours.ts';
import { ASSET_KINDS, nameOf } from './asset-types.ts';
import { LocationBadge } from './location.tsx';

type Named = Pick<Asset, 'value' | 'metadata'> & Partial<Pick<Asset, 'id'>> & { type?: Asset['type'] | null };

/** A reference to a certificate holds only its hash, so its name is looked up. */
function useName({ id = '', type, value, metadata }: Named): string {
  const enabled = type === 'ssl' && id !== '' && !metadata;
  const looked = useQuery(trpc.assets.get.queryOptions({ id, withMeta: true }, { enabled })).data;
  return type ? nameOf({ type, value, metadata: metadata ?? looked?.metadata }) : value;
}

/** An asset's icon and value, with any badges after it. */
export function AssetName({
  asset,
  children,
}: {
  asset: Named & Pick<Asset, 'type'> & Partial<Pick<Asset, 'location'>>;
  children?: ReactNode;
}): ReactNode {
  const { icon: Icon, label } = ASSET_KINDS[asset.type];
  const name = useName(asset);
  return (
    <Row as="span">
      <Icon aria-label={label} color={colour.muted} style={{ width: 14, height: 14 }} />
      <Truncated title={asset.value}>
        <Mono>{name}</Mono>
        {name !== asset.value && <Mono sx={{ ml: 1, color: colour.muted }}>{asset.value.slice(0, 8)}</Mono>}
      </Truncated>
      {asset.location?.isInside && <LocationBadge location={asset.location} />}
      {children}
    </Row>
  );
}

const Name = ({ asset }: { asset: Named }): ReactNode => <Mono>{useName(asset)}</Mono>;

/** Opens the asset in the drawer. */
export function AssetLink({ asset }: { asset: (Named & Pick<Asset, 'id'>) | null }): ReactNode {
  if (!asset) return <Unknown />;
  return (
    <DrawerLink kind="asset" id={asset.id} title={asset.value}>
      <Name asset={asset} />
    </DrawerLink>
  );
}
