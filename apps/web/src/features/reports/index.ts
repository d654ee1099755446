import { FileText } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Report'] as const;

export default {
  nav: [{ label: 'Reports', icon: FileText, path: '/reports', order: 90, can }],
  routes: [
    { path: '/reports/:id?', title: 'Reports', can, drawer: 'report', load: () => import('./reports-page.tsx') },
  ],
  drawerPages: { report: () => import('./report-drawer.tsx') },
} satisfies Feature;
