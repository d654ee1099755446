import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { Badge } from '../../ui/chips.tsx';
import { SearchFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { formatCount } from '../../ui/format.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';
import { Quota } from '../../widgets/quota.tsx';
import { TenantModal, type TenantSummary } from './tenant-modal.tsx';

function Standing({ tenant: { id, approvedAt, pausedAt, archivedAt } }: { tenant: TenantSummary }): ReactNode {
  const change = useMutation(trpc.instance.changeTenant.mutationOptions({ meta: { success: 'Tenant approved' } }));
  if (archivedAt) return <Badge>Archived</Badge>;
  if (pausedAt) return <Badge tone="medium">Paused</Badge>;
  if (approvedAt) return <Badge tone="good">Approved</Badge>;
  return (
    <Button size="small" onClick={() => change.mutate({ id, isApproved: true })}>
      Approve
    </Button>
  );
}

const COLUMNS: Column<TenantSummary>[] = [
  { header: 'Tenant', cell: ({ name }) => name },
  { header: 'Owner', cell: ({ owners }) => owners.join(', ') || <Muted>Managed by staff</Muted> },
  { header: 'Status', width: 116, cell: (tenant) => <Standing tenant={tenant} /> },
  {
    header: 'Roots',
    width: 96,
    align: 'right',
    cell: ({ usage, maxRoots }) => <Quota used={usage.roots} limit={maxRoots} />,
  },
  {
    header: 'Names',
    width: 130,
    align: 'right',
    cell: ({ usage, maxNames }) => <Quota used={usage.names} limit={maxNames} />,
  },
  { header: 'Addresses', width: 100, align: 'right', cell: ({ usage }) => formatCount(usage.addresses) },
  { header: 'Members', width: 92, align: 'right', cell: ({ usage }) => formatCount(usage.members) },
  { header: 'Created', width: 124, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function TenantsPage(): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const navigate = useNavigate();
  const [editing, setEditing] = useState<TenantSummary>();
  const change = useMutation(trpc.instance.changeTenant.mutationOptions());
  const filter = { nameIncludes: params.text('nameIncludes'), isApproved: params.flag('waiting') && false };
  return (
    <OperatorPage>
      <DataTable
        label="Tenants"
        columns={COLUMNS}
        query={useQuery(trpc.instance.tenants.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        filters={
          <>
            <SearchFilter name="nameIncludes" label="Search tenants" />
            <ToggleFilter name="waiting" label="Waiting for approval" />
          </>
        }
        rowActions={(tenant) => (
          <ActionMenu
            icon
            label={`Actions for ${tenant.name}`}
            actions={[
              { label: 'Quotas and permissions', onClick: () => setEditing(tenant) },
              {
                label: 'Single sign-on',
                onClick: () =>
                  navigate(
                    `/operator/tenants/${tenant.id}/single-sign-on?${new URLSearchParams({ name: tenant.name })}`,
                  ),
              },
              {
                label: tenant.pausedAt ? 'Resume scanning' : 'Pause scanning',
                onClick: () => change.mutate({ id: tenant.id, isPaused: !tenant.pausedAt }),
              },
            ]}
          />
        )}
      />
      {editing && <TenantModal tenant={editing} onClose={() => setEditing(undefined)} />}
    </OperatorPage>
  );
}
