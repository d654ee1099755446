import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { TurnOn } from './introduction.tsx';
import { useMonitoring } from './monitoring-page.tsx';
import { TrafficTable } from './traffic-table.tsx';

export default function TrafficTab({ asset }: { asset: Asset }): ReactNode {
  return (
    <Loaded query={useMonitoring()}>
      {(monitoring) =>
        monitoring.isTrafficMonitoringEnabled ? (
          <TrafficTable asset={asset} monitoring={monitoring} />
        ) : (
          <EmptyState icon={Activity} title="Traffic monitoring is off" action={<TurnOn />}>
            It shows who this asset talks to, from your own flow exports and logs.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
