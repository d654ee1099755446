import { Link } from '@mui/material';
import type { ReactNode } from 'react';
import { useCan, useSession } from '../../api/session.ts';
import { linkTo } from '../../api/tenant.ts';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { Page } from '../../ui/page.tsx';

const TABS = [
  { label: 'Customers', to: '/portfolio/customers' },
  { label: 'Queue', to: '/portfolio/queue' },
  { label: 'Changes', to: '/portfolio/changes' },
  { label: 'Issues', to: '/portfolio/issues' },
  { label: 'Explore', to: '/portfolio/explore' },
  { label: 'Who is affected', to: '/portfolio/search' },
  { label: 'To release', to: '/portfolio/reports' },
  { label: 'Usage', to: '/portfolio/usage' },
];

export function PortfolioPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const can = useCan();
  const isStaff = useSession().tenants.some((tenant) => tenant.isStaff);
  const staff = [
    isStaff && { label: 'Approvals', to: '/portfolio/approvals' },
    can('view', 'Customer') && { label: 'Tiers', to: '/portfolio/tiers' },
    can('view', 'Instance') && { label: 'Staff', to: '/portfolio/staff' },
  ].filter((tab) => tab !== false);
  return (
    <Page title="Portfolio" tabs={[...TABS, ...staff]} actions={actions}>
      {children}
    </Page>
  );
}

/** Opens a page of the console in a customer's tenant. */
export function TenantLink({
  tenantId,
  path,
  children,
}: {
  tenantId: string;
  path: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Link href={linkTo(path, tenantId)} color="inherit" onClick={(event) => event.stopPropagation()}>
      {children}
    </Link>
  );
}

export function CustomerFilter(): ReactNode {
  const { tenants } = useSession();
  return (
    <ChoiceFilter isMultiple name="tenantID" label="Customer" options={tenants.map(({ id, name }) => [id, name])} />
  );
}
