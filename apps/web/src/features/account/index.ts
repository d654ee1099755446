import type { Feature } from '../../app/feature.ts';

export default {
  redirects: { '/account': '/account/general' },
  routes: [{ path: '/account/:tab', title: 'Account', isHiddenInDemo: true, load: () => import('./account-page.tsx') }],
  accountTabs: [{ label: 'General', path: 'general', order: 10, load: () => import('./general-tab.tsx') }],
} satisfies Feature;
