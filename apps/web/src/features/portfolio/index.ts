import { Building2 } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Portfolio'] as const;

export default {
  nav: [
    {
      label: 'Portfolio',
      icon: Building2,
      path: '/portfolio',
      order: 115,
      isAtBottom: true,
      isShown: ({ tenants, isOperator, isStaffAdmin }) => tenants.length > 1 || isOperator || isStaffAdmin,
    },
  ],
  redirects: { '/portfolio': '/portfolio/customers' },
  routes: [
    { path: '/portfolio/customers', title: 'Customers | Portfolio', can, load: () => import('./customers-page.tsx') },
    { path: '/portfolio/issues', title: 'Issues | Portfolio', can, load: () => import('./issues-page.tsx') },
    { path: '/portfolio/queue', title: 'Queue | Portfolio', can, load: () => import('./queue/queue-page.tsx') },
    { path: '/portfolio/changes', title: 'Changes | Portfolio', can, load: () => import('./changes-page.tsx') },
    { path: '/portfolio/search', title: 'Who is affected | Portfolio', can, load: () => import('./exposure-page.tsx') },
    { path: '/portfolio/reports', title: 'To release | Portfolio', can, load: () => import('./drafts-page.tsx') },
    { path: '/portfolio/usage', title: 'Usage | Portfolio', can, load: () => import('./usage-page.tsx') },
    {
      path: '/portfolio/customers/archived',
      title: 'Archived customers | Portfolio',
      can: ['view', 'Customer'],
      load: () => import('./customers/archived-page.tsx'),
    },
    {
      path: '/portfolio/approvals',
      title: 'Approvals | Portfolio',
      can,
      load: () => import('./approvals/approvals-page.tsx'),
    },
    {
      path: '/portfolio/tiers',
      title: 'Tiers | Portfolio',
      can: ['view', 'Customer'],
      load: () => import('./tiers/tiers-page.tsx'),
    },
    {
      path: '/portfolio/tiers/:id',
      title: 'Tier | Portfolio',
      can: ['view', 'Customer'],
      load: () => import('./tiers/tier-page.tsx'),
    },
    {
      path: '/portfolio/staff',
      title: 'Staff | Portfolio',
      can: ['view', 'Instance'],
      load: () => import('./staff-page.tsx'),
    },
  ],
  drawerPages: { action: () => import('./queue/row-drawer.tsx') },
  accountSections: [
    { label: 'Usage and data', order: 90, can: ['view', 'Tenant'], load: () => import('./tenant-data-card.tsx') },
  ],
  banners: [
    {
      label: 'Tenant standing',
      order: 5,
      can: ['view', 'GlobalScanConfig'],
      load: () => import('./standing-banner.tsx'),
    },
  ],
} satisfies Feature;
