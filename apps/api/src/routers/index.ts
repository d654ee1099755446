import { router } from '../procedures.ts';
import * as assetActions from './asset-actions.ts';
import * as assetDictionaries from './asset-dictionaries.ts';
import * as assets from './assets.ts';
import * as auth from './auth.ts';
import * as exclusions from './exclusions.ts';
import * as feeds from './feeds.ts';
import * as health from './health.ts';
import * as issues from './issues.ts';
import * as rootApprovals from './root-approvals.ts';
import * as roots from './roots.ts';
import * as scans from './scans.ts';

export const appRouter = router({
  assetActions: { ...assetActions },
  assetDictionaries: { ...assetDictionaries },
  assets: { ...assets },
  auth: { ...auth },
  exclusions: { ...exclusions },
  feeds: { ...feeds },
  health: { ...health },
  issues: { ...issues },
  rootApprovals: { ...rootApprovals },
  roots: { ...roots },
  scans: { ...scans },
});

export type AppRouter = typeof appRouter;
