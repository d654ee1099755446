import { z } from 'zod';
import { defineJob } from './define.ts';

export const syncTemplatesJob = defineJob('sync-templates', z.object({}));
export const runTemplatesJob = defineJob('run-templates', z.object({}));
