import { sql } from '@foreshore/db';
import { isFixedBy } from '@foreshore/ledger/issues';
import { id, plain } from '@foreshore/shared/query/kinds';
import { assetsInGroups } from '../../inventory/groups/assets.ts';
import { isCausedByTechnology, runsTechnology } from '../../inventory/technologies/filter.ts';
import { among, or } from '../conditions.ts';
import { defineField } from '../field.ts';

const BY_ID = { example: '0b9c2f6e-5d1a-4c83-9e47-7a3f8d21c650', kind: id };

export const ID_FIELDS = {
  asset_id: defineField({
    ...BY_ID,
    about: 'The asset',
    subject: 'asset',
    where: (ids) => among(sql`a.id`, ids, 'uuid'),
    onIssues: (ids) => among(sql`i.asset_id`, ids, 'uuid'),
  }),
  root_id: defineField({
    ...BY_ID,
    about: 'The root that the asset belongs to',
    subject: 'asset',
    isColumn: true,
    where: (ids) => among(sql`a.root_asset_id`, ids, 'uuid'),
  }),
  group_id: defineField({
    ...BY_ID,
    about: 'A group that holds the asset',
    subject: 'asset',
    where: (ids, { tenant }) => sql`a.id IN (${assetsInGroups(tenant, ids)})`,
    onIssues: (ids, { tenant }) => sql`i.asset_id IN (${assetsInGroups(tenant, ids)})`,
  }),
  technology_id: defineField({
    ...BY_ID,
    about: 'A technology that the asset runs. In a list of issues, the one that causes the issue',
    subject: 'asset',
    where: (ids, { tenant }) => runsTechnology(tenant, ids),
    onIssues: (ids, { tenant }) => isCausedByTechnology(tenant, ids),
  }),
  assignee_id: defineField({
    ...BY_ID,
    about: "The issue's assignee",
    subject: 'issue',
    where: (ids) => among(sql`i.assignee_id`, ids, 'uuid'),
  }),
  rule_id: defineField({
    ...BY_ID,
    about: "A standing rule that sets the issue's status or score",
    subject: 'issue',
    where: (ids) => or(among(sql`i.status_rule_id`, ids, 'uuid'), among(sql`i.rating_rule_id`, ids, 'uuid')),
  }),
  action_id: defineField({
    about: 'The action of the fix-first list that closes the issue',
    example: 'upgrade:nginx',
    subject: 'issue',
    isName: true,
    isTallied: true,
    kind: plain({
      takes: 'the id of an action',
      read: ({ text }) => (/^(?:upgrade|fix):./.test(text) ? text : undefined),
    }),
    where: (ids) => or(...ids.map(isFixedBy)),
  }),
};
