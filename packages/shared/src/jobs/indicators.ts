import { z } from 'zod';
import { defineJob } from './define.ts';

/** Matches every tenant's traffic and assets against the indicators. */
export const matchIndicatorsJob = defineJob('match-indicators', z.object({}));
