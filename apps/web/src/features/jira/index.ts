import type { Feature } from '../../app/feature.ts';

export default {
  integrationCards: [
    { label: 'Jira', order: 10, can: ['view', 'JiraSettings'], load: () => import('./jira-card.tsx') },
  ],
  issueActions: [{ label: 'Jira', order: 50, load: () => import('./issue-ticket.tsx') }],
} satisfies Feature;
