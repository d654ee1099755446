import type { ReportedFinding } from '@foreshore/shared/scanning/report';
import type { Scope, Subject } from '@foreshore/shared/scanning/subject';
import type { CapturedRequest, CheckGroup } from '@foreshore/shared/schemas/issues';
import type { Source } from './probe.ts';

export interface Finding {
  /** Where on the asset, such as a URL. It is part of the identity, so it must be the same in every scan. */
  location?: string;
  evidence: string;
  requests?: CapturedRequest[];
  /** `confirmed` when not given. */
  confidence?: ReportedFinding['confidence'];
  /** In place of the check's own, where less is at stake. */
  score?: number;
  /** What is at fault, such as one certificate. All of a root's assets that have it share one issue. */
  sharedKey?: string;
}

/** Another issue stands for this check's, so one that is open is withdrawn, and is not counted as fixed. */
export interface Superseded {
  supersededBecause: string;
}

/** Findings; none, which means clean; or why there is no telling, which opens and closes nothing. */
export type Verdict = Finding[] | { couldNotCheck: string } | Superseded;

/** What people are told of a check. */
export interface CheckDescription {
  /** The issues' `alertId`. */
  id: string;
  name: string;
  type: 'dast' | 'other';
  group: CheckGroup;
  score: number;
  cwe: number;
  summary: string;
  solution: string;
  references: string[];
}

/** An observation to try a check on. It is judged at `SAMPLE_TIME`, as if seen at https://www.example.com. */
export interface Sample<S extends Subject = Subject, Seen = unknown> {
  seen: Seen;
  /** What differs from that subject. */
  subject?: Partial<S>;
}

export const SAMPLE_TIME = new Date('2026-01-01T00:00:00Z');

export interface Check<S extends Subject = Subject, Seen = unknown> extends CheckDescription {
  reads: Source<S, Seen>;
  /** A second probe that makes the same kind of observation, of other subjects. */
  alsoReads?: Source<NoInfer<S>, NoInfer<Seen>>;
  /** A pure function of the observation and the clock. */
  judge(seen: Seen, subject: S, context: Scope & { now: Date }): Verdict;
  /** At least one of each: observations that must give a finding, and near misses that must be clean. */
  samples: { hit: Sample<NoInfer<S>, NoInfer<Seen>>[]; miss: Sample<NoInfer<S>, NoInfer<Seen>>[] };
}

export const defineCheck = <S extends Subject, Seen>(check: Check<S, Seen>): Check<S, Seen> => check;
