import type { Host, IssuedCertificate, Issue } from '@foreshore/lab';

export interface Fault {
  /** What an administrator would do about it. */
  action: string;
  /** An issue that it causes. */
  alertId: string;
  /** It is repaired after the first scan, and the history says that was so many days ago. */
  repairedDaysAgo?: number;
}

export interface Setup {
  host: Host;
  /** For the machine's names, unless the options give others. The same options give the same certificate. */
  certificate: (options?: Partial<Parameters<Issue>[0]>) => Promise<IssuedCertificate>;
  /** Whether the fault of this id is still there. */
  has: (fault: string) => boolean;
}

export interface Machine {
  address: string;
  names: string[];
  /** How many days ago the generated history says that it appeared. By default, at the start. */
  age?: number;
  faults?: Record<string, Fault>;
  /** Starts its servers. It is called again when one of its faults is repaired. */
  serve: (setup: Setup) => unknown;
}

export const under =
  (domain: string) =>
  (...labels: string[]): string[] =>
    labels.map((label) => (label === '@' ? domain : `${label}.${domain}`));
