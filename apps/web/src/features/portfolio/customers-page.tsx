import { isNothingChecked } from '@foreshore/shared/schemas/coverage';
import { WARNING_DAYS } from '@foreshore/shared/schemas/customers';
import { plural } from '@foreshore/shared/text';
import { daysLeftUntil } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan } from '../../api/session.ts';
import { switchTenant } from '../../api/tenant.ts';
import type { Output } from '../../api/types.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { Badge } from '../../ui/chips.tsx';
import { ChoiceFilter, SearchFilter } from '../../ui/filters/index.ts';
import { formatCount, formatPercent } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Link } from '../../ui/link.tsx';
import { shortcut } from '../../ui/shortcut.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime, Truncated, Unknown } from '../../ui/text.tsx';
import type { ToneName } from '../../ui/theme/colours.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { GradeLetter } from '../../widgets/grade-letter.tsx';
import { AddCustomerModal } from './customers/add-modal.tsx';
import { ArchiveModal } from './customers/archive-modal.tsx';
import { ImportModal } from './customers/import-modal.tsx';
import { useTiers } from './customers/record-fields.tsx';
import { RecordModal, useRecordRights } from './customers/record-modal.tsx';
import { PortfolioPage, TenantLink } from './portfolio-page.tsx';
import { Trend } from './trend.tsx';

type Customer = Output<'portfolio', 'customers'>['data'][number];

/** A count that links to its list. Until a host has been checked it is unknown, not zero. */
const countOf = (
  header: string,
  field: 'critical' | 'high' | 'kev' | 'overdue' | 'open',
  filter: string,
  tone?: ToneName,
): Column<Customer> => ({
  header,
  sort: `-${field}`,
  width: header.length > 4 ? 88 : 68,
  align: 'right',
  cell({ id, lastScanAt, hosts, [field]: count }) {
    if (count === 0) return lastScanAt && !isNothingChecked(hosts) ? <Muted>0</Muted> : <Unknown />;
    return (
      <TenantLink tenantId={id} path={`/issues/open${filter}`}>
        {tone ? <Badge tone={tone}>{formatCount(count)}</Badge> : formatCount(count)}
      </TenantLink>
    );
  },
});

function ContractBadge({ endDate }: { endDate: string }): ReactNode {
  const daysLeft = daysLeftUntil(endDate);
  const hint = `The contract's last day is ${endDate}`;
  if (daysLeft <= 0)
    return (
      <Badge tone="bad" hint={hint}>
        Ended
      </Badge>
    );
  return (
    daysLeft <= WARNING_DAYS[0] && (
      <Badge tone="warning" hint={hint}>
        {plural(daysLeft, 'day')} left
      </Badge>
    )
  );
}

const COLUMNS: Column<Customer>[] = [
  {
    header: 'Customer',
    sort: 'name',
    cell: ({ name, roots, rootsNotScanned, endDate }) => (
      <Row>
        <Truncated title={name} sx={{ fontWeight: 500, flexShrink: 0, maxWidth: '100%' }}>
          {name}
        </Truncated>
        {endDate && <ContractBadge endDate={endDate} />}
        {roots === 0 && <Badge>No root yet</Badge>}
        {rootsNotScanned > 0 && (
          <Badge hint="Not verified, or turned off">{plural(rootsNotScanned, 'root')} not scanned</Badge>
        )}
      </Row>
    ),
  },
  { header: 'Tier', width: 96, cell: ({ tier }) => tier?.name },
  { header: 'External id', width: 110, isOptional: true, cell: ({ externalId }) => externalId },
  { header: 'End date', width: 110, isOptional: true, cell: ({ endDate }) => endDate },
  {
    header: 'Grade',
    sort: '-grade',
    width: 84,
    cell: ({ grade, gradeSummary }) => <GradeLetter grade={grade} title={gradeSummary} />,
  },
  countOf('Critical', 'critical', '?rating=critical', 'critical'),
  countOf('High', 'high', '?rating=high', 'high'),
  countOf('KEV', 'kev', '?kev=1', 'kev'),
  countOf('Overdue', 'overdue', '?isOverdue=1'),
  countOf('Open', 'open', ''),
  { header: '30 days', width: 110, cell: ({ trend }) => <Trend counts={trend} /> },
  {
    header: 'Coverage',
    sort: 'coverage',
    width: 100,
    align: 'right',
    cell: ({ id, coverage, hosts }) =>
      coverage === null ? (
        <Unknown />
      ) : (
        <TenantLink tenantId={id} path="/scans/coverage">
          <span title={`Checked in full: ${formatCount(hosts.checked)} of ${plural(hosts.total, 'host')}`}>
            {formatPercent(Math.floor((100 * hosts.checked) / hosts.total) / 100)}
          </span>
        </TenantLink>
      ),
  },
  { header: 'Last scan', width: 124, isOptional: true, cell: ({ lastScanAt }) => <RelativeTime value={lastScanAt} /> },
];

export default function CustomersPage(): ReactNode {
  const params = useViewParams();
  const filter = { nameIncludes: params.text('nameIncludes'), tierID: params.list('tierID') };
  const recordId = params.text('modal');
  const showRecord = (id?: string): void => params.set({ modal: id, page: params.text('page') });
  const can = useCan();
  const tiers = useTiers();
  const rightsOn = useRecordRights();
  const [archiving, setArchiving] = useState<Customer>();
  const setTier = useMutation(trpc.customers.setTier.mutationOptions({ meta: { success: 'Tier changed' } }));
  const paging = usePaging({ orderBy: '-grade', columns: COLUMNS });
  const [modal, setModal] = useState<'add' | 'import'>();
  const close = (): void => setModal(undefined);
  const actions = can('add', 'Customer') && (
    <>
      <Button startIcon={<Upload />} onClick={() => setModal('import')}>
        Import
      </Button>
      <Button variant="contained" startIcon={<Plus />} {...shortcut('n')} onClick={() => setModal('add')}>
        Add customer
      </Button>
    </>
  );
  return (
    <PortfolioPage actions={actions}>
      <DataTable
        label="Customers"
        columns={COLUMNS}
        query={useQuery(trpc.portfolio.customers.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        filters={
          <>
            <SearchFilter name="nameIncludes" label="Search customers" />
            {tiers.length > 0 && (
              <ChoiceFilter isMultiple name="tierID" label="Tier" options={tiers.map(({ id, name }) => [id, name])} />
            )}
          </>
        }
        actions={
          can('view', 'Customer') && (
            <Button size="small" variant="text" component={Link} to="/portfolio/customers/archived">
              Archived
            </Button>
          )
        }
        selectsIdsOnly
        bulkActions={
          tiers.length > 0 &&
          can('update', 'Customer') &&
          (({ ids, clear }) => (
            <ActionMenu
              label="Move to tier"
              actions={[...tiers, { id: null, name: 'No tier' }].map(({ id: tierId, name }) => ({
                label: name,
                onClick: () => setTier.mutate({ ids, tierId }, { onSuccess: clear }),
              }))}
            />
          ))
        }
        rowActions={(customer) => (
          <ActionMenu
            icon
            label={`Actions for ${customer.name}`}
            actions={[
              rightsOn(customer.id).mayRead && { label: 'Record', onClick: () => showRecord(customer.id) },
              rightsOn(customer.id).mayChange && {
                label: 'Archive',
                isDangerous: true,
                onClick: () => setArchiving(customer),
              },
            ]}
          />
        )}
        onOpen={({ id }) => switchTenant(id)}
        onExport={() => downloadCsv('/portfolio/customers', { ...filter, orderBy: paging.orderBy })}
        empty={<EmptyState title="You have no customers yet" />}
      />
      {modal === 'add' && <AddCustomerModal onClose={close} />}
      {modal === 'import' && <ImportModal onClose={close} />}
      {recordId && <RecordModal id={recordId} onClose={() => showRecord()} />}
      {archiving && <ArchiveModal customer={archiving} onClose={() => setArchiving(undefined)} />}
    </PortfolioPage>
  );
}
