import { CAMPAIGN_VERDICTS, campaignState, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { useQuery } from '@tanstack/react-query';
import { Megaphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { inTenant } from '../../api/tenant.ts';
import { Badge, KevChip } from '../../ui/chips.tsx';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { formatCount } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime, Truncated } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { StartCampaign, useCampaignScope } from '../../widgets/start-campaign.tsx';
import { NewCampaign } from './campaign-form.tsx';
import { type Campaign, progressText, StateBadge, STATES, VERDICT_TONES, VerdictBadge } from './parts.tsx';

/** A tenant's own campaign has one verdict. A provider's has a count of customers for each. */
function Verdicts({ campaign: { tenant, customers } }: { campaign: Campaign }): ReactNode {
  const verdicts = campaignVerdict.options.filter((verdict) => customers[verdict] > 0);
  return (
    <Row sx={{ gap: 0.5, flexWrap: 'wrap', py: 0.5 }}>
      {verdicts.map((verdict) =>
        tenant ? (
          <VerdictBadge key={verdict} verdict={verdict} />
        ) : (
          <Badge key={verdict} tone={VERDICT_TONES[verdict]}>
            {formatCount(customers[verdict])} {CAMPAIGN_VERDICTS[verdict].toLowerCase()}
          </Badge>
        ),
      )}
    </Row>
  );
}

const COLUMNS: Column<Campaign>[] = [
  {
    header: 'Campaign',
    cell: ({ name, understoodAs, isFromKev }) => (
      <Row>
        <Truncated title={understoodAs}>{name}</Truncated>
        {isFromKev && <KevChip />}
      </Row>
    ),
  },
  { header: 'State', width: 80, cell: ({ state }) => <StateBadge state={state} /> },
  { header: 'For', width: 130, cell: ({ tenant }) => tenant?.name ?? 'Customers' },
  { header: 'Verdicts', width: 210, cell: (campaign) => <Verdicts campaign={campaign} /> },
  { header: 'Progress', width: 240, cell: progressText },
  { header: 'Started', width: 110, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function CampaignsPage(): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const navigate = useNavigate();
  const { tenant } = useSession();
  const mayStart = useCampaignScope().tenants.length > 0;
  const state = params.list('state', campaignState.options);
  const closeForm = (): void =>
    params.set({ new: undefined, cves: undefined, product: undefined, tenantID: undefined });
  return (
    <Page title="Campaigns" actions={<StartCampaign />}>
      <DataTable
        label="Campaigns"
        columns={COLUMNS}
        query={useQuery(trpc.campaigns.list.queryOptions({ state, ...paging }, LIST))}
        paging={paging}
        filters={<ChoiceFilter isMultiple name="state" label="State" options={Object.entries(STATES)} />}
        onOpen={({ id }) => void navigate(inTenant(`/campaigns/${id}`, tenant?.id))}
        empty={
          <EmptyState icon={Megaphone} title="No campaigns yet">
            A campaign follows one vulnerability until nobody is affected. A draft appears here when CISA lists a
            product that your scans have seen.
          </EmptyState>
        }
      />
      {mayStart && params.flag('new') && <NewCampaign onClose={closeForm} />}
    </Page>
  );
}
