import { accessOf, listIssueTypes, listProjects } from '@foreshore/connectors/trackers/jira';
import type { TenantContext } from '@foreshore/runtime';
import { conflict } from '@foreshore/shared/errors';
import type { JiraChange, JiraIssueType, JiraProject, JiraSettings } from '@foreshore/shared/schemas/jira';
import type { Choice, TicketView } from '@foreshore/shared/schemas/tickets';
import { z } from 'zod';
import { asUserError, removeOwn } from '../integrations/index.ts';
import { type TrackerConnection, trackerOf } from './connection.ts';
import { postTestTicket, saveTested } from './settings.ts';

// The routes under /jira-settings show the tenant's tracker in Jira's own terms.

const access = z
  .object({ url: z.string(), apiUrl: z.string(), username: z.string(), apiToken: z.string() })
  .transform(accessOf);

async function ownJira(context: TenantContext): Promise<TrackerConnection> {
  const connection = await trackerOf(context);
  if (connection?.kind.id !== 'jira' || connection.origin.isInherited)
    throw conflict('Authenticate first, providing URL, username and API token');
  return connection;
}

export async function getJira(context: TenantContext): Promise<JiraSettings | null> {
  const connection = await trackerOf(context);
  if (connection?.kind.id !== 'jira') return null;
  const { settings, origin, login } = connection;
  const { url, username } = access.parse(login);
  return {
    ...origin,
    url,
    username: origin.isInherited ? null : username,
    projectKey: settings.options.projectKey?.id ?? null,
    issueType: settings.options.issueType?.id ?? null,
    automatic: settings.automatic,
    fieldDefaults: origin.isInherited ? {} : settings.fieldDefaults,
  };
}

export async function changeJira(
  context: TenantContext,
  { projectKey, issueType, ...change }: JiraChange,
): Promise<TicketView | null> {
  const connection = await ownJira(context);
  const options: Record<string, Choice> = { ...connection.settings.options };
  for (const [option, id] of Object.entries({ projectKey, issueType })) if (id) options[option] = { id, name: id };
  return saveTested(context, connection, { ...change, options });
}

export async function removeJira(context: TenantContext): Promise<void> {
  if (await getJira(context)) await removeOwn(context, 'tracker');
}

export async function jiraProjects(context: TenantContext): Promise<JiraProject[]> {
  const { login } = await ownJira(context);
  return listProjects(context.runtime.network.fetchGuarded, access.parse(login)).catch(asUserError);
}

export async function jiraIssueTypes(context: TenantContext, projectKey: string): Promise<JiraIssueType[]> {
  const { login } = await ownJira(context);
  return listIssueTypes(context.runtime.network.fetchGuarded, access.parse(login), projectKey).catch(asUserError);
}

export const postTestIssue = (context: TenantContext): Promise<TicketView> =>
  ownJira(context).then(() => postTestTicket(context));
