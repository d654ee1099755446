import { z } from 'zod';
import { id, timestamp } from './common.ts';

const MAX_ENTRIES = 1000;
const includeChildren = z.boolean().describe('Also the names below it, and their addresses, ports and certificates.');

export const groupName = z
  .string()
  .trim()
  .min(1, 'Group name is required.')
  .max(100, 'Group name must be at most 100 characters.');

export const newGroup = z.object({
  name: groupName,
  assets: z
    .array(z.object({ id, includeChildren: includeChildren.default(false) }))
    .min(1, 'Choose at least one asset.')
    .max(MAX_ENTRIES),
  members: z.array(z.object({ id })).max(MAX_ENTRIES).optional().describe('The creator is always a member.'),
});
export type NewGroup = z.output<typeof newGroup>;

export const groupChange = newGroup.partial().extend({ id });
export type GroupChange = z.output<typeof groupChange>;

export const group = z.object({
  id,
  name: z.string(),
  creatorId: id.nullable(),
  assets: z.array(z.object({ id, value: z.string(), isRoot: z.boolean(), includeChildren })),
  members: z.array(z.object({ id, email: z.string() })),
  createdAt: timestamp,
});
export type Group = z.input<typeof group>;
