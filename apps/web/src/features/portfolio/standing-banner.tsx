import { WARNING_DAYS } from '@foreshore/shared/schemas/customers';
import { daysLeftUntil } from '@foreshore/shared/time';
import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';

function noticeFor(tenant: Output<'tenant', 'get'>): string | undefined {
  const { isScanningPaused, approvedAt, maxNames, usage, endDate } = tenant;
  const daysLeft = endDate ? daysLeftUntil(endDate) : Infinity;
  if (daysLeft <= 0)
    return `The contract ended on ${endDate}. Nothing is scanned any more, so new faults are not found.`;
  if (isScanningPaused)
    return 'The operator has paused scanning. Scans keep their place, and go on when it is resumed.';
  if (!approvedAt) return 'Until the operator approves this account, scans cover your sites on ports 80 and 443 only.';
  if (maxNames !== null && usage.names >= maxNames)
    return `Asset limit reached: names beyond the first ${maxNames} are not added or scanned.`;
  if (daysLeft <= WARNING_DAYS[0])
    return `The contract ends on ${endDate}. Scanning stops then, unless it is extended.`;
  return undefined;
}

export default function StandingBanner(): ReactNode {
  const { data } = useQuery(trpc.tenant.get.queryOptions(undefined, LIST));
  const notice = data && noticeFor(data);
  return notice && <Alert severity="warning">{notice}</Alert>;
}
