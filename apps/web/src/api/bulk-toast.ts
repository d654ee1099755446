import type { BulkResult } from '@foreshore/shared/schemas/selection';
import { seconds } from '@foreshore/shared/time';
import { formatCount } from '../ui/format.ts';
import { toast } from '../ui/toast.ts';

const READING_TIME = seconds(12);

export const isBulkResult = (reply: unknown): reply is BulkResult => reply instanceof Object && 'changed' in reply;

/** Says what a bulk action did. `success` is the title only if it changed something and skipped nothing. */
export function toastBulkResult({ changed, skipped, awaitingApproval }: BulkResult, success: string): void {
  if (awaitingApproval) {
    const others = changed > 0 ? `${formatCount(changed)} changed at once. ` : '';
    const title = `${formatCount(awaitingApproval)} sent to your provider for approval`;
    toast.info(title, `${others}${skipped?.reasons.join(' ') ?? ''}`.trim() || undefined, READING_TIME);
  } else if (skipped) {
    const title = `${changed > 0 ? formatCount(changed) : 'Nothing was'} changed, ${formatCount(skipped.count)} skipped`;
    toast.info(title, skipped.reasons.join(' '), READING_TIME);
  } else if (changed > 0) toast.success(success, changed > 1 ? `${formatCount(changed)} changed` : undefined);
  else toast.info('Nothing was changed', 'What you chose was that way already, or is no longer there.');
}
