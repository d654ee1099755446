import { Plug } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  nav: [
    {
      label: 'Integrations',
      icon: Plug,
      path: '/integrations',
      order: 110,
      isAtBottom: true,
      can: ['view', 'Integration'],
    },
  ],
  routes: ['/integrations', '/integrations/slack/oauth/callback'].map((path) => ({
    path,
    title: 'Integrations',
    can: ['view', 'Integration'],
    load: () => import('./integrations-page.tsx'),
  })),
  integrationCards: [{ label: 'API', order: 30, load: () => import('./api-card.tsx') }],
} satisfies Feature;
