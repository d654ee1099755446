import { LayoutDashboard } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  nav: [{ label: 'Dashboard', icon: LayoutDashboard, path: '/', order: 10, can: ['view', 'Statistics'] }],
  routes: [{ path: '/', title: 'Dashboard', can: ['view', 'Statistics'], load: () => import('./dashboard-page.tsx') }],
  dashboardCards: [
    { label: 'Recent issues', order: 220, span: 6, load: () => import('./cards/recent-issues.tsx') },
    { label: 'New assets', order: 230, span: 6, load: () => import('./cards/new-assets.tsx') },
  ],
} satisfies Feature;
