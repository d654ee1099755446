import { z } from 'zod';
import { defineJob } from './define.ts';

export const enforcePoliciesJob = defineJob('enforce-policies', z.object({}));
