import { Boxes } from 'lucide-react';
import type { Asset } from '../../api/types.ts';
import type { Feature } from '../../app/feature.ts';

const isRoot = (asset: Asset): boolean => asset.isRoot;

export default {
  nav: [{ label: 'Assets', icon: Boxes, path: '/assets', order: 30, can: ['view', 'Asset'] }],
  redirects: { '/assets': '/assets/all' },
  routes: [
    {
      path: '/assets/:tab/:id?',
      title: 'Assets',
      can: ['view', 'Asset'],
      drawer: 'asset',
      load: () => import('./assets-page.tsx'),
    },
  ],
  drawerPages: { asset: () => import('./drawer/asset-drawer.tsx') },
  assetTabs: [
    {
      label: 'Overview',
      order: 10,
      isFor: (asset) => asset.type !== 'organization' && !asset.isRootCandidate,
      load: () => import('./drawer/overview-tab.tsx'),
    },
    { label: 'Assets', order: 30, isFor: isRoot, load: () => import('./drawer/assets-tab.tsx') },
    { label: 'Subdomains', order: 40, isFor: isRoot, load: () => import('./drawer/subdomains-tab.tsx') },
    {
      label: 'DNS',
      order: 60,
      isFor: ({ type, metadata }) => type === 'domain' || Boolean(metadata?.dns),
      load: () => import('./drawer/dns-tab.tsx'),
    },
  ],
} satisfies Feature;
