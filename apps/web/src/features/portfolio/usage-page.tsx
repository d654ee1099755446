import { monthName, monthOf, monthStart } from '@foreshore/shared/periods';
import { USAGE_RULES } from '@foreshore/shared/schemas/usage';
import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { formatCount, formatDate } from '../../ui/format.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { PortfolioPage } from './portfolio-page.tsx';

const MONTHS_OFFERED = 24;

type Usage = Output<'portfolio', 'usage'>['data'][number];

const countOf = (header: string, field: 'peak' | 'average' | 'days' | 'names' | 'addresses'): Column<Usage> => ({
  header,
  width: 100,
  align: 'right',
  cell: (row) => formatCount(row[field]),
});

const COLUMNS: Column<Usage>[] = [
  { header: 'Customer', sort: 'name', cell: ({ name }) => name },
  { ...countOf('Peak hosts', 'peak'), sort: '-peak', width: 116 },
  { ...countOf('Average', 'average'), sort: '-average' },
  { ...countOf('Days', 'days'), width: 64 },
  { header: 'Tier', width: 100, cell: ({ tier }) => tier ?? <Unknown /> },
  { header: 'External id', width: 110, cell: ({ externalId }) => externalId ?? <Unknown /> },
  { header: 'Peak on', width: 116, cell: ({ peakDay }) => formatDate(peakDay) },
  { ...countOf('Names', 'names'), width: 80 },
  countOf('Addresses', 'addresses'),
];

function monthsOffered(): [string, string][] {
  const now = new Date();
  return Array.from({ length: MONTHS_OFFERED }, (_, back) => monthStart(now, -back)).map((first) => [
    monthOf(first),
    monthName(first),
  ]);
}

export default function UsagePage(): ReactNode {
  const options = monthsOffered();
  const months = options.map(([value]) => value);
  const [thisMonth] = months;
  const month = useViewParams().oneOf('month', months) ?? thisMonth;
  const paging = usePaging({ orderBy: 'name', columns: COLUMNS });
  return (
    <PortfolioPage>
      <Alert severity="info" role="note">
        {USAGE_RULES}
      </Alert>
      <DataTable
        label="Usage"
        columns={COLUMNS}
        query={useQuery(trpc.portfolio.usage.queryOptions({ month, ...paging }, LIST))}
        paging={paging}
        filters={
          <>
            <ChoiceFilter name="month" label="Month" options={options} fallback={thisMonth} />
            <Badge>{month === thisMonth ? "So far. Final at the month's end" : 'Final'}</Badge>
          </>
        }
        onExport={() => downloadCsv('/portfolio/usage', { month, orderBy: paging.orderBy })}
        empty={<EmptyState title="Nothing was counted in this month" />}
      />
    </PortfolioPage>
  );
}
