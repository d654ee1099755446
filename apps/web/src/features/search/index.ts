import type { Feature } from '../../app/feature.ts';

export default {
  headerItems: [{ label: 'Search', order: 0, can: ['view', 'Asset'], load: () => import('./search-button.tsx') }],
} satisfies Feature;
