import type { Passage, TicketRef } from '@foreshore/connectors/jira';
import type { TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import type { TicketView } from '@foreshore/shared/schemas/jira';
import { listFixActions } from '../fix-first/index.ts';
import { getIssue, listIssues } from '../issues/index.ts';

const LISTED = 30;

export interface Wording {
  summary: string;
  passages: Passage[];
  /** In the console. */
  path: string;
}

export const ticketView = (siteUrl: string, { key }: TicketRef): TicketView => ({
  key,
  url: `${siteUrl}/browse/${key}`,
});
export const keyOf = (url: string): string => url.slice(url.lastIndexOf('/') + 1);

export const listOfIssues = (lines: string[], total = lines.length): Passage => ({
  list: [...lines.slice(0, LISTED), ...(total > LISTED ? [`and ${total - LISTED} more`] : [])],
});

export async function wordingOfIssue(db: TenantDb, id: string): Promise<Wording> {
  const { name, asset, severity, kev, epss, targets, description, solution, evidence, references } = await getIssue(
    db,
    id,
  );
  const facts = [
    `Severity: ${severity.rating} (${severity.score.toFixed(1)})`,
    `Where: ${targets.join(', ')}`,
    ...(kev ? ["In CISA's catalogue of known exploited vulnerabilities"] : []),
    ...(epss ? [`Chance of exploitation within 30 days (EPSS): ${(epss.score * 100).toFixed(1)}%`] : []),
  ];
  return {
    summary: `${name} on ${asset.value}`,
    path: `/issues/all/${id}`,
    passages: [
      { list: facts },
      description,
      { heading: 'Solution' },
      solution,
      { heading: 'Evidence' },
      { code: evidence },
      { list: references.slice(0, 10) },
    ],
  };
}

export async function wordingOfAction(db: TenantDb, filter: IssueFilter): Promise<Wording> {
  const [action] = (await listFixActions(db, { ...filter, page: 1, size: 1 })).data;
  if (!action) throw notFound('Action');
  const { data, pagination } = await listIssues(db, { ...filter, page: 1, size: LISTED, orderBy: '-severity' });
  const lines = data.map(({ severity, name, targets }) => `${severity.rating}: ${name} on ${targets.join(', ')}`);
  return {
    summary: action.title,
    path: '/issues/fix-first',
    passages: [
      action.effect,
      { list: action.reasons },
      { heading: 'Solution' },
      action.solution,
      { heading: 'Issues' },
      listOfIssues(lines, pagination.totalItems),
    ],
  };
}
