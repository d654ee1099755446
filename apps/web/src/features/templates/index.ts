import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    {
      path: '/operator/templates',
      title: 'Templates | Operator',
      can: ['view', 'Instance'],
      load: () => import('./templates-page.tsx'),
    },
  ],
} satisfies Feature;
