import { useMatches } from 'react-router';
import type { Route } from './feature.ts';

/** The definition of the route on show. */
export const useRoute = (): Partial<Route> => useMatches().at(-1)?.handle ?? {};
