import { Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { formatDateTime } from '../../../ui/format.ts';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Muted } from '../../../ui/text.tsx';
import { VerificationBadge } from '../../../widgets/asset-status.tsx';
import { useLock } from '../../../widgets/locks.tsx';
import { verifiedBy } from '../approvals/methods.ts';
import { PROGRESS_POLLING, ProgressSummary } from './progress.tsx';
import { REMOVAL_WARNING, useRemoveRoots } from './remove.ts';

const when = (moment: string | null | undefined): string | undefined => (moment ? formatDateTime(moment) : undefined);
const reached = (moment: string | null): ReactNode => when(moment) ?? <Muted>Not yet</Muted>;

function Ownership({ asset }: { asset: Asset }): ReactNode {
  const { method, problem, verifiedAt, graceEndsAt, approval } = asset.rootVerification ?? {};
  return (
    <KeyValues
      items={{
        Status: <VerificationBadge asset={asset} />,
        Problem: problem,
        'Scanning stops': when(graceEndsAt),
        'Verified by': verifiedAt && verifiedBy(method),
        'Verified at': when(verifiedAt),
        Operator: approval?.approvedBy,
        'Authorised by': approval?.authorisedBy,
        Contract: approval?.contractReference,
        Expiry: approval && (when(approval.expiresAt) ?? 'None'),
      }}
    />
  );
}

export default function StatusTab({ asset }: { asset: Asset }): ReactNode {
  const can = useCan();
  const isLocked = useLock('scope');
  const remove = useRemoveRoots(useDrawer().close);
  const query = useQuery(trpc.roots.progress.queryOptions({ id: asset.id }, PROGRESS_POLLING));
  return (
    <>
      <Section title="Scanning">
        <Loaded query={query}>
          {(progress) => (
            <KeyValues
              items={{
                Status: <ProgressSummary progress={{ ...progress, note: null }} />,
                Note: progress.note,
                Added: reached(progress.assetAddedAt),
                'Scanning enabled': reached(progress.scanEnabledAt),
                'First scan started': reached(progress.scanStartedAt),
                'First assets found': reached(progress.assetsFoundAt),
                'First issues found': reached(progress.vulnsFoundAt),
                'Last scan completed': when(progress.lastCompletedAt),
                'Next scan': when(progress.nextScanAt),
              }}
            />
          )}
        </Loaded>
      </Section>
      <Section title="Ownership">
        <Ownership asset={asset} />
      </Section>
      {!isLocked && can('delete', 'RootAsset') && !asset.locked && (
        <Section title="Danger zone">
          <Row sx={{ gap: 3, justifyContent: 'space-between' }}>
            <Typography color="textSecondary">{REMOVAL_WARNING}</Typography>
            <Button color="error" sx={{ flexShrink: 0 }} onClick={() => remove({ ids: [asset.id] }, asset.value)}>
              Remove root asset
            </Button>
          </Row>
        </Section>
      )}
    </>
  );
}
