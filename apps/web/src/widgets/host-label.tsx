import { hostLabel } from '@foreshore/shared/hostnames';
import type { ReactNode } from 'react';
import type { AssetRef } from '../api/types.ts';
import { Mono } from '../ui/text.tsx';

/** An asset by the names that people know it by, with all of them in its tooltip. */
export function HostLabel({ asset, hostnames }: { asset: AssetRef; hostnames: string[] }): ReactNode {
  return <Mono title={[...new Set([asset.value, ...hostnames])].join('\n')}>{hostLabel(asset, hostnames)}</Mono>;
}
