import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

const TABS = [
  { label: 'Search', to: '/search' },
  { label: 'Saved queries', to: '/search/saved' },
  { label: 'Library', to: '/search/library' },
];

export const searchLink = (query: string): string => `/search?${new URLSearchParams({ query })}`;

export const ExplorePage = (props: { actions?: ReactNode; children: ReactNode }): ReactNode => (
  <Page title="Explore" description="Ask anything about your assets" tabs={TABS} {...props} />
);
