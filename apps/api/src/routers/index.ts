import { router } from '../procedures.ts';
import * as assetActions from './asset-actions.ts';
import * as assetDictionaries from './asset-dictionaries.ts';
import * as assets from './assets.ts';
import * as auth from './auth.ts';
import * as changes from './changes.ts';
import * as exclusions from './exclusions.ts';
import * as feeds from './feeds.ts';
import * as fixFirst from './fix-first.ts';
import * as health from './health.ts';
import * as issues from './issues.ts';
import * as misconfigurations from './misconfigurations.ts';
import * as rootApprovals from './root-approvals.ts';
import * as roots from './roots.ts';
import * as scans from './scans.ts';
import * as stats from './stats.ts';

export const appRouter = router({
  assetActions: { ...assetActions },
  assetDictionaries: { ...assetDictionaries },
  assets: { ...assets },
  auth: { ...auth },
  changes: { ...changes },
  exclusions: { ...exclusions },
  feeds: { ...feeds },
  fixFirst: { ...fixFirst },
  health: { ...health },
  issues: { ...issues },
  misconfigurations: { ...misconfigurations },
  rootApprovals: { ...rootApprovals },
  roots: { ...roots },
  scans: { ...scans },
  stats: { ...stats },
});

export type AppRouter = typeof appRouter;
