import type { Feature } from '../../app/feature.ts';

export default {
  headerItems: [{ label: 'Help', order: 90, load: () => import('./help-button.tsx') }],
} satisfies Feature;
