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
  banners: [{ label: 'Demo', order: 1, load: () => import('./demo-banner.tsx') }],
} satisfies Feature;
