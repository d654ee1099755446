import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    { path: '/auth/full-account', title: 'Log in', layout: 'public', load: () => import('./full-account.tsx') },
    {
      path: '/practice',
      title: 'Practice network',
      can: ['view', 'Instance'],
      load: () => import('./practice-page.tsx'),
    },
  ],
  headerItems: [{ label: 'Demo', order: 0, load: () => import('./demo-notice.tsx') }],
} satisfies Feature;
