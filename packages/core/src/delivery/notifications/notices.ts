import { sql, type TenantDb } from '@foreshore/db';
import { ASSET_LOCATION, DEPARTURES } from '@foreshore/ledger/graph';
import { ACTION_ID, RATING } from '@foreshore/ledger/issues';
import { uniqueBy } from '@foreshore/shared/collections';
import type { EventAction } from '@foreshore/shared/events';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { describeEvent } from '../../triage/issues/describe.ts';
import { ISSUE_OF_EVENT, REMOVED_ASSET } from '../../triage/issues/removed.ts';
import { lookalikeNotices } from './lookalike-notices.ts';
import type { Notice } from './notice.ts';
import { scanNotices } from './scan-notices.ts';
import { threatNotices } from './threat-notices.ts';
import { takeWaitingEvents } from './waiting-events.ts';

const EXPIRING_CERTIFICATE = 'tls-certificate-expiring';

const TYPES: Partial<Record<EventAction, NoticeType>> = {
  'issue-opened': 'issue.opened',
  'issue-reopened': 'issue.reopened',
  'issue-restored': 'issue.reopened',
  'issue-closed': 'issue.closed',
  'issue-withdrawn': 'issue.withdrawn',
  'issue-joined-kev': 'issue.kev',
  'issue-overdue': 'issue.overdue',
  'issue-approval-requested': 'approval.requested',
  'issue-approval-given': 'approval.answered',
  'issue-approval-declined': 'approval.answered',
  'issue-rule-waiting': 'approval.requested',
  'issue-rule-approved': 'approval.answered',
  'issue-rule-declined': 'approval.answered',
  'query-matched': 'query.matched',
  'asset-discovered': 'asset.discovered',
  'asset-gone': 'asset.gone',
  'root-asset-proof-missing': 'root.unproved',
  'root-asset-verification-lost': 'root.unproved',
  'cloud-credentials-refused': 'cloud.refused',
  'location-away': 'location.away',
  'scan-failed': 'scan.failing',
  'feed-failing': 'feed.failing',
};

/** The status that an issue must still have for the news to hold. For all other news it is `open`. */
const STATUS_TOLD: Partial<Record<NoticeType, string>> = { 'issue.closed': 'fixed', 'issue.withdrawn': 'withdrawn' };

/** What receivers hear of an issue that left with its asset, by its status. Leaving is no fix, so an open one is withdrawn. */
const DEPARTED_AS: Partial<Record<string, NoticeType>> = {
  fixed: 'issue.closed',
  accepted: 'issue.dismissed',
  fp: 'issue.dismissed',
};

interface TakenEvent extends Pick<Notice, 'isOfFirstScan'> {
  action: EventAction;
  at: Date;
  data: {
    scanId?: string;
    feed?: string;
    name?: string;
    problem?: string;
    to?: string;
    reason?: string;
    previousScore?: number;
    isQuiet?: boolean;
    notice?: { isNeeded: boolean };
  };
  asset: Notice['asset'] | null;
  issue: (NonNullable<Notice['issue']> & { status: string }) | null;
}

/** A notice's asset and issue, from `assets a`, `issues i` and `definitions d`. */
export const ASSET_OF_NOTICE = sql`json_strip_nulls(
  json_build_object('id', a.id, 'type', a.type, 'value', a.value, 'location', ${ASSET_LOCATION}))`;
export const ISSUE_OF_NOTICE = sql`json_build_object(
  'id', i.id, 'alertId', d.id, 'name', d.name, 'rating', ${RATING}, 'score', i.score, 'isKev', i.is_kev,
  'status', CASE WHEN a.is_false_positive AND i.status = 'open' THEN 'withdrawn' ELSE i.status END,
  'confidence', i.confidence, 'actionId', ${ACTION_ID}, 'jiraIssueUrl', i.jira_issue_url)`;

/** Marks the tenant's waiting events as dealt with, and returns them with their asset and issue as those are now. */
async function takeEvents(db: TenantDb, limit: number | null): Promise<TakenEvent[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  const last = await takeWaitingEvents(db, limit);
  return db.$queryRaw`
    WITH taken AS MATERIALIZED (
      SELECT * FROM events WHERE tenant_id = ${tenant} AND feed_position > ${last}::bigint
    ), first_scans AS (
      SELECT root_asset_id, min(ended_at) AS ended_at FROM scans WHERE tenant_id = ${tenant} AND state = 'completed' AND host IS NULL GROUP BY 1
    )
    SELECT e.action, e.data, e.created_at AS at, coalesce(e.created_at <= f.ended_at, true) AS "isOfFirstScan",
      CASE WHEN a.id IS NOT NULL THEN ${ASSET_OF_NOTICE} ELSE ${REMOVED_ASSET} END AS asset,
      CASE WHEN i.id IS NOT NULL THEN ${ISSUE_OF_NOTICE} END AS issue
    FROM taken e
    LEFT JOIN assets a ON a.tenant_id = ${tenant} AND a.id = e.asset_id
    LEFT JOIN first_scans f ON f.root_asset_id = a.root_asset_id
    LEFT JOIN LATERAL ${ISSUE_OF_EVENT} i ON true
    LEFT JOIN definitions d ON d.id = i.definition_id
    WHERE (a.is_false_positive IS true) = (e.action = 'issue-set-aside')
    ORDER BY i.is_kev DESC, i.score DESC, e.id`;
}

/** An issue that is open again is news whoever opened it: a scan, a person, or the end of an acceptance or a rule. */
function typeOf({ action, data, issue }: TakenEvent): NoticeType | undefined {
  if (DEPARTURES.includes(action))
    return data.notice?.isNeeded ? (DEPARTED_AS[issue?.status ?? ''] ?? 'issue.withdrawn') : undefined;
  if (action === 'issue-status-changed' && data.to === 'fixed') return 'issue.closed';
  if (action === 'issue-status-changed' && data.to === 'open') return 'issue.reopened';
  if (action === 'issue-status-changed' && (data.to === 'accepted' || data.to === 'fp')) return 'issue.dismissed';
  if (action === 'issue-rerated' && (issue?.score ?? 0) > (data.previousScore ?? Infinity)) return 'issue.worsened';
  const isNews = action === 'issue-opened' || action === 'issue-reopened';
  return isNews && issue?.alertId === EXPIRING_CERTIFICATE ? 'certificate.expiring' : TYPES[action];
}

/** About one issue on `host`, or about a standing rule. */
function approvalNotice(type: NoticeType, { action, data, issue }: TakenEvent, host?: string): Notice {
  const pathOfAnswer = issue ? `/issues/all/${issue.id}` : '/issues/rules';
  const detail = describeEvent({ action, data });
  return {
    type,
    text: issue ? `${issue.name} on ${host}` : 'A standing rule',
    detail,
    path: type === 'approval.requested' ? '/portfolio/approvals' : pathOfAnswer,
    isOfFirstScan: false,
    issue: issue ?? undefined,
  };
}

/** What has been undone since, or silenced by a rule, is no news. */
function noticeOf(event: TakenEvent, namesOf: (assetId: string) => string[]): Notice[] {
  const { asset, isOfFirstScan, data } = event;
  const type = typeOf(event);
  if (type === 'feed.failing')
    return [{ type, text: data.feed ?? '', detail: data.problem, path: '/feeds', isOfFirstScan: false }];
  if (type === 'location.away') {
    const detail = 'Its root assets are not scanned until an agent there is back.';
    return [{ type, text: data.name ?? '', detail, path: '/management/locations', isOfFirstScan: false }];
  }
  if (type?.startsWith('approval.'))
    return [approvalNotice(type, event, asset ? hostLabel(asset, namesOf(asset.id)) : undefined)];
  if (!type || !asset) return [];
  if (type === 'root.unproved') {
    const detail =
      event.action === 'root-asset-proof-missing'
        ? 'Scanning will stop unless it is put back.'
        : 'Scanning has stopped.';
    return [{ type, text: asset.value, detail, path: `/management/root-assets/${asset.id}`, isOfFirstScan, asset }];
  }
  if (type === 'scan.failing')
    return [{ type, text: asset.value, detail: data.problem, path: '/scans', isOfFirstScan: false, asset }];
  if (type === 'cloud.refused') {
    const path = `/management/root-assets/${asset.id}`;
    return [{ type, text: asset.value, detail: data.problem, path, isOfFirstScan: false, asset }];
  }
  const hostnames = namesOf(asset.id);
  const host = hostLabel(asset, hostnames);
  const ofAsset = { type, at: event.at, path: `/assets/all/${asset.id}`, isOfFirstScan, asset, hostnames };
  if (type.startsWith('asset.')) return [{ ...ofAsset, text: host, detail: asset.type }];
  if (type === 'query.matched') {
    const match = data as NonNullable<Notice['match']>;
    return [{ ...ofAsset, text: match.name, detail: `${match.service ?? ''} on ${host}`.trim(), match }];
  }
  return issueNotices(event, ofAsset, host);
}

function issueNotices({ action, data, issue }: TakenEvent, ofAsset: Omit<Notice, 'text'>, host: string): Notice[] {
  const { type } = ofAsset;
  const hasDeparted = DEPARTURES.includes(action);
  const told = type === 'issue.dismissed' ? data.to : STATUS_TOLD[type];
  if (!issue || (!hasDeparted && issue.status !== (told ?? 'open'))) return [];
  const followsAsset = hasDeparted || action === 'issue-restored';
  const reason = followsAsset ? `${describeEvent({ action, data })}.` : type === 'issue.reopened' && data.reason;
  return [
    {
      ...ofAsset,
      text: issue.name,
      detail: reason ? `on ${host}. ${reason}` : `on ${host}`,
      path: `/issues/all/${issue.id}`,
      isQuiet: followsAsset || data.isQuiet,
      issue: { ...issue, previousScore: data.previousScore },
    },
  ];
}

/** One issue is told once: a rise in its score adds nothing to its being new, and of several rises the first says from where. */
function withoutRepeatedRises(notices: Notice[]): Notice[] {
  const told = new Set(
    notices.filter(({ type }) => type === 'issue.opened' || type === 'issue.reopened').map(({ path }) => path),
  );
  return notices.filter(({ type, path }) => {
    if (type !== 'issue.worsened') return true;
    const isFirst = !told.has(path);
    told.add(path);
    return isFirst;
  });
}

/** Takes the tenant's waiting events, and returns what they have to tell, most severe first. */
export async function takeNotices(db: TenantDb, limit: number | null): Promise<Notice[]> {
  const events = await takeEvents(db, limit);
  const namesOf = await hostnamesOf(
    db,
    events.flatMap((event) => (typeOf(event) && event.asset?.id) ?? []),
  );
  const notices = uniqueBy(
    [
      ...events.flatMap(threatNotices),
      ...events.flatMap(lookalikeNotices),
      ...withoutRepeatedRises(events.flatMap((event) => noticeOf(event, namesOf))),
    ],
    ({ type, path, text, match }) => `${type} ${path} ${match?.queryId ?? text}`,
  );
  for (const { action, data } of events) {
    if (data.scanId && (action === 'scan-started' || action === 'scan-completed'))
      notices.push(...(await scanNotices(db, data.scanId, action)));
  }
  return notices;
}
