import { JIRA_URL, SLACK_URL, WEBHOOK_URL } from '../stand-ins/integrations.ts';
import { issueIds, type Scene } from './scene.ts';

export async function connectIntegrations({ halcyon }: Scene): Promise<void> {
  const { api } = halcyon;
  await api.jira.logIn({ url: JIRA_URL, username: 'foreshore', apiToken: 'sample-token' });
  await api.jira.change({ projectKey: 'SEC', issueType: 'Bug' });
  await api.chat.addSlack({ webhookUrl: SLACK_URL });
  await api.webhooks.add({ url: WEBHOOK_URL, events: ['issue.kev', 'issue.opened', 'issue.closed'] });
}

export async function openTickets({ halcyon }: Scene): Promise<void> {
  for (const alertId of ['CVE-2024-23897', 'CVE-2021-41773'])
    for (const id of await issueIds(halcyon, alertId)) await halcyon.api.tickets.forIssue({ id });
}
