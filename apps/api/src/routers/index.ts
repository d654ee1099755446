import { router } from '../procedures.ts';
import * as assets from './assets.ts';
import * as auth from './auth.ts';
import * as feeds from './feeds.ts';
import * as health from './health.ts';
import * as issues from './issues.ts';
import * as roots from './roots.ts';
import * as scans from './scans.ts';

export const appRouter = router({
  assets: { ...assets },
  auth: { ...auth },
  feeds: { ...feeds },
  health: { ...health },
  issues: { ...issues },
  roots: { ...roots },
  scans: { ...scans },
});

export type AppRouter = typeof appRouter;
