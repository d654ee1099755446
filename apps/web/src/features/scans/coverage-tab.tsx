import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Coverage } from './coverage.tsx';

export default function CoverageTab({ asset: { id, isRoot } }: { asset: Asset }): ReactNode {
  return <Coverage scope={isRoot ? { rootAssetID: [id] } : { assetID: [id] }} />;
}
