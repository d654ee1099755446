import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    {
      path: '/management/sources',
      title: 'Sources | Management',
      can: ['view', 'Feed'],
      load: () => import('./sources-page.tsx'),
    },
  ],
} satisfies Feature;
