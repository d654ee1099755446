import { z } from 'zod';
import { id } from '../schemas/common.ts';
import { defineJob } from './define.ts';

export const deliverJob = defineJob('deliver-notification', z.object({ tenantId: id, id }));
