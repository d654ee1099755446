import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { Decide } from './decide.tsx';

export default function DecideOne({ asset }: { asset: Asset }): ReactNode {
  return <Decide target={{ ids: [asset.id] }} what={asset.value} isDeclined={!asset.isRootCandidate} />;
}
