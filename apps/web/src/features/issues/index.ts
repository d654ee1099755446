import { ShieldAlert } from 'lucide-react';
import type { Feature, Route } from '../../app/feature.ts';
import { ISSUE_LISTS } from './lists.ts';

const listAt = (path: string, title: string): Route => ({
  path: `/issues/${path}/:id?`,
  title,
  can: ['view', 'Issue'],
  drawer: 'issue',
  load: () => import('./issues-page.tsx'),
});

export default {
  nav: [{ label: 'Issues', icon: ShieldAlert, path: '/issues', order: 40, can: ['view', 'Issue'] }],
  redirects: { '/issues': '/issues/open' },
  routes: [
    ...ISSUE_LISTS.map(({ path, label }) => listAt(path, `${label} | Issues`)),
    listAt('vulnerabilities', 'Issues'),
  ],
  drawerPages: { issue: () => import('./issue-drawer.tsx') },
  assetTabs: [
    {
      label: 'Issues',
      order: 20,
      isFor: (asset) => !asset.isRootCandidate && !asset.isFalsePositive,
      load: () => import('./asset-issues-tab.tsx'),
    },
  ],
} satisfies Feature;
