import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Section } from '../../ui/layout.tsx';
import { OwnParams } from '../../ui/param-store.tsx';
import { useMonitoring } from './monitoring-page.tsx';
import { TrafficTable } from './traffic-table.tsx';

export default function TrafficSection({ asset }: { asset: Asset }): ReactNode {
  const { data: monitoring } = useMonitoring();
  if (!monitoring?.isTrafficMonitoringEnabled) return null;
  return (
    <Section title="Network traffic">
      <OwnParams name="traffic">
        <TrafficTable asset={asset} monitoring={monitoring} />
      </OwnParams>
    </Section>
  );
}
