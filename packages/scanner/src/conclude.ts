import { messageOf } from '@foreshore/shared/errors';
import { factsOf } from '@foreshore/shared/scanning/facts';
import {
  type CheckResult,
  emptyReport,
  MAX_EVIDENCE,
  MAX_LOCATION,
  type ScanReport,
} from '@foreshore/shared/scanning/report';
import type { Scope, Subject } from '@foreshore/shared/scanning/subject';
import { storableJson, truncate } from '@foreshore/shared/text';
import type { Check, Verdict } from './check.ts';
import type { Interpreter, Probe } from './probe.ts';
import type { Reference } from './reference.ts';

/** What a scanner can look for. */
export interface Repertoire {
  probes: readonly Probe[];
  interpreters: readonly Interpreter[];
  checks: readonly Check[];
}

interface Observed {
  probe: Probe;
  seen: unknown;
  subject: Subject;
  scope: Scope;
  reference: Reference;
  onError?: (error: unknown) => void;
}

function verdictOf(check: Check, { seen, subject, scope, onError }: Observed): Verdict {
  try {
    return check.judge(seen, subject, { ...scope, now: new Date() });
  } catch (error) {
    onError?.(new TypeError(`The check ${check.id} failed`, { cause: error }));
    return { couldNotCheck: `The check failed: ${messageOf(error)}` };
  }
}

function resultOf(verdict: Verdict): CheckResult {
  if ('couldNotCheck' in verdict) return { state: 'unknown', reason: verdict.couldNotCheck };
  if ('supersededBecause' in verdict) return { state: 'withdrawn', reason: verdict.supersededBecause };
  if (verdict.length === 0) return { state: 'absent' };
  const findings = verdict.map(({ location = '', evidence, confidence = 'confirmed', requests, score }) => ({
    location: truncate(location, MAX_LOCATION),
    evidence: truncate(evidence, MAX_EVIDENCE),
    confidence,
    requests,
    score,
  }));
  return { state: 'present', findings };
}

/** What an observation means: its facts, each check's result, and the probes that should follow. */
export async function conclude({ probes, interpreters, checks }: Repertoire, observed: Observed): Promise<ScanReport> {
  const { probe, seen, subject, scope, reference } = observed;

  const told = [probe.interpret?.(seen, subject, scope) ?? []];
  for (const interpreter of interpreters.filter(({ reads }) => reads.id === probe.id))
    told.push(interpreter.interpret(seen, subject, { ...scope, data: await interpreter.load?.(reference) }));
  const facts = told.flat();
  const gaps = factsOf(facts, 'gap').map(({ reason }) => reason);

  const verdicts = { ...probe.verdicts?.(seen) };
  for (const check of checks.filter(({ reads, alsoReads }) => reads.id === probe.id || alsoReads?.id === probe.id))
    verdicts[check.id] = verdictOf(check, observed);

  // The zone and the mail of a name that a cloud issued are the provider's.
  const isIssuedName = probe.confirmsNames && subject.asset.type === 'domain' && scope.root.type === 'cloud';
  const followers = (isIssuedName ? [] : probes)
    .filter(({ after }) => after?.probe.id === probe.id && (after.when?.(seen) ?? true))
    .map(({ id }) => id);

  // Decoding can bring back what was escaped in the observation, such as a NUL written as an HTML entity.
  const report = storableJson({
    ...emptyReport('observed', gaps.join(' ') || undefined),
    facts,
    checks: Object.fromEntries(Object.entries(verdicts).map(([id, verdict]) => [id, resultOf(verdict)])),
    followers,
  });
  return { ...report, seen: probe.toStore ? probe.toStore(seen) : seen };
}
