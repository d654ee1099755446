import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { IssueTable } from './issue-table.tsx';

export default function AssetIssuesTab({ asset }: { asset: Asset }): ReactNode {
  const owner = asset.isRoot
    ? { rootAssetID: [asset.id] }
    : { assetID: [asset, ...asset.vulnerablePorts].map(({ id }) => id) };
  return <IssueTable isInDrawer asset={asset} label="Issues of the asset" scope={{ ...owner, status: ['open'] }} />;
}
