import { z } from 'zod';
import { capturedRequest, CONFIDENCES } from '../schemas/issues.ts';
import { fact } from './facts.ts';

/** A location is part of an index, whose entries Postgres limits to 2,700 bytes. */
export const MAX_LOCATION = 500;
export const MAX_EVIDENCE = 8000;

const reportedFinding = z.object({
  /** Where on the asset, such as a URL, or empty. It is part of the identity. */
  location: z.string().max(MAX_LOCATION),
  evidence: z.string().max(MAX_EVIDENCE),
  requests: z.array(capturedRequest).optional(),
  confidence: z.enum(CONFIDENCES),
  /** In place of the check's own. */
  score: z.number().min(0).max(10).optional(),
  /** What is at fault, such as one certificate. All of a root's assets that have it share one issue. */
  sharedKey: z.string().max(100).optional(),
});
export type ReportedFinding = z.output<typeof reportedFinding>;

/** What one check came to on the job's subject. */
const checkResult = z.discriminatedUnion('state', [
  /** Present at these locations, and absent at every other. */
  z.object({ state: z.literal('present'), findings: z.array(reportedFinding).min(1) }),
  /** The check saw the real service, ran to its end and found nothing. */
  z.object({ state: z.literal('absent') }),
  /** Another issue stands for it. */
  z.object({ state: z.literal('withdrawn'), reason: z.string() }),
  /** It opens and closes nothing. */
  z.object({ state: z.literal('unknown'), reason: z.string() }),
]);
export type CheckResult = z.output<typeof checkResult>;

/** All that one run of a job came to. */
export const scanReport = z.object({
  /**
   * - `observed`: the probe ran to its end. Only then are there checks, facts and followers.
   * - `closed`: the port refuses connections, so all that was found on it is absent. One that was open has refused
   *   twice, some seconds apart.
   * - `failed`: a time-out, a failed source or a broken reply. Every check is unknown.
   * - `refused`: it was not allowed, so not tried. Every check is unknown.
   */
  outcome: z.enum(['observed', 'closed', 'failed', 'refused']),
  /** Why all or part of it could not be checked. */
  problem: z.string().optional(),
  /**
   * A firewall or a bot challenge answered in the site's place, and `problem` says how to allow the scanner. The outcome
   * is `observed`, and no check is absent.
   */
  isBlocked: z.boolean(),
  /** It failed in a way that another attempt at once may not. */
  mayRetry: z.boolean(),
  /** The observation, which is stored for the probes that follow. */
  seen: z.unknown().optional(),
  facts: z.array(fact),
  /** By check id. A check that is not here was not looked for. */
  checks: z.record(z.string(), checkResult),
  /** The probes that this observation calls for. */
  followers: z.array(z.string()),
});
export type ScanReport = z.output<typeof scanReport>;

/** The report of a run that observed nothing. */
export const emptyReport = (outcome: ScanReport['outcome'], problem?: string, mayRetry = false): ScanReport => ({
  outcome,
  ...(problem !== undefined && { problem }),
  isBlocked: false,
  mayRetry,
  facts: [],
  checks: {},
  followers: [],
});

/** Why each of a report's unknown checks is so, by check id. */
export const unknownChecks = ({ checks }: ScanReport): Record<string, string> =>
  Object.fromEntries(
    Object.entries(checks).flatMap(([id, result]) => (result.state === 'unknown' ? [[id, result.reason]] : [])),
  );
