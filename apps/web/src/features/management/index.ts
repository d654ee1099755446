import { SlidersHorizontal } from 'lucide-react';
import type { Asset } from '../../api/types.ts';
import type { Feature } from '../../app/feature.ts';

const isRoot = (asset: Asset): boolean => asset.isRoot;
const wasOffered = (asset: Asset): boolean => asset.confidence !== null;

export default {
  nav: [{ label: 'Management', icon: SlidersHorizontal, path: '/management', order: 80, can: ['view', 'RootAsset'] }],
  redirects: { '/management': '/management/root-assets' },
  routes: [
    {
      path: '/management/root-assets/:id?',
      title: 'Root assets | Management',
      can: ['view', 'RootAsset'],
      drawer: 'asset',
      load: () => import('./roots/root-assets-page.tsx'),
    },
    {
      path: '/management/root-assets/new/:type?',
      title: 'Add new Root Asset | Management',
      can: ['add', 'RootAsset'],
      isHiddenInDemo: true,
      load: () => import('./add/add-root-page.tsx'),
    },
    {
      path: '/management/root-asset-candidates/:id?',
      title: 'Candidates | Management',
      can: ['view', 'RootAssetCandidate'],
      drawer: 'asset',
      load: () => import('./candidates/candidates-page.tsx'),
    },
    {
      path: '/management/cloud-accounts/:id?',
      title: 'Cloud accounts | Management',
      can: ['view', 'RootAsset'],
      drawer: 'asset',
      load: () => import('./clouds/accounts-page.tsx'),
    },
    {
      path: '/management/lookalikes',
      title: 'Lookalikes | Management',
      can: ['view', 'Asset'],
      load: () => import('./lookalikes/lookalikes-page.tsx'),
    },
    {
      path: '/management/archived-assets/:id?',
      title: 'Archived assets | Management',
      can: ['view', 'Asset'],
      drawer: 'asset',
      load: () => import('./archived-page.tsx'),
    },
    {
      path: '/management/exclusions',
      title: 'Exclusions | Management',
      can: ['view', 'ScanMode'],
      load: () => import('./exclusions/exclusions-page.tsx'),
    },
    {
      path: '/management/locations',
      title: 'Locations | Management',
      can: ['view', 'Location'],
      load: () => import('./locations/locations-page.tsx'),
    },
    {
      path: '/operator/locations',
      title: 'Locations | Operator',
      can: ['view', 'Instance'],
      load: () => import('./locations/shared-page.tsx'),
    },
    {
      path: '/operator/roots',
      title: 'Root approvals | Operator',
      can: ['view', 'Instance'],
      load: () => import('./approvals/approvals-page.tsx'),
    },
  ],
  assetTabs: [
    { label: 'Evidence', order: 5, isFor: wasOffered, load: () => import('./candidates/evidence-tab.tsx') },
    {
      label: 'Account',
      order: 5,
      isFor: ({ type }) => type === 'cloud',
      load: () => import('./clouds/account-tab.tsx'),
    },
    {
      label: 'Records',
      order: 6,
      isFor: ({ type, value }) => type === 'cloud' && value.startsWith('cloudflare:'),
      load: () => import('./clouds/records-tab.tsx'),
    },
    { label: 'Status', order: 15, isFor: isRoot, load: () => import('./roots/status-tab.tsx') },
  ],
  assetActions: [
    {
      label: 'Verify',
      order: 10,
      can: ['update', 'RootAsset'],
      isFor: isRoot,
      load: () => import('./roots/verify-button.tsx'),
    },
    {
      label: 'Change location',
      order: 11,
      can: ['update', 'Location'],
      isFor: (asset) => asset.isRoot && asset.type !== 'organization',
      load: () => import('./locations/assign-button.tsx'),
    },
    {
      label: 'Approve or decline',
      order: 10,
      can: ['update', 'RootAssetCandidate'],
      isFor: wasOffered,
      load: () => import('./candidates/decide-one.tsx'),
    },
  ],
  banners: [
    {
      label: 'Refused credentials',
      order: 21,
      can: ['view', 'RootAsset'],
      load: () => import('./clouds/refused-banner.tsx'),
    },
    { label: 'Missing proof', order: 20, can: ['view', 'RootAsset'], load: () => import('./roots/proof-banner.tsx') },
  ],
} satisfies Feature;
