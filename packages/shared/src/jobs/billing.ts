import { z } from 'zod';
import { id } from '../schemas/common.ts';
import { defineJob } from './define.ts';

export const drawInvoiceJob = defineJob('draw-invoice', z.object({ id }));
export const readSubscriptionJob = defineJob('read-subscription', z.object({ id }));
