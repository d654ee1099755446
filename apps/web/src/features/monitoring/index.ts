import { Activity } from 'lucide-react';
import type { Asset } from '../../api/types.ts';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Traffic'] as const;
const TRAFFIC = '/monitoring/network-traffic';

const isOwn = (asset: Asset): boolean => !asset.isRootCandidate && !asset.isFalsePositive;
const isAddress = (asset: Asset): boolean => isOwn(asset) && (asset.type === 'ipv4' || asset.type === 'ipv6');
const isHost = (asset: Asset): boolean =>
  isAddress(asset) || (isOwn(asset) && (asset.type === 'domain' || asset.type === 'cidr'));

export default {
  nav: [{ label: 'Monitoring', icon: Activity, path: '/monitoring', order: 60, can }],
  redirects: { '/monitoring': TRAFFIC, '/network-traffic': TRAFFIC },
  routes: [
    { path: TRAFFIC, title: 'Network traffic', can, load: () => import('./traffic-page.tsx') },
    {
      path: '/monitoring/indicators-of-compromise',
      title: 'Indicators of compromise',
      can,
      load: () => import('./iocs-page.tsx'),
    },
    { path: '/monitoring/sources', title: 'Traffic sources', can, load: () => import('./setup/sources-page.tsx') },
    {
      path: '/monitoring/settings',
      title: 'Monitoring settings',
      can,
      load: () => import('./setup/settings-page.tsx'),
    },
  ],
  assetTabs: [
    { label: 'Traffic', order: 143, can, isFor: isHost, load: () => import('./traffic-tab.tsx') },
    { label: 'IoCs', order: 146, can, isFor: isHost, load: () => import('./iocs-tab.tsx') },
  ],
  assetSections: [
    { label: 'Network traffic', order: 40, can, isFor: isAddress, load: () => import('./traffic-section.tsx') },
  ],
} satisfies Feature;
