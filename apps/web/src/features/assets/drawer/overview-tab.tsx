import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { Lazy, useSlot } from '../../../app/slots.tsx';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Section } from '../../../ui/layout.tsx';
import { CodeBlock, RelativeTime } from '../../../ui/text.tsx';
import { AssetHealth } from '../../../widgets/asset-status.tsx';
import { DiscoveryPath } from './discovery-path.tsx';

export default function OverviewTab({ asset }: { asset: Asset }): ReactNode {
  const sections = useSlot('assetSections').filter(({ isFor }) => isFor?.(asset) ?? true);
  const port = asset.metadata?.port;
  return (
    <>
      <Section title="Details">
        <KeyValues
          items={{
            'Open issues': <AssetHealth asset={asset} />,
            Service: port?.service && `${port.service}${port.isTls ? ' over TLS' : ''}`,
            Product: [port?.product, port?.version].filter(Boolean).join(' '),
            Server: port?.extraInfo.server,
            'Device type': port?.deviceType,
            OS: port?.os,
            'Extra info': port?.extraInfo.data && <CodeBlock>{port.extraInfo.data}</CodeBlock>,
            Discovered: <RelativeTime value={asset.createdAt} />,
            'Last seen': <RelativeTime value={asset.lastSeenAt} />,
            'Last scanned': asset.lastScannedAt && <RelativeTime value={asset.lastScannedAt} />,
          }}
        />
      </Section>
      {!asset.isRoot && <DiscoveryPath asset={asset} />}
      {sections.map(({ label, load }) => (
        <Lazy key={label} load={load} props={{ asset }} />
      ))}
    </>
  );
}
