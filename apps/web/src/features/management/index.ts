import { SlidersHorizontal } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  nav: [{ label: 'Management', icon: SlidersHorizontal, path: '/management', order: 80, can: ['view', 'RootAsset'] }],
  redirects: { '/management': '/management/root-assets' },
  routes: [
    {
      path: '/management/root-assets/:id?',
      title: 'Root assets | Management',
      can: ['view', 'RootAsset'],
      drawer: 'asset',
      load: () => import('./root-assets-page.tsx'),
    },
    {
      path: '/management/root-assets/new/:type?',
      title: 'Add new Root Asset | Management',
      can: ['add', 'RootAsset'],
      load: () => import('./add-root-page.tsx'),
    },
  ],
  assetActions: [
    {
      label: 'Verify',
      order: 10,
      can: ['update', 'RootAsset'],
      isFor: ({ isRoot }) => isRoot,
      load: () => import('./verify-button.tsx'),
    },
  ],
} satisfies Feature;
