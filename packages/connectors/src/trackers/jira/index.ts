import { defineTracker, type TicketRef } from '../tracker.ts';
import { accessOf, connectToJira } from './access.ts';
import { commentOn, createTicket, findTicket, listIssueTypes, listProjects, statusesOf, statusOf } from './calls.ts';

export { accessOf } from './access.ts';
export { listIssueTypes, listProjects } from './calls.ts';

export const jira = defineTracker({
  id: 'jira',
  name: 'Jira',
  login: {
    url: { label: 'URL', type: 'url', placeholder: 'https://example.atlassian.net' },
    username: { label: 'Username', type: 'text' },
    apiToken: {
      label: 'API token',
      type: 'secret',
      hint: 'On Data Center, a personal access token. A scoped token needs read:jira-work, write:jira-work and read:jira-user.',
    },
  },
  options: {
    projectKey: { label: 'Project', type: 'choice' },
    issueType: { label: 'Issue type', type: 'choice', dependsOnCompany: true },
  },
  company: { option: 'projectKey', isNeeded: false },

  async connect({ fetch }, login) {
    const { url, apiUrl } = await connectToJira(fetch, login);
    return { site: url, found: { url, apiUrl } };
  },

  client({ fetch }, login) {
    const access = accessOf(login);
    const refOf = ({ id, key }: { id: string; key: string }): TicketRef => ({
      id,
      key,
      url: `${login.url}/browse/${key}`,
    });

    return {
      choices: {
        projectKey: async () => (await listProjects(fetch, access)).map(({ key, name }) => ({ id: key, name })),
        // By name, since each customer's project may have its own id for the same type.
        issueType: async (project) =>
          (await listIssueTypes(fetch, access, project)).map(({ name }) => ({ id: name, name })),
      },

      create: async (ticket, { options, fieldDefaults }, beforeSending) =>
        refOf(await createTicket(fetch, access, { ...ticket, ...options, fieldDefaults }, beforeSending)),

      async find({ reference }) {
        const found = await findTicket(fetch, access, reference);
        return found && refOf(found);
      },

      async statuses(tickets) {
        const statuses = await statusesOf(
          fetch,
          access,
          tickets.map(({ id }) => id),
        );
        for (const { id, isRecent } of tickets) {
          const isDone = isRecent && !statuses.has(id) ? await statusOf(fetch, access, id) : undefined;
          if (isDone !== undefined) statuses.set(id, isDone);
        }
        return statuses;
      },

      comment: (id, passages) => commentOn(fetch, access, id, passages),
    };
  },
});
