import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Feed'] as const;

export default {
  routes: [{ path: '/feeds', title: 'Feeds', can, load: () => import('./feeds-page.tsx') }],
  headerItems: [{ label: 'Feeds', order: 80, can, load: () => import('./feeds-status.tsx') }],
} satisfies Feature;
