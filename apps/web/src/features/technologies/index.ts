import { Layers } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Technology'] as const;

export default {
  nav: [{ label: 'Technologies', icon: Layers, path: '/technologies', order: 70, can }],
  redirects: { '/technologies': '/technologies/detected' },
  routes: [
    {
      path: '/technologies/detected/:id?',
      title: 'Technologies',
      can,
      drawer: 'technology',
      load: () => import('./technologies-page.tsx'),
    },
  ],
  drawerPages: { technology: () => import('./technology-drawer.tsx') },
  assetTabs: [
    {
      label: 'Technologies',
      order: 70,
      can,
      isFor: ({ isRootCandidate }) => !isRootCandidate,
      load: () => import('./asset-technologies-tab.tsx'),
    },
  ],
  dashboardCards: [
    { label: 'New technologies', order: 223, span: 6, can, load: () => import('./new-technologies-card.tsx') },
  ],
} satisfies Feature;
