import { verdict, VERDICTS } from '@foreshore/shared/schemas/portfolio';
import { plural } from '@foreshore/shared/text';
import { Alert, Box, Tab, Tabs } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { errorText } from '../../api/errors.ts';
import type { Input, Output } from '../../api/types.ts';
import { SearchFilter } from '../../ui/filters/index.ts';
import { Row, Spacer } from '../../ui/layout.tsx';
import { TabLabel } from '../../ui/page.tsx';
import { EmptyState, Loading } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Mono, Muted, Unknown } from '../../ui/text.tsx';
import { useViewParams, type ViewParams } from '../../ui/view-params.tsx';
import { StartCampaign } from '../../widgets/start-campaign.tsx';
import { CustomerFilter, PortfolioPage, TenantLink } from './portfolio-page.tsx';

type Question = Input<'portfolio', 'exposureTotals'>;

const COLUMNS: Column<Output<'portfolio', 'exposure'>['data'][number]>[] = [
  { header: 'Customer', width: 220, cell: ({ tenant }) => tenant.name },
  {
    header: 'Asset',
    width: 300,
    cell: ({ tenant, asset }) =>
      asset ? (
        <TenantLink tenantId={tenant.id} path={`/assets/all/${asset.id}`}>
          <Mono>{asset.value}</Mono>
        </TenantLink>
      ) : (
        <Unknown />
      ),
  },
  { header: 'Why', cell: ({ detail }) => <Box sx={{ py: 0.75, whiteSpace: 'normal' }}>{detail}</Box> },
];

function questionIn(params: ViewParams): Question | undefined {
  const query = params.text('q')?.trim();
  const range = { versionFrom: params.text('versionFrom'), versionBelow: params.text('versionBelow') };
  return query ? { query, ...range, tenantID: params.list('tenantID') } : undefined;
}

function Answer({ question }: { question: Question }): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const shown = params.oneOf('verdict', verdict.options) ?? 'affected';
  const { data: totals, error } = useQuery(trpc.portfolio.exposureTotals.queryOptions(question, LIST));
  const rows = useQuery(trpc.portfolio.exposure.queryOptions({ ...question, verdict: shown, ...paging }, LIST));
  if (error) return <Alert severity="warning">{errorText(error)}</Alert>;
  if (!totals) return <Loading />;

  return (
    <>
      <Muted>
        Searched for {totals.understoodAs}.
        {totals.clearWithFailedSources > 0 &&
          ` A data source failed for ${totals.clearWithFailedSources} of the clear customers, so some of their names may be missing.`}
      </Muted>
      <Row sx={{ flexWrap: 'wrap' }}>
        <Tabs value={shown} onChange={(_, chosen: string) => params.set({ verdict: chosen })}>
          {verdict.options.map((kind) => (
            <Tab
              key={kind}
              value={kind}
              label={<TabLabel label={VERDICTS[kind]} count={totals.byVerdict[kind].rows} />}
            />
          ))}
        </Tabs>
        <Spacer />
        <Muted>
          Of {plural(totals.customers, 'customer')}: {totals.byVerdict.affected.customers} affected,{' '}
          {totals.byVerdict.notChecked.customers} not checked in full, {totals.clearCustomers} checked and clear
        </Muted>
      </Row>
      {totals.byVerdict[shown].rows === 0 ? (
        <EmptyState title={`Nothing is listed as ${VERDICTS[shown].toLowerCase()}`} />
      ) : (
        <DataTable
          label={VERDICTS[shown]}
          columns={COLUMNS}
          query={rows}
          paging={paging}
          onExport={() => downloadCsv('/portfolio/exposure', { ...question, verdict: shown })}
        />
      )}
    </>
  );
}

export default function ExposurePage(): ReactNode {
  const question = questionIn(useViewParams());
  return (
    <PortfolioPage actions={question && <StartCampaign {...question} />}>
      <Row sx={{ flexWrap: 'wrap' }}>
        <SearchFilter name="q" label="A CVE, a port or a product" width={300} />
        <SearchFilter name="versionFrom" label="From version" width={140} />
        <SearchFilter name="versionBelow" label="Fixed in" width={140} />
        <CustomerFilter />
      </Row>
      {question ? (
        <Answer question={question} />
      ) : (
        <div>
          <EmptyState icon={Radar} title="Search all your customers at once">
            Try CVE-2021-41773, 22/tcp, RDP or Apache 2.4.49. The answer comes from the last scans, and keeps apart who
            is affected, whose version is unknown, and what was not checked.
          </EmptyState>
        </div>
      )}
    </PortfolioPage>
  );
}
