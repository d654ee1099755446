import { tendQueries } from '@foreshore/core/inventory/saved';
import { seconds } from '@foreshore/shared/time';
import { recurring } from './handler.ts';

export const savedQueryJobs = [recurring('tend-saved-queries', seconds(10), tendQueries)];
