import type { EventAction } from '@foreshore/shared/events';
import type { ChangeKind, ChangeSubject } from '@foreshore/shared/schemas/changes';

export interface Kind {
  action: EventAction;
  subject: ChangeSubject;
  change: ChangeKind;
}

/** The events that are changes to the attack surface. */
export const KINDS: Kind[] = [
  { action: 'root-asset-added', subject: 'asset', change: 'appeared' },
  { action: 'asset-discovered', subject: 'asset', change: 'appeared' },
  { action: 'asset-returned', subject: 'asset', change: 'appeared' },
  { action: 'asset-gone', subject: 'asset', change: 'gone' },
  { action: 'asset-changed', subject: 'asset', change: 'changed' },

  { action: 'issue-opened', subject: 'issue', change: 'appeared' },
  { action: 'issue-reopened', subject: 'issue', change: 'appeared' },
  { action: 'issue-closed', subject: 'issue', change: 'gone' },
  { action: 'issue-withdrawn', subject: 'issue', change: 'changed' },
  { action: 'issue-set-aside', subject: 'issue', change: 'changed' },
  { action: 'issue-restored', subject: 'issue', change: 'changed' },
  { action: 'issue-removed', subject: 'issue', change: 'changed' },
  { action: 'issue-status-changed', subject: 'issue', change: 'changed' },
  { action: 'issue-rerated', subject: 'issue', change: 'changed' },
  { action: 'issue-joined-kev', subject: 'issue', change: 'changed' },

  { action: 'technology-detected', subject: 'technology', change: 'appeared' },
  { action: 'technology-gone', subject: 'technology', change: 'gone' },
  { action: 'technology-changed', subject: 'technology', change: 'changed' },
];
