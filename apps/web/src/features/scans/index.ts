import { Radar } from 'lucide-react';
import type { Feature, Loader, Route } from '../../app/feature.ts';

const at = (path: string, title: string, load: Loader): Route => ({
  path: `/scans/${path}`,
  title: `${title} | Scans`,
  can: ['view', 'Scan'],
  load,
});

export default {
  nav: [{ label: 'Scans', icon: Radar, path: '/scans', order: 75, can: ['view', 'Scan'] }],
  redirects: { '/scans': '/scans/history' },
  routes: [
    { ...at('history/:id?', 'History', () => import('./history-page.tsx')), drawer: 'scan' },
    at('changes', 'Changes', () => import('./changes-page.tsx')),
    at('coverage', 'Coverage', () => import('./coverage-page.tsx')),
    at('schedule', 'Schedule', () => import('./schedule-page.tsx')),
  ],
  drawerPages: { scan: () => import('./scan-drawer.tsx') },
  assetTabs: [
    {
      label: 'Coverage',
      order: 25,
      can: ['view', 'Scan'],
      isFor: ({ type, isRoot, isRootCandidate, isDependency }) =>
        isRoot || (['domain', 'ipv4', 'ipv6', 'port'].includes(type) && !isRootCandidate && !isDependency),
      load: () => import('./coverage-tab.tsx'),
    },
  ],
} satisfies Feature;
