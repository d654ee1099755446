import { useQuery } from '@tanstack/react-query';
import { FileCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { SearchFilter } from '../../ui/filters/index.ts';
import { formatCount, formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Mono, Muted, Truncated, Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';
import { verifiedBy } from '../management/approvals/methods.ts';

type Authority = Output<'customers', 'authorities'>['data'][number];

const COLUMNS: Column<Authority>[] = [
  {
    header: 'Tenant',
    cell: ({ tenant }) => (
      <Row>
        <Truncated title={tenant.name}>{tenant.name}</Truncated>
        {tenant.isDeleted && <Badge>Deleted</Badge>}
      </Row>
    ),
  },
  { header: 'Root', cell: ({ rootValue }) => <Mono>{rootValue}</Mono> },
  {
    header: 'Authorised by',
    cell: ({ authorisedBy, method }) => authorisedBy ?? <Muted>Proof: {verifiedBy(method)}</Muted>,
  },
  { header: 'Contract', width: 110, cell: ({ contractReference }) => contractReference ?? <Unknown /> },
  { header: 'Operator', width: 170, isOptional: true, cell: ({ approvedBy }) => approvedBy ?? <Unknown /> },
  { header: 'From', width: 116, cell: ({ startedAt }) => formatDate(startedAt) },
  {
    header: 'Until',
    width: 116,
    cell: ({ endedAt, endReason }) =>
      endedAt ? <span title={endReason ?? undefined}>{formatDate(endedAt)}</span> : <Muted>In force</Muted>,
  },
  { header: 'Ended because', width: 200, isOptional: true, cell: ({ endReason }) => endReason },
  { header: 'Scans', width: 72, align: 'right', cell: ({ scanCount }) => formatCount(scanCount) },
];

export default function AuthoritiesPage(): ReactNode {
  const valueIncludes = useViewParams().text('valueIncludes');
  const paging = usePaging();
  return (
    <OperatorPage>
      <DataTable
        label="Authority to scan"
        columns={COLUMNS}
        query={useQuery(trpc.customers.authorities.queryOptions({ valueIncludes, ...paging }, LIST))}
        paging={paging}
        filters={<SearchFilter name="valueIncludes" label="Search roots, tenants and people" width={260} />}
        onExport={() => downloadCsv('/operator/authorities', { valueIncludes })}
        empty={
          <EmptyState icon={FileCheck} title="No root has been verified yet">
            Each proof and approval is kept here for good, also after its tenant is deleted.
          </EmptyState>
        }
      />
    </OperatorPage>
  );
}
