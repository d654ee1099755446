import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { Introduction } from './introduction.tsx';
import { MonitoringPage } from './monitoring-page.tsx';
import { TrafficTable } from './traffic-table.tsx';

export default function TrafficPage(): ReactNode {
  return (
    <MonitoringPage description="Who your addresses talk to, from your own flow exports and logs.">
      {(monitoring) =>
        monitoring.isTrafficMonitoringEnabled ? (
          <>
            {!monitoring.hasIndicators && (
              <Alert severity="warning">
                No indicator feed has been loaded, so no traffic can be marked as malicious.
              </Alert>
            )}
            <TrafficTable monitoring={monitoring} />
          </>
        ) : (
          <Introduction />
        )
      }
    </MonitoringPage>
  );
}
