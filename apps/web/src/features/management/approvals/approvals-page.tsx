import { plural } from '@foreshore/shared/text';
import { ROOT_TYPES } from '@foreshore/shared/values/roots';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { Badge } from '../../../ui/chips.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { ChoiceFilter, SearchFilter } from '../../../ui/filters/index.ts';
import { formatDate } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging, targetOf } from '../../../ui/table/index.ts';
import { RelativeTime, Truncated, Unknown } from '../../../ui/text.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';
import { AssetName } from '../../../widgets/asset-name.tsx';
import { OperatorPage } from '../../../widgets/operator-page.tsx';
import { TypeFilter } from '../type-filter.tsx';
import { type ApprovalTarget, ApproveModal } from './approve-modal.tsx';
import { verifiedBy } from './methods.ts';

type Root = Output<'rootApprovals', 'list'>['data'][number];

interface Choice {
  target: ApprovalTarget;
  what: string;
  onDone?: () => void;
}

const SHOWN = { waiting: 'Not verified', verified: 'Verified', all: 'All' };

const text = (value: string | null | undefined): ReactNode =>
  value ? <span title={value}>{value}</span> : <Unknown />;
const isVerified = (root: Root): boolean => root.rootVerificationStatus === 'verified';

/** For a root that waits: what an approval will record. */
const authorityOf = (root: Root): Root['onRecord'] | null => (isVerified(root) ? root.approval : root.onRecord);

const COLUMNS: Column<Root>[] = [
  { header: 'Root asset', sort: 'value', cell: (root) => <AssetName asset={root} /> },
  {
    header: 'Tenant',
    cell: ({ tenant }) => (
      <Row>
        <Truncated title={tenant.name}>{tenant.name}</Truncated>
        {!tenant.isApproved && <Badge hint="No address is scanned until you approve the tenant too">Web only</Badge>}
      </Row>
    ),
  },
  {
    header: 'Verified by',
    width: 116,
    cell: (root) =>
      isVerified(root) ? (
        <Badge tone="good">{verifiedBy(root.method)}</Badge>
      ) : (
        <Badge tone="warning">Not verified</Badge>
      ),
  },
  { header: 'Authorised by', width: 150, cell: (root) => text(authorityOf(root)?.authorisedBy) },
  { header: 'Contract', width: 110, cell: (root) => text(authorityOf(root)?.contractReference) },
  { header: 'Expiry', width: 116, cell: ({ approval }) => text(approval?.expiresAt && formatDate(approval.expiresAt)) },
  { header: 'Operator', width: 170, isOptional: true, cell: ({ approval }) => text(approval?.approvedBy) },
  { header: 'Added', sort: '-createdAt', width: 124, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function ApprovalsPage(): ReactNode {
  const params = useViewParams();
  const [approving, setApproving] = useState<Choice>();
  const paging = usePaging({ orderBy: '-createdAt', columns: COLUMNS });
  const shown = params.oneOf('show', ['verified', 'all']);
  const filter = {
    isVerified: shown === 'all' ? undefined : shown === 'verified',
    tenantID: params.text('tenantID'),
    valueIncludes: params.text('valueIncludes'),
    assetType: params.list('assetType', ROOT_TYPES),
  };
  const revoke = useMutation(
    trpc.rootApprovals.revoke.mutationOptions({ meta: { success: 'Verification withdrawn' } }),
  );

  async function withdraw({ target, what, onDone }: Choice): Promise<void> {
    const body = 'Scanning stops within seconds, and what was found stays. A domain can still prove itself again.';
    if (await confirm({ title: `Withdraw the verification of ${what}?`, body, action: 'Withdraw', isDangerous: true }))
      revoke.mutate(target, { onSuccess: onDone });
  }

  return (
    <OperatorPage>
      <DataTable
        label="Root approvals"
        columns={COLUMNS}
        query={useQuery(trpc.rootApprovals.list.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        filters={
          <>
            <SearchFilter name="valueIncludes" label="Search roots and tenants" />
            <ChoiceFilter name="show" label="Ownership" options={SHOWN} fallback="waiting" />
            <TypeFilter types={ROOT_TYPES} />
          </>
        }
        bulkActions={(selection) => {
          const what = plural(selection.count, 'root asset');
          const choice = { target: targetOf(selection, filter), what, onDone: selection.clear };
          return (
            <>
              <Button size="small" onClick={() => setApproving(choice)}>
                Approve
              </Button>
              {shown && (
                <Button size="small" color="error" onClick={() => withdraw(choice)}>
                  Withdraw
                </Button>
              )}
            </>
          );
        }}
        rowActions={(root) => {
          const choice = { target: { ids: [root.id] }, what: root.value };
          const actions = [
            { label: root.approval ? 'Approve again' : 'Approve', onClick: () => setApproving(choice) },
            isVerified(root) && { label: 'Withdraw', isDangerous: true, onClick: () => withdraw(choice) },
          ];
          return <ActionMenu icon label={`Actions for ${root.value}`} actions={actions} />;
        }}
        onExport={() => downloadCsv('/operator/roots', { ...filter, orderBy: paging.orderBy })}
        empty={<EmptyState title="No root asset is waiting for approval" />}
      />
      {approving && <ApproveModal {...approving} onClose={() => setApproving(undefined)} />}
    </OperatorPage>
  );
}
