import { LayoutDashboard } from 'lucide-react';
import type { Session } from '../../api/types.ts';
import type { Feature } from '../../app/feature.ts';

/** One scan makes no history. */
const isRescanned = ({ tenant }: Session): boolean => !tenant?.isTrial;

export default {
  nav: [{ label: 'Dashboard', icon: LayoutDashboard, path: '/', order: 10, can: ['view', 'Statistics'] }],
  routes: [{ path: '/', title: 'Dashboard', can: ['view', 'Statistics'], load: () => import('./dashboard-page.tsx') }],
  dashboardCards: [
    { label: 'Grade', order: 90, span: 12, load: () => import('./cards/grade.tsx') },
    { label: 'Findings', order: 100, span: 12, load: () => import('./cards/findings.tsx') },
    { label: 'Fix first', order: 110, span: 8, load: () => import('./cards/fix-first.tsx') },
    {
      label: 'By severity',
      order: 120,
      span: 4,
      load: async () => ({ default: (await import('../../widgets/charts/issue-cards.tsx')).BySeverity }),
    },
    {
      label: 'Over time',
      isShown: isRescanned,
      order: 200,
      span: 8,
      load: () => import('../../widgets/charts/severity-trend.tsx'),
    },
    {
      label: 'What changed',
      isShown: isRescanned,
      order: 201,
      span: 4,
      load: () => import('./cards/what-changed.tsx'),
    },
    { label: 'Recent issues', order: 220, span: 8, load: () => import('./cards/recent-issues.tsx') },
    {
      label: 'By score',
      order: 221,
      span: 4,
      load: async () => ({ default: (await import('../../widgets/charts/issue-cards.tsx')).ByScore }),
    },
    { label: 'New assets', order: 222, span: 6, load: () => import('./cards/new-assets.tsx') },
    { label: 'Inventory', order: 390, span: 12, load: () => import('./cards/inventory.tsx') },
  ],
} satisfies Feature;
