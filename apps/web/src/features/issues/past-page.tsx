import { RATINGS } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { days } from '@foreshore/shared/time';
import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ChoiceFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { formatDate, utcDayAgo } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { DataTable, usePaging } from '../../ui/table/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { GroupFilter } from '../../widgets/group-filter.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { SeverityFilter } from '../../widgets/severity-filter.tsx';
import { COLUMNS } from './columns.tsx';

const DAYS_OFFERED = 90;

const UNSORTED = COLUMNS.page.map((column) => ({ ...column, sort: undefined }));

/** The list behind a past day's count. */
export default function PastPage(): ReactNode {
  const drawer = useDrawer();
  const params = useViewParams();
  const paging = usePaging();
  const given = params.text('day') ?? '';
  const day = /^2\d{3}-\d\d-\d\d$/.test(given) && Date.parse(given) ? given : utcDayAgo(7);
  const offered = new Set([...Array.from({ length: DAYS_OFFERED }, (_, index) => utcDayAgo(index + 1)), day]);
  const at = (Date.parse(day) + days(1) - 1) / 1000;
  const filter = {
    rating: params.list('rating', RATINGS),
    isKev: params.flag('kev'),
    rootAssetID: params.list('rootAssetID'),
    userGroupID: params.list('userGroupID'),
  };
  const query = useQuery(trpc.issues.openAt.queryOptions({ ...filter, ...paging, at }, LIST));
  const counted = useQuery(trpc.stats.issuesHistory.queryOptions({ ...filter, start: at, end: at })).data?.[0]?.total;
  const listed = query.isPlaceholderData ? undefined : query.data?.pagination.totalItems;

  return (
    <Page
      title={`Open on ${formatDate(day)}`}
      description="At the end of that day (UTC). Each issue shows as it is now"
    >
      {counted !== undefined && listed !== undefined && counted !== listed && (
        <Alert severity="info">
          The last count of that day was {plural(counted, 'issue')}. This list also follows the changes after that
          count, and leaves out assets that have since been removed or set as false positive.
        </Alert>
      )}
      <DataTable
        label="Issues of a past day"
        columns={UNSORTED}
        query={query}
        paging={paging}
        onOpen={({ id }) => drawer.open('issue', id)}
        onExport={() => downloadCsv('/vulnerabilities-open-at', { ...filter, at })}
        empty={<NothingYet title="No issues were open" />}
        filters={
          <>
            <ChoiceFilter
              name="day"
              label="Day"
              fallback={utcDayAgo(7)}
              options={[...offered].map((one) => [one, formatDate(one)])}
            />
            <SeverityFilter />
            <ToggleFilter name="kev" label="KEV only" />
            <RootFilter />
            <GroupFilter />
          </>
        }
      />
    </Page>
  );
}
