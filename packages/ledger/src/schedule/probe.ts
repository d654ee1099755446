import type { LockedDb, TenantDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import type { Probe } from '@foreshore/scanner';
import type { Subject } from '@foreshore/shared/scanning/subject';

/** What the server does around a probe's job, since the scanner has no database. */
export interface ServerSide<S extends Subject = Subject, Known = unknown, Seen = unknown, Earlier = unknown> {
  /** It needs the installation's keys or feeds, and sends nothing to the asset. No agent is given it. */
  staysOnServer?: boolean;
  /** For a follower: whether it has nothing to do on this installation for now. */
  isIdle?(runtime: Runtime): Promise<boolean>;
  /** Which of these assets it may run on in the background. By default, all. */
  admits?(db: TenantDb, assetIds: string[]): Promise<string[]>;
  /** Reads the job's `known`, which must survive JSON. */
  recall?(db: TenantDb, subject: S & { earlier?: Earlier }, runtime: Runtime): Promise<Known>;
  /** The same for many subjects at once, in their order, for a probe that runs on every name. They share an `insideOf`. */
  recallEach?(db: TenantDb, subjects: S[]): Promise<Known[]>;
  /** The job needs its `known` only to look into a failure, so the first attempt is spared the read. */
  recallsOnlyOnRetry?: boolean;
  /** Writes what an observation says beyond its facts, in the transaction that records it. */
  keep?(db: LockedDb, seen: Seen, subject: Subject): Promise<void>;
}

export type ScheduledProbe = Probe & ServerSide;
