import type { ChatMessage } from '@foreshore/connectors/chat';
import { groupBy } from '@foreshore/shared/collections';
import { NOTICE_TYPES, type NoticeType, type NotifySettings } from '@foreshore/shared/schemas/notifications';
import { RATING_FLOOR } from '@foreshore/shared/severity';
import { type Notice, reaches } from './notice.ts';

const ITEMS_EACH = 10;

export type Digest = Omit<ChatMessage, 'footer'>;

export function isWanted(notice: Notice, settings: NotifySettings): boolean {
  if (!settings.enabled) return false;
  const { type, issue, asset, isOfFirstScan } = notice;
  const floor = RATING_FLOOR[settings.minVulnRating];
  switch (type) {
    case 'query.matched':
      return true;
    case 'issue.kev':
    case 'approval.answered':
    case 'certificate.expiring':
      return settings.vulns;
    case 'issue.opened':
    case 'issue.reopened':
    case 'issue.overdue':
      return settings.vulns && (issue?.isKev === true || reaches(notice, floor));
    case 'issue.worsened':
      return settings.vulns && reaches(notice, floor);
    case 'asset.discovered':
      // Certificates are renewed all the time.
      return settings.assets && !isOfFirstScan && asset?.type !== 'ssl';
    case 'traffic.malicious':
    case 'asset.listed':
    case 'lookalike.found':
      return settings.threats;
    case 'scan.progress':
      return settings.scanner;
    case 'root.unproved':
    case 'cloud.refused':
    case 'location.away':
    case 'coverage.fell':
    case 'scan.failing':
    case 'feed.failing':
      return settings.health;
    default:
      return false;
  }
}

const labelOf = ({ issue }: Notice): string | undefined =>
  issue && `${issue.rating.charAt(0).toUpperCase()}${issue.rating.slice(1)}${issue.isKev ? ', KEV' : ''}`;

/** A match is told once, and not again as the issue that it raised. */
function withoutIssuesOfMatches(notices: Notice[]): Notice[] {
  const told = new Set(notices.flatMap(({ match, asset }) => (match ? `${match.alertId} ${asset?.id}` : [])));
  return notices.filter(({ issue, asset }) => !told.has(`${issue?.alertId} ${asset?.id}`));
}

/** Some notices as one message that names its customer. Undefined when there are none. */
export function digestOf(notices: Notice[], customer: string, linkTo: (path: string) => string): Digest | undefined {
  const byType = groupBy(withoutIssuesOfMatches(notices), ({ type }) => type);
  const groups = (Object.keys(NOTICE_TYPES) as NoticeType[]).flatMap((type) => {
    const group = byType.get(type);
    return group ? [{ heading: `${NOTICE_TYPES[type]} (${group.length.toLocaleString('en')})`, group }] : [];
  });
  if (groups.length === 0) return undefined;

  return {
    title: `${customer}: ${groups
      .slice(0, 3)
      .map(({ heading }) => heading)
      .join(', ')}`,
    url: linkTo('/'),
    sections: groups.map(({ heading, group }) => ({
      heading,
      items: group.slice(0, ITEMS_EACH).map((notice) => ({
        label: labelOf(notice),
        text: notice.text,
        detail: notice.detail,
        url: linkTo(notice.path),
      })),
      more: Math.max(0, group.length - ITEMS_EACH),
    })),
  };
}
