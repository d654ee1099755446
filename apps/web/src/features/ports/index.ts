import { EthernetPort } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

export default {
  nav: [{ label: 'Ports', icon: EthernetPort, path: '/ports', order: 50, can: ['view', 'Asset'] }],
  routes: [
    {
      path: '/ports/:id?',
      title: 'Ports',
      can: ['view', 'Asset'],
      drawer: 'asset',
      load: () => import('./ports-page.tsx'),
    },
  ],
  assetTabs: [
    {
      label: 'Ports',
      order: 50,
      isFor: ({ type, isDependency, isRootCandidate }) =>
        type === 'ipv4' || type === 'ipv6' || (type === 'domain' && !isDependency && !isRootCandidate),
      load: () => import('./ports-tab.tsx'),
    },
    {
      label: 'SSL Certificate',
      order: 100,
      isFor: ({ metadata }) => Boolean(metadata?.sslCertificate),
      load: () => import('./certificate-tab.tsx'),
    },
    {
      label: 'SSL Connection',
      order: 110,
      isFor: ({ metadata }) => Boolean(metadata?.sslConnection),
      load: () => import('./connection-tab.tsx'),
    },
  ],
  assetSections: [
    {
      label: 'Certificate',
      order: 10,
      isFor: ({ metadata }) => Boolean(metadata?.sslCertificate),
      load: () => import('./certificate-summary.tsx'),
    },
  ],
} satisfies Feature;
