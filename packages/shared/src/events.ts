/** Everything that the audit log records, with the name shown for it. */
export const EVENT_ACTIONS = {
  'root-asset-added': 'Root asset added',
  'root-asset-verified': 'Root asset verified',
  'root-asset-verification-failed': 'Root asset verification failed',
  'root-asset-proof-missing': 'Proof of ownership missing',
  'root-asset-proof-restored': 'Proof of ownership found again',
  'root-asset-verification-lost': 'Root asset no longer verified',
  'root-asset-removal-started': 'Root asset removal started',
  'root-asset-removed': 'Root asset removed',
  'candidate-approved': 'Candidate approved',
  'candidate-declined': 'Candidate declined',
  'scan-mode-changed': 'Scan mode changed',
  'global-scan-config-changed': 'Global scanner settings changed',
  'exclusion-added': 'Exclusion added',
  'exclusion-removed': 'Exclusion removed',
  'false-positive-set': 'Asset set as false positive',
  'false-positive-unset': 'Asset unset as false positive',
  'asset-tags-changed': 'Tags changed',
  'asset-comment-changed': 'Comment changed',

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
  'issue-note-changed': 'Issue note changed',
  'issue-assigned': 'Issue assignee changed',
  'issue-rerated': 'Issue score changed',
  'issue-retest-requested': 'Issue retest requested',
  'issue-rule-added': 'Standing rule added',
  'issue-rule-changed': 'Standing rule changed',
  'issue-rule-removed': 'Standing rule removed',
  'policy-changed': 'Due dates or scan schedule changed',
} as const;

export type EventAction = keyof typeof EVENT_ACTIONS;
