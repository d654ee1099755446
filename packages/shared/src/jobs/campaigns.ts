import { z } from 'zod';
import { defineJob } from './define.ts';

/** Drafts campaigns for what KEV has added, and brings the verdicts of the open ones up to date. */
export const reviewCampaignsJob = defineJob('review-campaigns', z.object({}));
