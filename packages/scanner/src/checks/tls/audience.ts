import type { Verdict } from '../../check.ts';

/** Mail servers seldom verify each other, and between them any TLS beats none. So they have milder checks of their own. */
export type Audience = 'clients' | 'mail servers';

/** The verdict of a check that is meant for the other audience. Undefined when the check applies. */
export function ifOtherAudience(onlyFor: Audience | undefined, isBetweenMailServers: boolean): Verdict | undefined {
  if (onlyFor === 'mail servers') return isBetweenMailServers ? undefined : [];
  if (onlyFor === 'clients' && isBetweenMailServers)
    return { supersededBecause: 'TLS between mail servers has milder checks of its own.' };
  return undefined;
}
