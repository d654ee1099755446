import { z } from 'zod';
import { defineJob } from './define.ts';

export const applyTiersJob = defineJob('apply-tiers', z.object({}));
