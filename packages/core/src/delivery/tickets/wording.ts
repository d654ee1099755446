import type { Passage } from '@foreshore/connectors/trackers';
import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { notFound } from '@foreshore/shared/errors';
import { hostLabel, someNames } from '@foreshore/shared/hostnames';
import type { IssueFilter, IssueView } from '@foreshore/shared/schemas/issues';
import type { Rating } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { listFixActions } from '../../triage/fix-first/index.ts';
import { getIssue, issueViews, listIssues } from '../../triage/issues/index.ts';

export const LISTED = 30;

export interface Wording {
  summary: string;
  rating: Rating;
  passages: Passage[];
  /** In the console. */
  path: string;
}

/** A word in a ticket by which it can be found again. */
export const referenceOf = (id: string): string => `fs${id.replaceAll('-', '')}`;

export const listOfIssues = (lines: string[], total = lines.length): Passage => ({
  list: [...lines.slice(0, LISTED), ...(total > LISTED ? [`and ${total - LISTED} more`] : [])],
});

export async function wordingOfIssue(db: TenantDb, id: string): Promise<Wording> {
  const { name, asset, hostnames, severity, kev, epss, targets, description, solution, evidence, references } =
    await getIssue(db, id);
  const facts = [
    `Severity: ${severity.rating} (${severity.score.toFixed(1)})`,
    `Where: ${targets.join(', ')}`,
    ...(hostnames.length > 0 ? [`Hosts: ${hostnames.join(', ')}`] : []),
    ...(kev ? ["In CISA's catalogue of known exploited vulnerabilities"] : []),
    ...(epss ? [`Chance of exploitation within 30 days (EPSS): ${(epss.score * 100).toFixed(1)}%`] : []),
  ];
  return {
    summary: `${name} on ${hostLabel(asset, hostnames)}`,
    rating: severity.rating,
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

export function lineOf({ severity, name, asset, hostnames, targets }: IssueView): string {
  const within = targets.filter((target) => target !== asset.value);
  return `${severity.rating}: ${name} on ${hostLabel(asset, hostnames)}${within.map((target) => `, at ${target}`).join('')}`;
}

/** `ids` has the worst issue first. */
export async function wordingOfIssues(db: TenantDb, ids: string[]): Promise<Wording> {
  const issues = await issueViews(db, ids);
  const {
    name,
    alertId,
    description,
    solution,
    severity: { rating },
  } = await getIssue(db, ids[0] ?? '');
  const assets = plural(new Set(issues.map(({ asset }) => asset.id)).size, 'asset');
  const names = someNames(unique(issues.flatMap(({ hostnames }) => hostnames)));
  const where = names ? `${assets} (${names})` : assets;
  const list = [{ heading: 'Issues' }, listOfIssues(issues.map(lineOf))];
  if (issues.some((issue) => issue.alertId !== alertId))
    return { summary: `${plural(ids.length, 'issue')} on ${where}`, rating, path: '/issues/open', passages: list };
  return {
    summary: `${name} on ${where}`,
    rating,
    path: `/issues/all/${ids[0]}`,
    passages: [description, { heading: 'Solution' }, solution, ...list],
  };
}

export async function wordingOfAction(db: TenantDb, filter: IssueFilter): Promise<Wording> {
  const [action] = (await listFixActions(db, { ...filter, page: 1, size: 1 })).data;
  if (!action) throw notFound('Action');
  const { data, pagination } = await listIssues(db, { ...filter, page: 1, size: LISTED, orderBy: '-severity' });
  return {
    summary: action.title,
    rating: action.severity.rating,
    path: '/issues/fix-first',
    passages: [
      action.effect,
      { list: action.reasons },
      { heading: 'Solution' },
      action.solution,
      { heading: 'Issues' },
      listOfIssues(data.map(lineOf), pagination.totalItems),
    ],
  };
}
