import { FEATURES } from '../../apps/web/src/app/features.ts';

/** Routes with a required parameter are reached through the tabs of the pages before them. */
export const pathsIn = (...layouts) =>
  FEATURES.flatMap(({ routes = [] }) => routes)
    .filter(({ layout = 'shell' }) => layouts.includes(layout))
    .map(({ path }) => path.replaceAll(/\/:\w+\?/g, ''))
    .filter((path) => !path.includes(':'));
