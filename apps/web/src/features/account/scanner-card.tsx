import { PACES } from '@foreshore/shared/pace';
import { MenuItem, Select } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { capitalised } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { SettingRow } from '../../ui/setting-row.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useLock } from '../../widgets/locks.tsx';
import { SCANNER_TOASTS } from '../../widgets/scan-mode.tsx';

const MODES = {
  active: 'Ports and every check, on each root asset that inherits its mode.',
  passive: 'DNS and public data only. No packet goes to an asset that inherits its mode.',
  disabled: 'Root assets that inherit their mode are not scanned.',
};

const optionsOf = (values: readonly string[]): ReactNode[] =>
  values.map((value) => (
    <MenuItem key={value} value={value}>
      {capitalised(value)}
    </MenuItem>
  ));

export default function ScannerCard(): ReactNode {
  const config = useQuery(trpc.roots.globalScanConfig.queryOptions());
  const update = useMutation(trpc.roots.updateGlobalScanConfig.mutationOptions({ meta: SCANNER_TOASTS }));
  const isLocked = useLock('scope');
  return (
    <Card title="Global scanner settings">
      <Loaded query={config}>
        {({ scanMode, pace }) => (
          <>
            <SettingRow label="Scan mode" hint={`${MODES[scanMode]}${isLocked ? ' Locked by your provider.' : ''}`}>
              <Select
                value={scanMode}
                disabled={isLocked}
                sx={{ width: 150 }}
                inputProps={{ 'aria-label': 'Scan mode' }}
                onChange={({ target }) => update.mutate({ scanMode: target.value })}
              >
                {optionsOf(Object.keys(MODES))}
              </Select>
            </SettingRow>
            <SettingRow label="Pace" hint="How hard one address is worked. It can only lower the operator's pace.">
              <Select
                value={pace ?? 'default'}
                sx={{ width: 150 }}
                inputProps={{ 'aria-label': 'Pace' }}
                onChange={({ target }) => update.mutate({ pace: PACES.find((one) => one === target.value) ?? null })}
              >
                {optionsOf(['default', ...PACES])}
              </Select>
            </SettingRow>
          </>
        )}
      </Loaded>
    </Card>
  );
}
