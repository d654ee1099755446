import { ScanSearch } from 'lucide-react';
import type { Feature } from '../../app/feature.ts';

const can = ['view', 'Asset'] as const;

export default {
  nav: [{ label: 'Explore', icon: ScanSearch, path: '/search', order: 35, can }],
  routes: [
    { path: '/search', title: 'Explore', can, load: () => import('./search-page.tsx') },
    { path: '/search/saved', title: 'Saved queries | Explore', can, load: () => import('./saved/saved-page.tsx') },
    { path: '/search/library', title: 'Library | Explore', can, load: () => import('./saved/library-page.tsx') },
    {
      path: '/portfolio/explore',
      title: 'Explore | Portfolio',
      can: ['view', 'Portfolio'],
      load: () => import('./portfolio-search-page.tsx'),
    },
  ],
  headerItems: [{ label: 'Search', order: 0, can, load: () => import('./search-button.tsx') }],
} satisfies Feature;
