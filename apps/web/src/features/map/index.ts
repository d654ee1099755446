import type { Feature } from '../../app/feature.ts';

export default {
  dashboardCards: [{ label: 'Asset map', order: 400, span: 12, load: () => import('./map-card.tsx') }],
  assetSections: [
    {
      label: 'Location',
      order: 50,
      isFor: ({ type }) => type === 'ipv4' || type === 'ipv6',
      load: () => import('./location-section.tsx'),
    },
  ],
} satisfies Feature;
