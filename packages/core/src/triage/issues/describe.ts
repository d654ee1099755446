import { EVENT_ACTIONS, type EventAction } from '@foreshore/shared/events';
import { RELATIONS } from '@foreshore/shared/graph';
import { someNames } from '@foreshore/shared/hostnames';
import { relation } from '@foreshore/shared/schemas/graph';
import { ISSUE_STATUSES, issueStatus } from '@foreshore/shared/schemas/issues';
import { z } from 'zod';

const optional = <T>(field: z.ZodType<T>): z.ZodType<T | undefined> => field.optional().catch(undefined);

const eventData = z.object({
  to: optional(issueStatus),
  until: optional(z.string()),
  reason: optional(z.string()),
  assignee: optional(z.string()),
  name: optional(z.string()),
  version: optional(z.string()),
  previousVersion: optional(z.string()),
  relation: optional(relation),
  value: optional(z.string()),
  isGone: optional(z.boolean()),
  certificate: optional(z.object({ subject: z.string(), names: z.array(z.string()), notAfter: z.string().nullable() })),
  score: optional(z.number()),
  previousScore: optional(z.number()),
});
type EventData = z.output<typeof eventData>;

function statusText({ to = 'open', until }: EventData): string {
  const text = `Marked as ${ISSUE_STATUSES[to].toLowerCase()}`;
  return until ? `${text} until ${until.slice(0, 10)} ${until.slice(11, 16)} UTC` : text;
}

function requestText({ to = 'accepted', until }: EventData): string {
  const text = `Asked the provider to mark it as ${ISSUE_STATUSES[to].toLowerCase()}`;
  return until ? `${text} until ${until.slice(0, 10)}` : text;
}

/** The date tells a renewed certificate from the one before it, so it comes first, where a list does not cut it off. */
function certificateText({ certificate }: EventData): string {
  if (!certificate) return 'a certificate';
  const { subject, names, notAfter } = certificate;
  const name = /(?:^|, )CN=([^,]+)/.exec(subject)?.[1] ?? (someNames(names) || subject);
  return `a certificate${notAfter ? ` valid until ${notAfter.slice(0, 10)}` : ''}${name && ` for ${name}`}`;
}

function linkText(data: EventData): string {
  const { relation: kind = 'linksTo', value = '', isGone } = data;
  const other = kind === 'presents' ? certificateText(data) : value;
  return `${isGone ? 'No longer' : 'Now'} ${RELATIONS[kind].label} ${other}`;
}

const TEXTS: Partial<Record<string, (data: EventData) => string>> = {
  'asset-changed': linkText,
  'issue-opened': () => 'Found',
  'issue-reopened': () => 'Found again',
  'issue-closed': () => 'Closed',
  'issue-withdrawn': () => 'Withdrawn',
  'issue-set-aside': () => 'Its asset was set as a false positive',
  'issue-restored': () => 'Its asset is no longer a false positive',
  'issue-removed': () => 'Its asset was removed',
  'issue-status-changed': statusText,
  'issue-approval-requested': requestText,
  'issue-note-changed': () => 'Comments removed',
  'issue-commented': () => 'Comment written',
  'issue-assigned': ({ assignee }) => (assignee ? `Assigned to ${assignee}` : 'Unassigned'),
  'issue-rerated': ({ score, previousScore }) =>
    `Score changed from ${previousScore?.toFixed(1)} to ${score?.toFixed(1)}`,
  'issue-retest-requested': () => 'Retest requested',
  'issue-joined-kev': () => 'CISA now lists it as exploited',
  'technology-detected': ({ name, version }) => `${`${name} ${version}`.trim()} detected`,
  'technology-changed': ({ name, version, previousVersion }) => `${name} changed from ${previousVersion} to ${version}`,
  'technology-gone': ({ name, version }) => `${`${name} ${version}`.trim()} no longer seen`,
} satisfies Partial<Record<EventAction, (data: EventData) => string>>;

const NAMES: Partial<Record<string, string>> = EVENT_ACTIONS;

/** What happened, in words. */
export function describeEvent({ action, data }: { action: string; data: unknown }): string {
  const given = eventData.parse(data);
  const text = TEXTS[action]?.(given) ?? NAMES[action] ?? action;
  return given.reason ? `${text}. ${given.reason}` : text;
}
