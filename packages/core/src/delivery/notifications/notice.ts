import type { LocationRef } from '@foreshore/shared/schemas/locations';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import type { QueryChannel } from '@foreshore/shared/schemas/saved';
import type { Rating } from '@foreshore/shared/severity';

/** One thing worth telling, drawn from an event. */
export interface Notice {
  type: NoticeType;
  text: string;
  detail?: string;
  /** When it happened, if that is not now. */
  at?: Date;
  /** In the console. */
  path: string;
  /** It came with its root's first scan, when everything is new. */
  isOfFirstScan: boolean;
  /** It follows from saving a query, or from an asset's leaving or return. Only webhooks and the issue's ticket hear of it. */
  isQuiet?: boolean;
  asset?: { id: string; type: string; value: string; location?: LocationRef };
  /** The tenant's names for the asset. */
  hostnames?: string[];
  /** For a match. `alertId` is that of the issues that the query raises. */
  match?: { queryId: string; name: string; service: string | null; notify: QueryChannel[]; alertId: string };
  issue?: {
    id: string;
    alertId: string;
    name: string;
    rating: Rating;
    score: number;
    /** When the news is that it rose. */
    previousScore?: number;
    isKev: boolean;
    confidence: string;
    /** The fix-first action that closes it. */
    actionId: string;
    jiraIssueUrl: string | null;
  };
}

/** A saved query names the channels that hear of its matches. */
export const goesTo = ({ match }: Notice, channel: QueryChannel): boolean => match?.notify.includes(channel) ?? true;

/** Whether a notice's issue has come to a score of `floor` or more. One that was there before its score rose has not. */
export const reaches = ({ issue }: Notice, floor: number): boolean =>
  issue !== undefined && issue.score >= floor && (issue.previousScore ?? -1) < floor;
