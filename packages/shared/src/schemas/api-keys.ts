import { z } from 'zod';
import { id, timestamp } from './common.ts';

export const newApiKey = z.object({
  name: z.string().trim().min(1, 'Name is required.').max(100),
  isReadOnly: z.boolean().default(false),
  expiresAt: z.iso.datetime({ offset: true }).optional().describe('Without it the key never expires.'),
  tenantId: id.optional().describe("Limits the key to this tenant. Without it the key works in all of its owner's."),
});
export type NewApiKey = z.output<typeof newApiKey>;

export const namedApiKey = z.object({
  id,
  name: z.string(),
  hint: z.string().describe('The last characters of the key.'),
  isReadOnly: z.boolean(),
  tenantId: id.nullable(),
  expiresAt: timestamp.nullable(),
  lastUsedAt: timestamp.nullable(),
  createdAt: timestamp,
});
export type NamedApiKey = z.input<typeof namedApiKey>;
