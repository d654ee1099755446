import { z } from 'zod';
import { id } from '../schemas/common.ts';
import { defineJob } from './define.ts';

export const renderReportJob = defineJob('render-report', z.object({ tenantId: id, runId: id }));
