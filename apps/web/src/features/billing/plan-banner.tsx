import { plural } from '@foreshore/shared/text';
import { type ReactNode, useEffect } from 'react';
import { queryClient } from '../../api/client.ts';
import { type PlanStatus, usePlanStatus } from '../../api/plan.ts';
import { useSession } from '../../api/session.ts';
import { formatDate } from '../../ui/format.ts';
import { PlanNotice, type PlanNoticeProps } from '../../widgets/plan-notice.tsx';

function limitTitle({ isTrial, isPaid }: PlanStatus): string {
  if (isTrial) return 'Trial asset limit reached';
  return isPaid ? 'Subscription limit reached' : 'Asset limit reached';
}

function noticeFor(status: PlanStatus): PlanNoticeProps | undefined {
  const { isTrial, assetLimit, assetsBeyondLimit: beyond, endsAt } = status;
  if (status.isSubscriptionExpired) {
    return {
      title: isTrial ? 'Free trial finished' : 'Subscription expired',
      severity: 'error',
      reason: 'expired-access',
      children: `Scanning has stopped${isTrial ? ' and your assets are masked' : ''}. Nothing was deleted.`,
    };
  }
  if (status.isPaymentOverdue && endsAt) {
    const children = `Scanning stops on ${formatDate(endsAt)} unless it is made.`;
    return { title: 'A payment is overdue', severity: 'warning', reason: 'expired-access', children };
  }
  if (!status.isLimitReached || assetLimit === null) return undefined;
  const rest =
    beyond > 0 ? `with ${beyond.toLocaleString('en')} more found and not scanned` : 'and has no room for more';
  return {
    title: limitTitle(status),
    severity: 'warning',
    reason: 'limit-reached',
    children: `It covers ${plural(assetLimit, 'asset')}, ${rest}.`,
  };
}

export default function PlanBanner(): ReactNode {
  const status = usePlanStatus();
  const { tenant } = useSession();
  const hasChanged =
    status && (status.isTrial !== tenant?.isTrial || status.isSubscriptionExpired !== tenant.isExpired);
  // A payment or an expiry changes what every screen may show.
  useEffect(() => {
    if (hasChanged) void queryClient.invalidateQueries();
  }, [hasChanged]);
  const notice = status && noticeFor(status);
  return notice && <PlanNotice {...notice} />;
}
