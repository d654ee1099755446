import { isProviding, servedBy } from '@foreshore/shared/campaigns';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { Button } from '@mui/material';
import { Megaphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../api/session.ts';
import { Link } from '../ui/link.tsx';

/** The tenants that a campaign of this person's would cover. There are none for someone who may not start one. */
export function useCampaignScope(): { isProviders: boolean; tenants: TenantRef[] } {
  const session = useSession();
  const served = servedBy(session);
  const isProviders = isProviding(served);
  const reach = isProviders ? served : session.tenants.filter(({ id }) => id === session.tenant?.id);
  return { isProviders, tenants: reach.filter(({ role }) => role !== 'viewer' && !session.isDemo) };
}

interface Props {
  /** What the form starts with. */
  query?: string;
  versionFrom?: string;
  versionBelow?: string;
  tenantID?: string[];
}

export function StartCampaign({ query = '', versionFrom, versionBelow, tenantID = [] }: Props): ReactNode {
  if (useCampaignScope().tenants.length === 0) return null;
  const range = [versionFrom && `>= ${versionFrom}`, versionBelow && `< ${versionBelow}`].filter(Boolean).join(', ');
  const isCve = /\bcve(?![a-z])|^(?:199\d|20\d\d)-\d{4,}$/i.test(query);
  const given = [
    ['new', 'true'],
    [isCve ? 'cves' : 'product', `${query} ${range}`.trim()],
    ...tenantID.map((id) => ['tenantID', id]),
  ];
  const search = new URLSearchParams(given.filter(([, value]) => value));
  return (
    <Button component={Link} to={`/campaigns?${search}`} variant="contained" startIcon={<Megaphone />}>
      Start a campaign
    </Button>
  );
}
