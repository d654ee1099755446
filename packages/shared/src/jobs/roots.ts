import { z } from 'zod';
import { id } from '../schemas/common.ts';
import { defineJob } from './define.ts';

export const verifyRootJob = defineJob('verify-root', z.object({ tenantId: id, rootAssetId: id }));
