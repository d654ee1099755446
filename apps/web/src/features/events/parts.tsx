import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Mono, Muted, Unknown } from '../../ui/text.tsx';
import { AssetLink } from '../../widgets/asset-name.tsx';

export type Entry = Output<'auditLog', 'get'>;

export const actorOf = ({ user }: Entry): ReactNode =>
  user ? (user.email ?? 'A deleted account') : <Muted>System</Muted>;

/** The log outlives an asset, which then has a name but no page. */
export function assetOf({ asset }: Entry): ReactNode {
  if (!asset) return <Unknown />;
  return asset.type ? <AssetLink asset={asset} /> : <Mono>{asset.value}</Mono>;
}
