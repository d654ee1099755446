import { isNothingChecked } from '@foreshore/shared/schemas/coverage';
import { plural } from '@foreshore/shared/text';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Plus, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan } from '../../api/session.ts';
import { switchTenant } from '../../api/tenant.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { SearchFilter } from '../../ui/filters/index.ts';
import { formatCount, formatPercent } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { shortcut } from '../../ui/shortcut.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime, Truncated, Unknown } from '../../ui/text.tsx';
import type { ToneName } from '../../ui/theme/colours.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { GradeLetter } from '../../widgets/grade-letter.tsx';
import { AddCustomerModal } from './add-customer-modal.tsx';
import { ImportModal } from './import-modal.tsx';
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
  width: 88,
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

const COLUMNS: Column<Customer>[] = [
  {
    header: 'Customer',
    sort: 'name',
    cell: ({ name, roots, rootsNotScanned }) => (
      <Row>
        <Truncated sx={{ fontWeight: 500 }}>{name}</Truncated>
        {roots === 0 && <Badge>No root yet</Badge>}
        {rootsNotScanned > 0 && (
          <Badge hint="Not verified, or turned off">{plural(rootsNotScanned, 'root')} not scanned</Badge>
        )}
      </Row>
    ),
  },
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
  { header: '30 days', width: 130, cell: ({ trend }) => <Trend counts={trend} /> },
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
  { header: 'Last scan', width: 124, cell: ({ lastScanAt }) => <RelativeTime value={lastScanAt} /> },
];

export default function CustomersPage(): ReactNode {
  const nameIncludes = useViewParams().text('nameIncludes');
  const paging = usePaging({ orderBy: '-grade', columns: COLUMNS });
  const [modal, setModal] = useState<'add' | 'import'>();
  const close = (): void => setModal(undefined);
  const actions = useCan()('add', 'Customer') && (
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
        query={useQuery(trpc.portfolio.customers.queryOptions({ nameIncludes, ...paging }, LIST))}
        paging={paging}
        filters={<SearchFilter name="nameIncludes" label="Search customers" />}
        onOpen={({ id }) => switchTenant(id)}
        onExport={() => downloadCsv('/portfolio/customers', { nameIncludes, orderBy: paging.orderBy })}
        empty={<EmptyState title="You have no customers yet" />}
      />
      {modal === 'add' && <AddCustomerModal onClose={close} />}
      {modal === 'import' && <ImportModal onClose={close} />}
    </PortfolioPage>
  );
}
