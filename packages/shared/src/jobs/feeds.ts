import { z } from 'zod';
import { defineJob } from './define.ts';

/** Syncs every feed that is due. */
export const syncFeedsJob = defineJob('sync-feeds', z.object({}));
