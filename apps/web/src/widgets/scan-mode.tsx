import { SCAN_MODES, type ScanMode } from '@foreshore/shared/graph';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import type { Asset } from '../api/types.ts';
import { ActionMenu, type MenuAction } from '../ui/action-menu.tsx';
import { capitalised } from '../ui/format.ts';
import { Unknown } from '../ui/text.tsx';
import { useLock } from './locks.tsx';

const MEANINGS: Record<ScanMode, string> = {
  disabled: 'Disabled: never scanned',
  inherit: 'Inherit: follows its parent',
  passive: 'Passive: DNS and public data only',
  active: 'Active: ports and every check',
};

export const SCANNER_TOASTS = { success: 'Scanner settings updated', failure: 'Failed to update scanner settings' };

export const scanModeActions = (onChoose: (mode: ScanMode) => void, current?: ScanMode): MenuAction[] =>
  SCAN_MODES.map((mode) => ({ label: MEANINGS[mode], isChecked: mode === current, onClick: () => onChoose(mode) }));

export const hasScanMode = (asset: Asset): boolean =>
  asset.isScannable && !asset.isRootCandidate && !asset.isFalsePositive;

/** An asset's scan mode, as a menu for those who may change it. A port always follows its address. */
export function ScanModeControl({ asset }: { asset: Asset }): ReactNode {
  const can = useCan();
  const isLocked = useLock('scope');
  const update = useMutation(trpc.assets.update.mutationOptions({ meta: SCANNER_TOASTS }));
  if (!hasScanMode(asset)) return <Unknown />;
  if (asset.type === 'port' || isLocked || !can('update', 'ScanMode')) return capitalised(asset.scanMode);
  return (
    <ActionMenu
      label={capitalised(asset.scanMode)}
      actions={scanModeActions((scanMode) => update.mutate({ id: asset.id, scanMode }), asset.scanMode)}
    />
  );
}
