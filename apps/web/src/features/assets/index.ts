import { Boxes } from 'lucide-react';
import type { Asset } from '../../api/types.ts';
import type { Feature } from '../../app/feature.ts';

const isRoot = (asset: Asset): boolean => asset.isRoot;
const has =
  (kind: keyof NonNullable<Asset['metadata']>) =>
  (asset: Asset): boolean =>
    Boolean(asset.metadata?.[kind]);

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
      isFor: (asset) => asset.type === 'domain' || has('dns')(asset),
      load: () => import('./drawer/dns-tab.tsx'),
    },
    { label: 'Subnetworks', order: 120, isFor: has('subnetwork'), load: () => import('./drawer/subnetwork-tab.tsx') },
    { label: 'Screenshot', order: 130, isFor: has('screenshot'), load: () => import('./drawer/screenshot-tab.tsx') },
    { label: 'Whois', order: 140, isFor: has('whoisRecord'), load: () => import('./drawer/whois-tab.tsx') },
    { label: 'Events', order: 150, can: ['view', 'Log'], load: () => import('./drawer/events-tab.tsx') },
  ],
} satisfies Feature;
