import { PACE_LIMITS } from '@foreshore/shared/pace';
import { Box } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { capitalised, formatCount } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { SCANNER_TOASTS } from '../../widgets/scan-mode.tsx';

const MODES = [
  ['active', 'Active: ports and every check'],
  ['passive', 'Passive: DNS and public data only'],
  ['disabled', 'Disabled: nothing is scanned'],
] as const;

const AS_THE_INSTANCE = "The operator's pace";

function describePace(pace: 'gentle' | 'normal' | null): string {
  if (!pace) return AS_THE_INSTANCE;
  const { connections, requests } = PACE_LIMITS[pace];
  return `${capitalised(pace)}: at most ${formatCount(connections)} connections and ${requests} requests a second`;
}

export default function ScannerSettings(): ReactNode {
  const query = useQuery(trpc.roots.globalScanConfig.queryOptions());
  const { mutate } = useMutation(trpc.roots.updateGlobalScanConfig.mutationOptions({ meta: SCANNER_TOASTS }));
  return (
    <Card
      title="Global scanner settings"
      description="The mode is for root assets that are set to Inherit. The pace is for each address."
    >
      <Loaded query={query}>
        {(config) => (
          <Box sx={{ '& dl': { alignItems: 'center' } }}>
            <KeyValues
              items={{
                'Scan mode': (
                  <ActionMenu
                    label={capitalised(config.scanMode)}
                    actions={MODES.map(([scanMode, label]) => ({
                      label,
                      isChecked: scanMode === config.scanMode,
                      onClick: () => mutate({ scanMode }),
                    }))}
                  />
                ),
                Pace: (
                  <ActionMenu
                    label={config.pace ? capitalised(config.pace) : AS_THE_INSTANCE}
                    actions={([null, 'normal', 'gentle'] as const).map((pace) => ({
                      label: describePace(pace),
                      isChecked: pace === config.pace,
                      onClick: () => mutate({ pace }),
                    }))}
                  />
                ),
              }}
            />
          </Box>
        )}
      </Loaded>
    </Card>
  );
}
