import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Integration'] as const;

export default {
  routes: [
    {
      path: '/integrations/deliveries',
      title: 'Deliveries | Integrations',
      can,
      load: () => import('./deliveries-page.tsx'),
    },
  ],
  integrationCards: [
    { label: 'Chat', order: 20, can, load: () => import('./chat-cards.tsx') },
    { label: 'Webhooks', order: 25, can, load: () => import('./webhooks-card.tsx') },
  ],
  accountSections: [{ label: 'Notifications', order: 20, can, load: () => import('./channel-cards.tsx') }],
} satisfies Feature;
