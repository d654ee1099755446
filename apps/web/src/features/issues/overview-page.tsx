import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { KevChip } from '../../ui/chips.tsx';
import { formatCount } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Truncated } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { ScoreBars } from '../../widgets/charts/score-bars.tsx';
import { SeverityPie } from '../../widgets/charts/severity-pie.tsx';
import { SeverityTrend } from '../../widgets/charts/severity-trend.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { EPSS, LAST_SEEN, SEVERITY } from './columns.tsx';
import { IssueFilters, useIssueFilter } from './filters.tsx';
import { IssuesPage } from './issues-page.tsx';
import { listLink } from './lists.ts';

const COLUMNS: Column<Output<'issues', 'unique'>['data'][number]>[] = [
  SEVERITY,
  {
    header: 'Vulnerability',
    sort: 'name',
    cell: ({ name, kev }) => (
      <Row>
        <Truncated title={name} sx={{ fontWeight: 500 }}>
          {name}
        </Truncated>
        {kev && <KevChip />}
      </Row>
    ),
  },
  EPSS,
  {
    header: 'Affected assets',
    sort: '-assetsCount',
    width: 140,
    align: 'right',
    cell: (row) => formatCount(row.assetsCount),
  },
  { header: 'Issues', sort: '-issuesCount', width: 90, align: 'right', cell: (row) => formatCount(row.issuesCount) },
  LAST_SEEN,
];

const CHARTS = { display: 'grid', gap: 1.5, gridTemplateColumns: { xs: '1fr', lg: '330px 1fr 1.25fr' } };

const NONE = <NothingYet title="No open issues" />;

/** They follow the filters that the days on record know too, so that all three tell of the same issues. */
function Charts(): ReactNode {
  const { rootAssetID, userGroupID, isKev } = useIssueFilter();
  const filter = { rootAssetID, userGroupID, isKev };
  const linkTo = (more: Record<string, string | number | undefined>): string =>
    listLink('open', '', {
      rootAssetID: rootAssetID?.join(),
      userGroupID: userGroupID?.join(),
      kev: isKev ? 1 : undefined,
      ...more,
    });
  const byRating = useQuery(trpc.stats.byRating.queryOptions(filter, LIST));
  const byScore = useQuery(trpc.stats.byScore.queryOptions(filter, LIST));
  return (
    <Box sx={CHARTS}>
      <Card title="By severity">
        <Loaded query={byRating}>
          {({ total, counts }) =>
            total === 0 ? NONE : <SeverityPie counts={counts} linkTo={(rating) => linkTo({ rating })} />
          }
        </Loaded>
      </Card>
      <Card title="By CVSS score">
        <Loaded query={byScore}>
          {({ total, bands }) =>
            total === 0 ? (
              NONE
            ) : (
              <ScoreBars
                bands={bands}
                height={218}
                linkTo={({ severityGte, severityLte }) => linkTo({ severityGte, severityLte })}
              />
            )
          }
        </Loaded>
      </Card>
      <SeverityTrend filter={filter} />
    </Box>
  );
}

export default function OverviewPage(): ReactNode {
  const navigate = useNavigate();
  const { filters } = useViewParams();
  const filter = { ...useIssueFilter(), status: ['open' as const] };
  const paging = usePaging({ orderBy: '-severity', columns: COLUMNS });
  return (
    <IssuesPage>
      <Charts />
      <DataTable
        label="Unique vulnerabilities"
        columns={COLUMNS}
        query={useQuery(trpc.issues.unique.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        filters={<IssueFilters />}
        onOpen={({ alertId }) => void navigate(listLink('open', filters, { alertId }))}
        onExport={() => downloadCsv('/vulnerabilities-unique', filter)}
        empty={NONE}
      />
    </IssuesPage>
  );
}
