import { Waypoints } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  nav: [{ label: 'Graph', icon: Waypoints, path: '/graph', order: 20, can: ['view', 'Asset'] }],
  routes: [{ path: '/graph', title: 'Graph', can: ['view', 'Asset'], load: () => import('./graph-page.tsx') }],
  assetTabs: [
    {
      label: 'Discovery Graph',
      order: 80,
      isFor: ({ isRoot }) => !isRoot,
      load: () => import('./discovery-graph-tab.tsx'),
    },
    {
      label: 'Dependency Graph',
      order: 90,
      isFor: (asset) => !asset.isRootCandidate && !asset.isFalsePositive,
      load: () => import('./dependency-graph-tab.tsx'),
    },
  ],
} satisfies Feature;
