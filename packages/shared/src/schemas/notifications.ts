import { z } from 'zod';
import { email } from './accounts.ts';
import { id, paging, timestamp } from './common.ts';
import { rating } from './issues.ts';
import { deliveryState } from './outcome.ts';

/** Everything that people can be told of, by the name that a webhook gives it. */
export const NOTICE_TYPES = {
  'traffic.malicious': 'Malicious traffic',
  'asset.listed': 'Assets listed as indicators of compromise',
  'lookalike.found': 'Lookalike domains',
  'issue.kev': 'Now known to be exploited',
  'query.matched': 'New matches of saved queries',
  'issue.opened': 'New issues',
  'issue.reopened': 'Issues that came back',
  'issue.worsened': 'Issues whose score rose',
  'issue.overdue': 'Overdue issues',
  'issue.closed': 'Issues that were closed',
  'issue.dismissed': 'Issues accepted or marked false positive',
  'issue.withdrawn': 'Issues that were withdrawn',
  'approval.requested': 'Waiting for approval',
  'approval.answered': 'Answers from the provider',
  'certificate.expiring': 'Expiring certificates',
  'asset.discovered': 'New assets and ports',
  'asset.gone': 'Assets that are gone',
  'scan.progress': 'First scan',
  'scan.completed': 'Completed scans',
  'root.unproved': 'Proof of ownership is missing',
  'cloud.refused': 'Cloud credentials that no longer work',
  'location.away': 'Locations with no agent',
  'coverage.fell': 'Falling coverage',
  'scan.failing': 'Scans that keep failing',
  'feed.failing': 'Feeds that keep failing',
} as const;
export type NoticeType = keyof typeof NOTICE_TYPES;
export const noticeType = z.literal(Object.keys(NOTICE_TYPES) as NoticeType[]);

export const CHANNELS = { email: 'Email', slack: 'Slack', teams: 'Microsoft Teams' } as const;
export const channel = z.enum(['email', 'slack', 'teams']);
export type Channel = z.output<typeof channel>;

export const notifySettings = z.object({
  enabled: z.boolean(),
  vulns: z
    .boolean()
    .describe('New, returning, worsening and overdue issues, expiring certificates, and issues that join KEV.'),
  minVulnRating: rating.describe('The floor for new, returning, worsening and overdue issues that are not in KEV.'),
  scanner: z.boolean().describe("Email only: the start and end of a root's first scan."),
  assets: z.boolean().describe("New assets and ports, after a root's first scan."),
  threats: z
    .boolean()
    .describe('Malicious traffic, assets that are listed as indicators of compromise, and lookalike domains.'),
  health: z
    .boolean()
    .describe(
      'A missing proof of ownership, refused cloud credentials, a location with no agent, falling coverage, and scans or feeds that keep failing.',
    ),
  recipients: z
    .array(email)
    .max(20)
    .describe("Email only. With none, the tenant's master accounts, or else its staff admins."),
});
export type NotifySettings = z.output<typeof notifySettings>;

/** Where a setting comes from. */
export const origin = z.object({
  id: id.nullable().describe("Of the tenant's own. Null when it is inherited or built in."),
  isInherited: z.boolean().describe("It is the provider's default."),
  isShared: z.boolean().describe("It is this tenant's, and the default for the others."),
  problem: z.string().nullable().describe('Why nothing is being sent.'),
});
export type Origin = z.output<typeof origin>;

export const notifyConfig = notifySettings.extend({ channel, recipients: z.array(z.string()), ...origin.shape });
export type NotifyConfig = z.output<typeof notifyConfig>;

export const notifyChange = notifySettings.partial().extend({ channel });

export const serviceUrl = z.url({ protocol: /^https?$/, error: 'Enter a URL that starts with https://.' }).max(2048);

export const chatSettings = origin.extend({
  channel: z.string().describe("The channel's name, or the host of a pasted URL."),
});
export type ChatSettings = z.output<typeof chatSettings>;

export const slackConnection = z.object({
  webhookUrl: serviceUrl.optional().describe('An incoming webhook, in place of the OAuth fields.'),
  oauth2Code: z.string().max(500).optional(),
  redirectUri: serviceUrl.optional(),
  state: z.string().max(1000).optional(),
});

export const deliveryQuery = paging.extend({ state: deliveryState.optional() });

export const delivery = z.object({
  id,
  channel: z.string(),
  recipient: z.string(),
  title: z.string(),
  state: deliveryState,
  attempts: z.int(),
  problem: z.string().nullable(),
  nextAttemptAt: timestamp.nullable(),
  deliveredAt: timestamp.nullable(),
  createdAt: timestamp,
});
export type DeliveryView = z.input<typeof delivery>;
