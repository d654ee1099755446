import type { Feature } from '../../app/feature.ts';

export default {
  redirects: { '/account': '/account/general' },
  routes: [{ path: '/account/:tab', title: 'Account', isHiddenInDemo: true, load: () => import('./account-page.tsx') }],
  accountTabs: [
    { label: 'General', path: 'general', order: 10, load: () => import('./general-tab.tsx') },
    {
      label: 'Team Members',
      path: 'team-members',
      order: 30,
      can: ['view', 'TeamMember'],
      load: () => import('./team/team-tab.tsx'),
    },
    {
      label: 'Groups',
      path: 'groups',
      order: 40,
      can: ['update', 'Group'],
      load: () => import('./groups/groups-tab.tsx'),
    },
    { label: 'API Keys', path: 'api-keys', order: 50, load: () => import('./api-keys/api-keys-tab.tsx') },
    {
      label: 'Branding',
      path: 'branding',
      order: 60,
      isShown: ({ tenant, isOperator }) => isOperator || tenant?.role === 'admin',
      load: () => import('./branding/branding-tab.tsx'),
    },
  ],
  accountSections: [
    { label: 'Scanner', order: 50, can: ['update', 'GlobalScanConfig'], load: () => import('./scanner-card.tsx') },
  ],
} satisfies Feature;
