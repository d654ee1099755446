import { reviewCampaigns } from '@foreshore/core/providers/campaigns';
import { reviewCampaignsJob } from '@foreshore/shared/jobs/campaigns';
import { minutes } from '@foreshore/shared/time';
import { type JobHandler, recurring } from './handler.ts';

export const campaignJobs: JobHandler[] = [recurring(reviewCampaignsJob.name, minutes(1), reviewCampaigns)];
