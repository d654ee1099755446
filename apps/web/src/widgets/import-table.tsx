import { slicePage } from '@foreshore/shared/schemas/common';
import type { ReactNode } from 'react';
import { ChoiceFilter } from '../ui/filters/index.ts';
import { formatCount } from '../ui/format.ts';
import { type Column, DataTable, usePaging } from '../ui/table/index.ts';
import { useViewParams } from '../ui/view-params.tsx';

interface Props<Status extends string, Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  statuses: readonly Status[];
  nameOf: (status: Status) => string;
  counts: Record<Status, number>;
  size: number;
  actions: ReactNode;
}

/** What an import made of each row of a file, with a filter by result. */
export function ImportTable<Status extends string, Row extends { status: Status }>({
  rows,
  statuses,
  nameOf,
  counts,
  size,
  ...table
}: Props<Status, Row>): ReactNode {
  const paging = usePaging({ size });
  const shown = useViewParams().list('status', statuses) ?? statuses;
  const data = slicePage(
    rows.filter(({ status }) => shown.includes(status)),
    paging,
  );
  return (
    <DataTable
      {...table}
      query={{ data, error: null, refetch: () => {} }}
      paging={paging}
      filters={
        <ChoiceFilter
          isMultiple
          name="status"
          label="Result"
          options={statuses.map((status) => [status, `${nameOf(status)} (${formatCount(counts[status])})`])}
        />
      }
    />
  );
}
