import { z } from 'zod';
import { assetRef, hostnames } from './assets.ts';
import { change, changeFilter } from './changes.ts';
import { comment } from './comments.ts';
import { anyOf, id, MAX_PAGE_SIZE, paging, person, timestamp } from './common.ts';
import { fixAction } from './fix-first.ts';
import { assignee, issue, issueFilter, retest } from './issues.ts';
import { tenantRef } from './portfolio.ts';

export const NEW_DAYS = 7;
export const DUE_SOON_DAYS = 7;
export const MAX_SNOOZE_DAYS = 366;
export const ISSUES_IN_ROW = 100;

const tenantID = anyOf(id).describe('Among your own tenants. By default, all of them.');
const only = (rows: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(`Only the rows ${rows}.`);

const queueFilter = issueFilter.pick({ nameIncludes: true, rating: true }).extend({
  tenantID,
  isKev: only('with an issue that is known to be exploited'),
  isNew: only(`with an issue that was found in the last ${NEW_DAYS} days`),
  isMine: only('with an issue that is assigned to you'),
  isUnassigned: only('with an issue that is assigned to nobody'),
  isDueSoon: only(`with an issue that is overdue, or due within ${DUE_SOON_DAYS} days`),
  isSnoozed: only('that are snoozed, which are otherwise left out'),
});
export type QueueFilter = z.output<typeof queueFilter>;

export const queueRowQuery = queueFilter.extend(paging.shape);
export type QueueRowQuery = z.output<typeof queueRowQuery>;

export const rowId = z.string().min(1).max(300).describe("The tenant's id, a colon, and the action's id.");
export const rowSelection = z.object({ ids: z.array(rowId).min(1).max(MAX_PAGE_SIZE) });

export const queueRow = fixAction.extend({
  id: rowId,
  actionID: fixAction.shape.id,
  tenant: tenantRef,
  assignees: z.array(person),
  unassignedCount: z.int(),
  newCount: z.int().describe(`Its issues that were found in the last ${NEW_DAYS} days.`),
  jiraIssueUrl: z.string().nullable().describe('The ticket of the issue `issueId`.'),
  snoozedUntil: timestamp.nullable(),
});
export type QueueRow = z.input<typeof queueRow>;

export const queueRowDetail = z.object({
  tenant: tenantRef,
  row: queueRow.omit({ rank: true }).nullable().describe('Null when none of its issues is open.'),
  issues: z.array(issue).describe(`The ${ISSUES_IN_ROW} most severe of its open issues.`),
  comments: z.array(comment).describe('The last 200 on its open issues, oldest first.'),
  retests: z
    .array(retest.extend({ id, name: z.string(), asset: assetRef, hostnames }))
    .describe('The latest of the last hour.'),
  members: z.array(assignee).describe('Those who can be assigned or mentioned.'),
});
export type QueueRowDetail = z.input<typeof queueRowDetail>;

export const customerChangeQuery = changeFilter
  .omit({ assetID: true, rootAssetID: true })
  .extend({ tenantID, ...paging.shape });
export type CustomerChangeQuery = z.output<typeof customerChangeQuery>;

export const customerChange = change.extend({ tenant: tenantRef });
export type CustomerChange = z.input<typeof customerChange>;

export const digestSetting = z.object({
  isOffered: z.boolean().describe("The weekly digest is for the provider's staff."),
  isOn: z.boolean(),
});
export type DigestSetting = z.output<typeof digestSetting>;
