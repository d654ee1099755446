import type { Feature } from './feature.ts';

/** Every folder in features/ whose index exports a feature. */
export const FEATURES = Object.values(
  import.meta.glob<Feature>('../features/*/index.ts', { eager: true, import: 'default' }),
);
