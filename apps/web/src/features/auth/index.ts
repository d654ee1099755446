import type { Feature } from '../../app/feature.ts';

export default {
  redirects: { '/auth': '/auth/login' },
  routes: [
    { path: '/auth/login', title: 'Log in', layout: 'guest', load: () => import('./login.tsx') },
    { path: '/auth/signup', title: 'Sign up', layout: 'guest', load: () => import('./signup.tsx') },
    { path: '/auth/logout', title: 'Log out', layout: 'public', load: () => import('./logout.tsx') },
  ],
} satisfies Feature;
