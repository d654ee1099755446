import type { Check, Scanner } from '@foreshore/scanner';
import type { ScheduledProbe } from '../schedule/index.ts';

/** All that the engine knows of scanning. */
export interface Catalogue {
  probes: readonly ScheduledProbe[];
  checks: readonly Check[];
  scanner: Scanner;
  /** Gives the test for whether an address is a CDN's, a WAF's or a shared host's. */
  sharedAddresses(): Promise<(address: string) => boolean>;
}
