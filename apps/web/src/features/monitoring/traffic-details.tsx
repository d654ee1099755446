import { DIRECTIONS, threatName } from '@foreshore/shared/traffic';
import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useDrawer } from '../../ui/drawer/index.ts';
import { formatCount, formatDateTime } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ExternalLink } from '../../ui/text.tsx';
import { End, formatBytes, type Traffic } from './traffic-columns.tsx';

function factsOf(record: Traffic): Record<string, ReactNode> {
  const { threatType, malwareData: data } = record;
  return {
    Source: <End address={record.srcIp} port={record.srcPort} />,
    Destination: <End address={record.dstIp} port={record.dstPort} />,
    Direction: DIRECTIONS[record.direction],
    Protocol: record.protocol.toUpperCase(),
    Hits: formatCount(record.totalHits),
    Volume: record.totalBytes > 0 && formatBytes(record.totalBytes),
    'First seen': formatDateTime(record.firstSeen * 1000),
    'Last seen': formatDateTime(record.lastSeen * 1000),
    Threat: threatType && threatName(threatType),
    Malware: data?.malwarePrintable,
    'Also known as': data?.malwareAlias?.replaceAll(',', ', '),
    Confidence: typeof data?.confidenceLevel === 'number' && `${data.confidenceLevel}%`,
    Tags: data?.tags.join(', '),
    'Listed by': data?.sources.join(', '),
    Reference: data?.reference && <ExternalLink href={data.reference} />,
  };
}

export function TrafficDetails({ record, onClose }: { record: Traffic; onClose: () => void }): ReactNode {
  const drawer = useDrawer();
  const { assetId } = record;
  const buttons = (
    <>
      {assetId && assetId !== drawer.stack.at(-1)?.id && (
        <Button
          onClick={() => {
            onClose();
            drawer.open('asset', assetId);
          }}
        >
          Open {record.direction === 'inbound' ? record.dstIp : record.srcIp}
        </Button>
      )}
      <Button variant="contained" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Modal title={record.threatType ? 'Malicious traffic' : 'Traffic'} onClose={onClose} actions={buttons}>
      <KeyValues items={factsOf(record)} />
    </Modal>
  );
}
