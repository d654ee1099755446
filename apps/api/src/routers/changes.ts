import { readFeed, readFeedAsOcsf } from '@foreshore/core/delivery/feed';
import { listChanges, summariseChanges } from '@foreshore/core/inventory/changes';
import { feedPage, feedQuery, ocsfFeedPage } from '@foreshore/shared/schemas/change-feed';
import { change, changeFilter, changeQuery, changeSummary } from '@foreshore/shared/schemas/changes';
import { pageOf } from '@foreshore/shared/schemas/common';
import { permitted } from '../procedures.ts';

export const list = permitted('view', 'Asset')
  .meta({ rest: 'GET /changes', summary: 'List what appeared, went away or changed, newest first' })
  .input(changeQuery)
  .output(pageOf(change))
  .query(({ ctx, input }) => listChanges(ctx.db, input));

export const feed = permitted('view', 'Issue')
  .meta({ rest: 'GET /changes/feed', summary: 'Read the changes after a cursor, each exactly once' })
  .input(feedQuery)
  .output(feedPage)
  .query(({ ctx, input }) => readFeed(ctx.db, input));

export const ocsfFeed = permitted('view', 'Issue')
  .meta({ rest: 'GET /changes/feed/ocsf', summary: 'Read the changes after a cursor, as OCSF events' })
  .input(feedQuery)
  .output(ocsfFeedPage)
  .query(({ ctx, input }) => readFeedAsOcsf(ctx.db, ctx.runtime, input));

export const summary = permitted('view', 'Asset')
  .meta({ rest: 'GET /changes/summary', summary: 'Count what appeared, went away or changed' })
  .input(changeFilter)
  .output(changeSummary)
  .query(({ ctx, input }) => summariseChanges(ctx.db, input));
