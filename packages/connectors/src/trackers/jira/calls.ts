import type { Fetch } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import type { JiraIssueType, JiraProject } from '@foreshore/shared/schemas/jira';
import { truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { ServiceError } from '../../http/index.ts';
import type { Passage } from '../passages.ts';
import { callJira, type JiraAccess } from './access.ts';
import { documentOf } from './document.ts';
import { fieldMeta, type Filling, requiredValues } from './fields.ts';

const MAX_SUMMARY = 255;
const MAX_PAGES = 50;

const ticketRef = z.object({ id: z.string().regex(/^\d{1,20}$/), key: z.string().regex(/^[\w-]{1,100}$/) });
type TicketRef = z.output<typeof ticketRef>;

const issueType = z.object({ id: z.string(), name: z.string(), subtask: z.boolean().optional() });
const project = z.object({ key: z.string(), name: z.string(), issueTypes: z.array(issueType).optional() });

const withoutSubtasks = (types: z.output<typeof issueType>[]): JiraIssueType[] =>
  types.filter(({ subtask }) => !subtask);

const typesPathOf = (projectKey: string): string => `/issue/createmeta/${encodeURIComponent(projectKey)}/issuetypes`;

/** Reads every page of a list. Cloud and Data Center name the list differently. */
async function allOf<T>(fetch: Fetch, access: JiraAccess, item: z.ZodType<T>, path: string): Promise<T[]> {
  const list = z.array(item).optional();
  const page = z.object({
    values: list,
    issueTypes: list,
    fields: list,
    isLast: z.boolean().optional(),
    total: z.number().optional(),
  });
  const items: T[] = [];
  for (let count = 0; count < MAX_PAGES; count++) {
    const url = `${path}${path.includes('?') ? '&' : '?'}startAt=${items.length}&maxResults=100`;
    const { values, issueTypes, fields, isLast, total = 0 } = await callJira(fetch, access, page, url);
    const found = values ?? issueTypes ?? fields ?? [];
    items.push(...found);
    if (found.length === 0 || (isLast ?? items.length >= total)) break;
  }
  return items;
}

/** Only Cloud lists the issue types with the projects. */
export async function listProjects(fetch: Fetch, access: JiraAccess): Promise<JiraProject[]> {
  const projects = access.isCloud
    ? await allOf(fetch, access, project, '/project/search?action=create&expand=issueTypes')
    : await callJira(fetch, access, z.array(project), '/project');
  return projects.map(({ issueTypes, ...rest }) => ({
    ...rest,
    issueTypes: issueTypes ? withoutSubtasks(issueTypes) : null,
  }));
}

/** Those that the login can create in a project. */
export const listIssueTypes = async (fetch: Fetch, access: JiraAccess, projectKey: string): Promise<JiraIssueType[]> =>
  withoutSubtasks(await allOf(fetch, access, issueType, typesPathOf(projectKey)));

interface NewTicket {
  projectKey: string;
  issueType: string;
  fieldDefaults: Filling['defaults'];
  summary: string;
  passages: Passage[];
}

export async function createTicket(
  fetch: Fetch,
  access: JiraAccess,
  wanted: NewTicket,
  beforeSending: () => void,
): Promise<TicketRef> {
  const type = (await listIssueTypes(fetch, access, wanted.projectKey)).find(({ id, name }) =>
    [id, name].includes(wanted.issueType),
  );
  if (!type)
    throw new ServiceError(`The project ${wanted.projectKey} has no issue type ${wanted.issueType}`, { isFinal: true });

  const required = requiredValues(
    await allOf(fetch, access, fieldMeta, `${typesPathOf(wanted.projectKey)}/${encodeURIComponent(type.id)}`),
    {
      defaults: wanted.fieldDefaults,
      myself: await callJira<object>(
        fetch,
        access,
        access.isCloud ? z.object({ accountId: z.string() }) : z.object({ name: z.string() }),
        '/myself',
      ),
      document: (text) => documentOf(access.isCloud, [text]),
    },
  );
  const fields = {
    ...required,
    project: { key: wanted.projectKey },
    issuetype: { id: type.id },
    summary: truncate(wanted.summary, MAX_SUMMARY),
    description: documentOf(access.isCloud, wanted.passages),
  };
  beforeSending();
  return callJira(fetch, access, ticketRef, '/issue', { fields });
}

/** The ticket whose description holds a word. Jira's index may lag a little behind a new ticket. */
export async function findTicket(fetch: Fetch, access: JiraAccess, word: string): Promise<TicketRef | undefined> {
  const search = { jql: `description ~ "${word}" AND created >= -30d`, fields: ['status'], maxResults: 1 };
  const { issues } = await callJira(
    fetch,
    access,
    z.object({ issues: z.array(ticketRef) }),
    access.isCloud ? '/search/jql' : '/search',
    search,
  );
  return issues[0];
}

export async function commentOn(fetch: Fetch, access: JiraAccess, id: string, passages: Passage[]): Promise<void> {
  await callJira(fetch, access, z.unknown(), `/issue/${id}/comment`, { body: documentOf(access.isCloud, passages) });
}

const ticketStatus = z.object({ status: z.object({ statusCategory: z.object({ key: z.string() }) }) });
const withStatus = z.object({ issues: z.array(ticketRef.extend({ fields: ticketStatus })) });

const isDone = ({ status }: z.output<typeof ticketStatus>): boolean => status.statusCategory.key === 'done';

/** Whether it is done. Asks for the ticket itself, which works before Jira's index has it. Undefined when it is deleted or hidden. */
export async function statusOf(fetch: Fetch, access: JiraAccess, id: string): Promise<boolean | undefined> {
  try {
    const { fields } = await callJira(fetch, access, z.object({ fields: ticketStatus }), `/issue/${id}?fields=status`);
    return isDone(fields);
  } catch (error) {
    if (error instanceof ServiceError && error.circumstances.status === 404) return undefined;
    throw error;
  }
}

/** Whether each ticket is done, by id. Those that are deleted or hidden are left out. */
export async function statusesOf(fetch: Fetch, access: JiraAccess, ids: string[]): Promise<Map<string, boolean>> {
  const statuses = new Map<string, boolean>();
  for (const some of chunks(ids, 100)) {
    const fields = ['status'];
    const { issues } = access.isCloud
      ? await callJira(fetch, access, withStatus, '/issue/bulkfetch', { issueIdsOrKeys: some, fields })
      : await callJira(fetch, access, withStatus, '/search', {
          jql: `id in (${some.join()})`,
          fields,
          maxResults: 100,
          validateQuery: false,
        });
    for (const { id, fields: found } of issues) statuses.set(id, isDone(found));
  }
  return statuses;
}
