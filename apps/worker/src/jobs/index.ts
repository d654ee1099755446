import { accountJobs } from './accounts.ts';
import { billingJobs } from './billing.ts';
import { campaignJobs } from './campaigns.ts';
import { customerJobs } from './customers.ts';
import { feedJobs } from './feeds.ts';
import type { JobHandler } from './handler.ts';
import { lookalikeJobs } from './lookalikes.ts';
import { monitoringJobs } from './monitoring.ts';
import { notificationJobs } from './notifications.ts';
import { reportJobs } from './reports.ts';
import { rootJobs } from './roots.ts';
import { savedQueryJobs } from './saved-queries.ts';
import { scanJobs } from './scans.ts';
import { templateJobs } from './templates.ts';
import { upkeepJobs } from './upkeep.ts';

export const jobHandlers: JobHandler[] = [
  ...accountJobs,
  ...billingJobs,
  ...campaignJobs,
  ...customerJobs,
  ...feedJobs,
  ...rootJobs,
  ...lookalikeJobs,
  ...savedQueryJobs,
  ...scanJobs,
  ...reportJobs,
  ...monitoringJobs,
  ...notificationJobs,
  ...templateJobs,
  ...upkeepJobs,
];
