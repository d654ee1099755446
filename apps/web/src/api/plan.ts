import type { BillingRef } from '@foreshore/shared/plans';
import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import { trpc } from './client.ts';
import { useSession } from './session.ts';
import type { Output } from './types.ts';

export type PlanStatus = Output<'billing', 'status'>;

export const usePlanStatus = (): PlanStatus | undefined =>
  useQuery(trpc.billing.status.queryOptions(undefined, { refetchInterval: minutes(5) })).data;

export const useIsTrial = (): boolean => useSession().tenant?.isTrial ?? false;

/** The value for an `isActive` filter. A trial scans once, so its assets would all drop out after a week. */
export const useActiveOnly = (): true | undefined => (useIsTrial() ? undefined : true);

export const billingLink = (ref: BillingRef): string => `/account/billing?ref=${ref}`;
