/** Everything that the audit log records, with the name shown for it. */
export const EVENT_ACTIONS = {
  'root-asset-added': 'Root asset added',
  'root-asset-verified': 'Root asset verified',
  'root-asset-verification-failed': 'Root asset verification failed',
  'scan-mode-changed': 'Scan mode changed',

  'scan-started': 'Scan started',
  'scan-completed': 'Scan completed',
  'scan-cancelled': 'Scan cancelled',

  'asset-discovered': 'Asset discovered',
  'asset-gone': 'Asset no longer exposed',
  'asset-returned': 'Asset exposed again',

  'issue-opened': 'Issue opened',
  'issue-reopened': 'Issue reopened',
  'issue-closed': 'Issue closed',
  'issue-status-changed': 'Issue status changed',
} as const;

export type EventAction = keyof typeof EVENT_ACTIONS;
