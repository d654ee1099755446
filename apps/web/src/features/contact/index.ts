import type { Feature } from '../../app/feature.ts';

export default {
  headerItems: [{ label: 'Links', order: 80, load: () => import('./header-links.tsx') }],
} satisfies Feature;
