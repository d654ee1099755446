import { addComment, listComments, shareComment } from '@foreshore/core/triage/comments';
import { comment, commentId, newComment } from '@foreshore/shared/schemas/comments';
import { byId, pageOf, paging } from '@foreshore/shared/schemas/common';
import { z } from 'zod';
import { permitted } from '../procedures.ts';

export const list = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities/{id}/comments', summary: "List an issue's comments, oldest first" })
  .input(byId.extend(paging.shape))
  .output(pageOf(comment))
  .query(({ ctx, input }) => listComments(ctx.db, input));

export const add = permitted('update', 'Issue')
  .meta({ rest: 'POST /vulnerabilities/{id}/comments', summary: 'Comment on an issue' })
  .input(byId.extend(newComment.shape))
  .output(comment)
  .mutation(({ ctx, input }) => addComment(ctx.db, input.id, input));

export const share = permitted('update', 'Issue')
  .meta({ rest: 'PUT /comments/{id}', summary: 'Share a comment with the customer, or make it internal' })
  .input(z.object({ id: commentId, isShared: z.boolean() }))
  .output(comment)
  .mutation(({ ctx, input }) => shareComment(ctx.db, BigInt(input.id), input.isShared));
