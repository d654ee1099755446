import { createBrowserRouter, replace, type RouteObject } from 'react-router';
import { ErrorPage, NotFound } from './error-pages.tsx';
import type { Route } from './feature.ts';
import { FEATURES } from './features.ts';
import { GuestsOnly } from './guests-only.tsx';
import { OutsideDemo } from './outside-demo.tsx';
import { Root } from './root.tsx';

const routesIn = (layout: Route['layout']): RouteObject[] =>
  FEATURES.flatMap(({ routes = [] }) => routes)
    .filter((route) => (route.layout ?? 'shell') === layout)
    .map((route) => ({
      path: route.path,
      handle: route,
      lazy: async () => ({ Component: (await route.load()).default }),
    }));

const redirects: RouteObject[] = FEATURES.flatMap((feature) => Object.entries(feature.redirects ?? {})).map(
  ([path, to]) => ({
    path,
    element: null,
    loader: ({ request }) => replace(`${to}${new URL(request.url).search}`),
  }),
);

const guard = (name: 'SignedIn' | 'Permitted') => async () => ({ Component: (await import('./guards.tsx'))[name] });

const notFound: RouteObject = { path: '*', handle: { title: 'Not found' }, Component: NotFound };

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: ErrorPage,
    HydrateFallback: () => null,
    children: [
      ...redirects,
      {
        Component: OutsideDemo,
        children: [...routesIn('public'), { Component: GuestsOnly, children: routesIn('guest') }],
      },
      {
        lazy: guard('SignedIn'),
        children: [
          { lazy: guard('Permitted'), children: routesIn('plain') },
          {
            lazy: async () => ({ Component: (await import('./shell/shell.tsx')).Shell }),
            children: [
              { lazy: guard('Permitted'), ErrorBoundary: ErrorPage, children: [...routesIn('shell'), notFound] },
            ],
          },
        ],
      },
    ],
  },
]);
