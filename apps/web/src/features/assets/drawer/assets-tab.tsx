import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { AssetTable } from '../asset-table.tsx';

export default function AssetsTab({ asset }: { asset: Asset }): ReactNode {
  return <AssetTable rootId={asset.id} />;
}
