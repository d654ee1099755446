import { CAMPAIGN_VERDICTS, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { Link, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { FileText, Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { download, downloadCsv } from '../../api/download.ts';
import { useSession } from '../../api/session.ts';
import { linkTo } from '../../api/tenant.ts';
import type { Input, Output } from '../../api/types.ts';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { capitalised, formatDateTime } from '../../ui/format.ts';
import { IconAction } from '../../ui/icon-action.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { ExternalLink, Muted, RelativeTime, Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { DeliveryBadge } from '../../widgets/delivery-badge.tsx';
import { HostLabel } from '../../widgets/host-label.tsx';
import { AdvisoryText } from './advisory.tsx';
import { type Campaign, VerdictBadge, Wrapped } from './parts.tsx';

type Customer = Output<'campaigns', 'customers'>['data'][number];
type Asset = Output<'campaigns', 'assets'>['data'][number];
type Sent = Output<'campaigns', 'messages'>['data'][number];
type Judged = Customer | Asset;

interface Props {
  campaign: Campaign;
}

const VERDICT: Column<Judged> = {
  header: 'Verdict',
  width: 130,
  cell: ({ verdict }) => <VerdictBadge verdict={verdict} />,
};
const EVIDENCE: Column<Judged>[] = [
  { header: 'Evidence', cell: ({ evidence }) => <Wrapped>{evidence}</Wrapped> },
  { header: 'Seen', width: 110, cell: ({ seenAt }) => <RelativeTime value={seenAt} /> },
  { header: 'Verdict since', width: 120, isOptional: true, cell: ({ since }) => <RelativeTime value={since} /> },
];
const CUSTOMER = { header: 'Customer', width: 160, cell: ({ tenant }: Asset | Sent) => tenant.name };

function useFilter({ id }: Campaign): Input<'campaigns', 'customers'> {
  const params = useViewParams();
  return { id, verdict: params.list('verdict', campaignVerdict.options), tenantID: params.list('tenantID') };
}

function Filters({ campaign, hasVerdict = true }: Props & { hasVerdict?: boolean }): ReactNode {
  const { tenants } = useSession();
  return (
    <>
      {hasVerdict && (
        <ChoiceFilter isMultiple name="verdict" label="Verdict" options={Object.entries(CAMPAIGN_VERDICTS)} />
      )}
      {!campaign.tenant && (
        <ChoiceFilter isMultiple name="tenantID" label="Customer" options={tenants.map(({ id, name }) => [id, name])} />
      )}
    </>
  );
}

function Told({ row: { told, verdict } }: { row: Customer }): ReactNode {
  if (!told) return <Muted>Not yet</Muted>;
  return (
    <Wrapped>
      <RelativeTime value={told.at} />
      {told.verdict !== verdict && <Muted>, as {CAMPAIGN_VERDICTS[told.verdict].toLowerCase()}</Muted>}
    </Wrapped>
  );
}

const CUSTOMER_COLUMNS: Column<Customer>[] = [
  { header: 'Customer', cell: ({ name }) => name },
  VERDICT,
  ...EVIDENCE,
  { header: 'Told', width: 120, cell: (row) => <Told row={row} /> },
  {
    header: 'Ticket',
    width: 100,
    cell: ({ ticket }) => (ticket ? <ExternalLink href={ticket.url}>{ticket.key}</ExternalLink> : <Unknown />),
  },
];

export function Customers({ campaign, onPreview }: Props & { onPreview: (tenantId: string) => void }): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const { id, ...filter } = useFilter(campaign);
  return (
    <DataTable
      label="Customers in the campaign"
      columns={CUSTOMER_COLUMNS}
      query={useQuery(trpc.campaigns.customers.queryOptions({ id, ...filter, ...paging }, LIST))}
      paging={paging}
      filters={<Filters campaign={campaign} />}
      onOpen={(row) => params.set({ view: 'assets', tenantID: row.id, verdict: undefined })}
      onExport={() => downloadCsv(`/campaigns/${id}/customers`, filter)}
      rowActions={(row) =>
        campaign.state !== 'closed' && (
          <IconAction label={`Preview the mail to ${row.name}`} icon={Mail} onClick={() => onPreview(row.id)} />
        )
      }
    />
  );
}

const ASSET: Column<Asset> = {
  header: 'Asset',
  cell: ({ tenant, asset, hostnames }) =>
    asset ? (
      <Link href={linkTo(`/assets/all/${asset.id}`, tenant.id)} color="inherit">
        <HostLabel asset={asset} hostnames={hostnames} />
      </Link>
    ) : (
      <Unknown />
    ),
};

export function Assets({ campaign }: Props): ReactNode {
  const paging = usePaging();
  const { id, ...filter } = useFilter(campaign);
  return (
    <DataTable
      label="Assets in the campaign"
      columns={[ASSET, !campaign.tenant && CUSTOMER, VERDICT, ...EVIDENCE]}
      query={useQuery(trpc.campaigns.assets.queryOptions({ id, ...filter, ...paging }, LIST))}
      paging={paging}
      filters={<Filters campaign={campaign} />}
      onExport={() => downloadCsv(`/campaigns/${id}/assets`, filter)}
      empty={<EmptyState title="No asset bears on this">The last scans saw the product on no host.</EmptyState>}
    />
  );
}

const MESSAGE_COLUMNS: Column<Sent>[] = [
  { header: 'What', width: 100, cell: ({ kind }) => capitalised(kind) },
  { header: 'Verdict then', width: 130, cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  { header: 'When', width: 160, cell: ({ createdAt }) => formatDateTime(createdAt) },
  {
    header: 'Delivery',
    width: 110,
    cell: ({ state, problem }) => <DeliveryBadge state={state} hint={problem ?? undefined} />,
  },
];

function Message({ message, onClose }: { message: Sent; onClose: () => void }): ReactNode {
  const { recipient, sentBy, createdAt, problem, advisory } = message;
  return (
    <Modal title={advisory.subject} width="md" onClose={onClose}>
      <Stack spacing={1.5}>
        <KeyValues
          labelWidth={64}
          items={{ To: recipient, By: sentBy, When: formatDateTime(createdAt), Problem: problem }}
        />
        <AdvisoryText advisory={advisory} />
      </Stack>
    </Modal>
  );
}

export function Messages({ campaign }: Props): ReactNode {
  const paging = usePaging();
  const { id, tenantID } = useFilter(campaign);
  const [opened, setOpened] = useState<Sent>();
  const saveStatement = (messageId: string): Promise<void> =>
    download(`/campaigns/${id}/statement?messageID=${messageId}`, 'statement.pdf');
  return (
    <>
      <DataTable
        label="Who was told"
        columns={[
          { header: 'To', cell: ({ recipient }) => recipient },
          !campaign.tenant && CUSTOMER,
          ...MESSAGE_COLUMNS,
        ]}
        query={useQuery(trpc.campaigns.messages.queryOptions({ id, tenantID, ...paging }, LIST))}
        paging={paging}
        filters={<Filters campaign={campaign} hasVerdict={false} />}
        onOpen={setOpened}
        onExport={() => downloadCsv(`/campaigns/${id}/messages`, { tenantID })}
        rowActions={(row) =>
          row.kind === 'statement' && (
            <IconAction label="Save the statement" icon={FileText} onClick={() => saveStatement(row.id)} />
          )
        }
        empty={<EmptyState icon={Mail} title="Nobody has been told yet" />}
      />
      {opened && <Message message={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
