import { Link, ToggleButton, ToggleButtonGroup } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useCan, useSession } from '../../api/session.ts';
import { linkTo } from '../../api/tenant.ts';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { Link as RouterLink } from '../../ui/link.tsx';
import { Page, type PageTab } from '../../ui/page.tsx';

interface Section {
  label: string;
  tabs: PageTab[];
}

function useSections(): Section[] {
  const can = useCan();
  const isStaff = useSession().tenants.some((tenant) => tenant.isStaff);
  const daily = [
    { label: 'Queue', to: '/portfolio/queue' },
    { label: 'Changes', to: '/portfolio/changes' },
    { label: 'Issues', to: '/portfolio/issues' },
    isStaff && { label: 'Approvals', to: '/portfolio/approvals' },
    { label: 'To release', to: '/portfolio/reports' },
    { label: 'Explore', to: '/portfolio/explore' },
    { label: 'Who is affected', to: '/portfolio/search' },
  ];
  const setUp = [
    { label: 'Customers', to: '/portfolio/customers' },
    can('view', 'Customer') && { label: 'Tiers', to: '/portfolio/tiers' },
    can('view', 'Instance') && { label: 'Staff', to: '/portfolio/staff' },
    { label: 'Usage', to: '/portfolio/usage' },
  ];
  return [
    { label: 'Daily work', tabs: daily.filter((tab) => tab !== false) },
    { label: 'Set-up and records', tabs: setUp.filter((tab) => tab !== false) },
  ];
}

export function PortfolioPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const { pathname } = useLocation();
  const sections = useSections();
  const current = sections.find(({ tabs }) => tabs.some(({ to }) => pathname.startsWith(to))) ?? sections[0];
  const switcher = (
    <ToggleButtonGroup aria-label="Portfolio" value={current?.label} exclusive sx={{ ml: 1.5 }}>
      {sections.map(({ label, tabs: [first] }) => (
        <ToggleButton
          key={label}
          value={label}
          component={RouterLink}
          to={first?.to ?? ''}
          aria-pressed={undefined}
          aria-current={label === current?.label}
          sx={{ whiteSpace: 'nowrap' }}
        >
          {label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
  return (
    <Page title="Portfolio" besideTitle={switcher} tabs={current?.tabs} actions={actions}>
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
