import type { Feature } from '../../app/feature.ts';

export default {
  routes: [{ path: '/tickets/:id', title: 'Ticket', can: ['view', 'Issue'], load: () => import('./ticket-page.tsx') }],
  integrationCards: [
    { label: 'Tickets', order: 10, can: ['view', 'Integration'], load: () => import('./tracker-card.tsx') },
  ],
  issueActions: [{ label: 'Ticket', order: 50, load: () => import('./issue-ticket.tsx') }],
} satisfies Feature;
