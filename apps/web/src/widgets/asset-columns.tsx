import type { ReactNode } from 'react';
import type { Asset } from '../api/types.ts';
import type { Column } from '../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../ui/text.tsx';

/** A cell of the parts that are known. */
export function joined(parts: (string | null | undefined)[], separator = ' '): ReactNode {
  const whole = parts.filter(Boolean).join(separator);
  return whole ? <span title={whole}>{whole}</span> : <Unknown />;
}

export const ROOT_ASSET: Column<Asset> = {
  header: 'Root asset',
  width: 184,
  cell: ({ rootAsset }) => (rootAsset ? <Mono title={rootAsset.value}>{rootAsset.value}</Mono> : <Unknown />),
};

export const DISCOVERED: Column<Asset> = {
  header: 'Discovered',
  sort: '-createdAt',
  width: 124,
  cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
};

export const LAST_SEEN: Column<Asset> = {
  header: 'Last seen',
  sort: '-lastSeenAt',
  width: 124,
  isOptional: true,
  cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} />,
};

export const LAST_SCANNED: Column<Asset> = {
  header: 'Last scanned',
  sort: '-lastScannedAt',
  width: 124,
  isOptional: true,
  cell: ({ lastScannedAt }) => <RelativeTime value={lastScannedAt} />,
};
