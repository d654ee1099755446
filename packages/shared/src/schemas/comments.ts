import { z } from 'zod';
import { person, timestamp } from './common.ts';

export const MAX_COMMENT_LENGTH = 4000;

/** Goes with any text that the provider's staff can write. */
export const isShared = z
  .boolean()
  .optional()
  .describe("For the provider's staff, whose words are internal by default: lets the customer read them.");

export const newComment = z.object({
  text: z
    .string()
    .trim()
    .min(1, 'Write a comment.')
    .max(MAX_COMMENT_LENGTH)
    .describe('Mention a member with `@` and their email address.'),
  isShared,
});
export type NewComment = z.output<typeof newComment>;

export const commentId = z.string().regex(/^\d{1,18}$/, "Give a comment's id.");

export const comment = z.object({
  id: z.string().describe('The same on each issue, if it was written on several at once.'),
  text: z.string(),
  author: person.nullable(),
  mentions: z.array(person),
  isByStaff: z.boolean(),
  isShared: z.boolean().describe("False for an internal comment, which only the provider's staff can read."),
  createdAt: timestamp,
});
export type CommentView = z.input<typeof comment>;
