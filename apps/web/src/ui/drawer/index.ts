export { DrawerLink } from './drawer-link.tsx';
export { DrawerLoader, DrawerPage } from './drawer-page.tsx';
export { DrawerDepth, useDrawer } from './use-drawer.ts';
