import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { TechnologyTable } from './technology-table.tsx';

export default function AssetTechnologiesTab({ asset }: { asset: Asset }): ReactNode {
  return <TechnologyTable asset={asset} scope={asset.isRoot ? { rootAssetID: [asset.id] } : { assetID: [asset.id] }} />;
}
