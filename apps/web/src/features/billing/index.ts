import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Instance'] as const;

export default {
  routes: [
    {
      path: '/offer',
      title: 'Offer',
      can: ['view', 'Billing'],
      isHiddenInDemo: true,
      load: () => import('./offer-page.tsx'),
    },
    { path: '/operator/plans', title: 'Plans | Operator', can, load: () => import('./operator/plans-page.tsx') },
  ],
  accountTabs: [
    { label: 'Billing', path: 'billing', order: 20, can: ['view', 'Billing'], load: () => import('./billing-tab.tsx') },
  ],
  banners: [{ label: 'Plan', order: 4, can: ['view', 'Statistics'], load: () => import('./plan-banner.tsx') }],
  dashboardCards: [
    {
      label: 'Trial',
      order: 90,
      span: 12,
      isShown: ({ tenant }) => tenant?.isTrial === true && !tenant.isExpired,
      load: () => import('./trial-card.tsx'),
    },
  ],
} satisfies Feature;
