import { z } from 'zod';
import { megabytes } from '../bytes.ts';
import { anyOf, id, paging, searchText, timestamp } from './common.ts';
import { rating } from './issues.ts';

export const MAX_TEMPLATE_BYTES = megabytes(1);

export const templateState = z.enum(['on', 'off', 'skipped']);
export type TemplateState = z.output<typeof templateState>;

export const template = z.object({
  id,
  name: z.string(),
  alertId: z.string().nullable().describe('The `alertId` of its issues. Null when it is skipped.'),
  path: z.string().nullable().describe('Within the folder of templates. Null for an upload.'),
  severity: z.object({ rating, score: z.number() }).nullable(),
  state: templateState,
  reason: z.string().nullable().describe('Why it is skipped.'),
  openIssues: z.int().describe('Across all tenants.'),
  updatedAt: timestamp,
});
export type TemplateView = z.input<typeof template>;

export const templateQuery = paging.extend({
  state: anyOf(templateState),
  nameIncludes: searchText.optional().describe('Part of its name, id or path.'),
});
export type TemplateQuery = z.output<typeof templateQuery>;
