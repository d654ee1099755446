import { seconds } from '@foreshore/shared/time';

/** Holds each key to an average rate. What is spent is never refused, but its key then waits until it is paid for. */
export interface Allowance {
  spend(key: string, amount: number): void;
  /** How long until the key may spend again. Zero if it may now. */
  waitFor(key: string): number;
}

interface Rate {
  perSecond: number;
  /** A key that has been idle may spend this much at once without waiting. */
  burst: number;
}

export function createAllowance({ perSecond, burst }: Rate, now = (): number => performance.now()): Allowance {
  const paidAt = new Map<string, number>();
  const timeToPay = (amount: number): number => seconds(amount / perSecond);
  return {
    spend: (key, amount) => void paidAt.set(key, Math.max(paidAt.get(key) ?? 0, now()) + timeToPay(amount)),
    waitFor: (key) => Math.max(0, (paidAt.get(key) ?? 0) - now() - timeToPay(burst)),
  };
}
