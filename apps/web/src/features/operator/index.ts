import { ServerCog } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Instance'] as const;

export default {
  nav: [{ label: 'Operator', icon: ServerCog, path: '/operator', order: 120, isAtBottom: true, can }],
  redirects: { '/operator': '/operator/tenants' },
  routes: [
    { path: '/operator/messages', title: 'Messages | Operator', can, load: () => import('./messages-page.tsx') },
    { path: '/operator/tenants', title: 'Tenants | Operator', can, load: () => import('./tenants-page.tsx') },
    { path: '/operator/accounts', title: 'Accounts | Operator', can, load: () => import('./accounts-page.tsx') },
    { path: '/operator/authorities', title: 'Authority | Operator', can, load: () => import('./authorities-page.tsx') },
    { path: '/operator/abuse', title: 'Abuse | Operator', can, load: () => import('./abuse-page.tsx') },
    {
      path: '/operator/workers',
      title: 'Queues and workers | Operator',
      can,
      load: () => import('./workers-page.tsx'),
    },
  ],
} satisfies Feature;
