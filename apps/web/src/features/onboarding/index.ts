import type { Feature } from '../../app/feature.ts';

export default {
  routes: [
    {
      path: '/onboarding',
      title: 'Welcome',
      layout: 'plain',
      can: ['view', 'RootAsset'],
      isHiddenInDemo: true,
      load: () => import('./onboarding-page.tsx'),
    },
  ],
} satisfies Feature;
