import { ShieldAlert } from 'lucide-react';
import type { Feature, Loader, Route } from '../../app/feature.ts';
import { ISSUE_LISTS } from './lists.ts';

const at = (path: string, title: string, load: Loader, drawer?: string): Route => ({
  path: `/issues/${path}${drawer ? '/:id?' : ''}`,
  title: `${title} | Issues`,
  can: ['view', 'Issue'],
  drawer,
  load,
});

const loadList = (): ReturnType<Loader> => import('./list-page.tsx');
const loadOverview = (): ReturnType<Loader> => import('./overview-page.tsx');

export default {
  nav: [{ label: 'Issues', icon: ShieldAlert, path: '/issues', order: 40, can: ['view', 'Issue'] }],
  redirects: { '/issues': '/issues/overview' },
  routes: [
    at('overview', 'Overview', loadOverview),
    at('fix-first', 'Fix first', () => import('./fix-first-page.tsx')),
    ...ISSUE_LISTS.map(({ path, label }) => at(path, label, loadList, 'issue')),
    at('vulnerabilities', 'Vulnerabilities', loadList, 'issue'),
    at('past', 'Open on a past day', () => import('./past-page.tsx'), 'issue'),
    at('rules', 'Rules', () => import('./rules/rules-page.tsx')),
    at('imports', 'Imports', () => import('./imports/imports-page.tsx')),
    { ...at('imports/new', 'Import findings', () => import('./imports/upload-page.tsx')), can: ['add', 'Issue'] },
    at('due-dates', 'Due dates', () => import('./due-dates-page.tsx')),
  ],
  drawerPages: {
    issue: () => import('./drawer/issue-drawer.tsx'),
    misconfiguration: () => import('./drawer/issue-drawer.tsx'),
  },
  assetTabs: [
    {
      label: 'Issues',
      order: 20,
      isFor: (asset) => !asset.isRootCandidate && !asset.isFalsePositive,
      load: () => import('./asset-issues-tab.tsx'),
    },
  ],
} satisfies Feature;
