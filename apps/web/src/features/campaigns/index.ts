import { Megaphone } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Issue'] as const;

export default {
  nav: [{ label: 'Campaigns', icon: Megaphone, path: '/campaigns', order: 45, can }],
  routes: [
    { path: '/campaigns', title: 'Campaigns', can, load: () => import('./campaigns-page.tsx') },
    { path: '/campaigns/:campaignId', title: 'Campaign', can, load: () => import('./campaign-page.tsx') },
  ],
} satisfies Feature;
