import type { LocationRef } from '@foreshore/shared/schemas/locations';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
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
  asset?: { id: string; type: string; value: string; location?: LocationRef };
  /** The tenant's names for the asset. */
  hostnames?: string[];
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

/** Whether a notice's issue has come to a score of `floor` or more. One that was there before its score rose has not. */
export const reaches = ({ issue }: Notice, floor: number): boolean =>
  issue !== undefined && issue.score >= floor && (issue.previousScore ?? -1) < floor;
