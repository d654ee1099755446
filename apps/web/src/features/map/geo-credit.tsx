import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { ExternalLink, Muted } from '../../ui/text.tsx';

/** The licence of the location data asks for this beside it. */
export function GeoCredit({ asset }: { asset: Asset | undefined }): ReactNode {
  const credit = asset?.metadata?.geoip?.credit;
  return (
    credit && (
      <Muted sx={{ fontSize: 12 }}>
        <ExternalLink href={credit.url}>{credit.name}</ExternalLink>
      </Muted>
    )
  );
}
