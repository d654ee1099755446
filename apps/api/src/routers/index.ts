import { router } from '../procedures.ts';
import * as account from './account.ts';
import * as apiKeys from './api-keys.ts';
import * as approvals from './approvals.ts';
import * as assetActions from './asset-actions.ts';
import * as assetDictionaries from './asset-dictionaries.ts';
import * as assets from './assets.ts';
import * as auditLog from './audit-log.ts';
import * as auth from './auth.ts';
import * as billing from './billing.ts';
import * as campaigns from './campaigns.ts';
import * as changes from './changes.ts';
import * as chat from './chat.ts';
import * as clouds from './clouds.ts';
import * as comments from './comments.ts';
import * as consoleErrors from './console-errors.ts';
import * as contact from './contact.ts';
import * as coverage from './coverage.ts';
import * as customers from './customers.ts';
import * as demo from './demo.ts';
import * as desk from './desk.ts';
import * as exclusions from './exclusions.ts';
import * as feeds from './feeds.ts';
import * as findings from './findings.ts';
import * as fixFirst from './fix-first.ts';
import * as groups from './groups.ts';
import * as health from './health.ts';
import * as indicators from './indicators.ts';
import * as instance from './instance.ts';
import * as issues from './issues.ts';
import * as jira from './jira.ts';
import * as locations from './locations.ts';
import * as lookalikes from './lookalikes.ts';
import * as misconfigurations from './misconfigurations.ts';
import * as notifications from './notifications.ts';
import * as plans from './plans.ts';
import * as policy from './policy.ts';
import * as portfolio from './portfolio.ts';
import * as reports from './reports.ts';
import * as rootApprovals from './root-approvals.ts';
import * as roots from './roots.ts';
import * as rules from './rules.ts';
import * as savedQueries from './saved-queries.ts';
import * as savedViews from './saved-views.ts';
import * as scans from './scans.ts';
import * as screenshots from './screenshots.ts';
import * as search from './search.ts';
import * as sharedLocations from './shared-locations.ts';
import * as singleSignOn from './single-sign-on.ts';
import * as sources from './sources.ts';
import * as ssoConnections from './sso-connections.ts';
import * as staff from './staff.ts';
import * as stats from './stats.ts';
import * as style from './style.ts';
import * as team from './team.ts';
import * as technologies from './technologies.ts';
import * as templates from './templates.ts';
import * as tenant from './tenant.ts';
import * as tickets from './tickets.ts';
import * as tiers from './tiers.ts';
import * as tracker from './tracker.ts';
import * as trafficDictionaries from './traffic-dictionaries.ts';
import * as traffic from './traffic.ts';
import * as userSettings from './user-settings.ts';
import * as webhooks from './webhooks.ts';

export const appRouter = router({
  account: { ...account },
  apiKeys: { ...apiKeys },
  approvals: { ...approvals },
  assetActions: { ...assetActions },
  assetDictionaries: { ...assetDictionaries },
  assets: { ...assets },
  auditLog: { ...auditLog },
  auth: { ...auth },
  billing: { ...billing },
  campaigns: { ...campaigns },
  changes: { ...changes },
  chat: { ...chat },
  clouds: { ...clouds },
  comments: { ...comments },
  consoleErrors: { ...consoleErrors },
  contact: { ...contact },
  coverage: { ...coverage },
  customers: { ...customers },
  demo: { ...demo },
  desk: { ...desk },
  exclusions: { ...exclusions },
  feeds: { ...feeds },
  findings: { ...findings },
  fixFirst: { ...fixFirst },
  groups: { ...groups },
  health: { ...health },
  indicators: { ...indicators },
  instance: { ...instance },
  issues: { ...issues },
  jira: { ...jira },
  tickets: { ...tickets },
  tracker: { ...tracker },
  locations: { ...locations },
  lookalikes: { ...lookalikes },
  misconfigurations: { ...misconfigurations },
  notifications: { ...notifications },
  plans: { ...plans },
  policy: { ...policy },
  portfolio: { ...portfolio },
  reports: { ...reports },
  rootApprovals: { ...rootApprovals },
  roots: { ...roots },
  rules: { ...rules },
  savedQueries: { ...savedQueries },
  savedViews: { ...savedViews },
  scans: { ...scans },
  screenshots: { ...screenshots },
  search: { ...search },
  sharedLocations: { ...sharedLocations },
  singleSignOn: { ...singleSignOn },
  sources: { ...sources },
  ssoConnections: { ...ssoConnections },
  staff: { ...staff },
  stats: { ...stats },
  style: { ...style },
  team: { ...team },
  technologies: { ...technologies },
  tenant: { ...tenant },
  templates: { ...templates },
  tiers: { ...tiers },
  traffic: { ...traffic },
  trafficDictionaries: { ...trafficDictionaries },
  userSettings: { ...userSettings },
  webhooks: { ...webhooks },
});

export type AppRouter = typeof appRouter;
