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
import { storable, storableJson, truncate } from '@foreshore/shared/text';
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

/** One object for all, since a report has a hundred of them and may be copied to another thread. */
const ABSENT: CheckResult = { state: 'absent' };

function verdictOf(check: Check, { seen, subject, onError }: Observed, context: Scope & { now: Date }): Verdict {
  try {
    return check.judge(seen, subject, context);
  } catch (error) {
    onError?.(new TypeError(`The check ${check.id} failed`, { cause: error }));
    return { couldNotCheck: `The check failed: ${messageOf(error)}` };
  }
}

function resultOf(verdict: Verdict): CheckResult {
  if ('couldNotCheck' in verdict) return { state: 'unknown', reason: verdict.couldNotCheck };
  if ('supersededBecause' in verdict) return { state: 'withdrawn', reason: verdict.supersededBecause };
  if (verdict.length === 0) return ABSENT;
  const findings = verdict.map(({ location = '', evidence, confidence = 'confirmed', requests, score, sharedKey }) => ({
    location: truncate(location, MAX_LOCATION),
    evidence: truncate(evidence, MAX_EVIDENCE),
    confidence,
    requests,
    score,
    sharedKey,
  }));
  return { state: 'present', findings };
}

interface Readers {
  among: readonly Check[];
  checks: Check[];
  /** Their results when none finds anything, as is usual. */
  allAbsent: ScanReport['checks'];
}

const readers = new WeakMap<Probe, Readers>();

function readersOf(probe: Probe, among: readonly Check[]): Readers {
  const known = readers.get(probe);
  if (known?.among === among) return known;
  const checks = among.filter(({ reads, alsoReads }) => reads.id === probe.id || alsoReads?.id === probe.id);
  const found = { among, checks, allAbsent: Object.fromEntries(checks.map(({ id }) => [id, ABSENT])) };
  readers.set(probe, found);
  return found;
}

function judge(among: readonly Check[], observed: Observed): ScanReport['checks'] {
  const { probe, seen, scope } = observed;
  const { checks, allAbsent } = readersOf(probe, among);
  const context = { now: new Date(), ...scope };
  const others = Object.entries(probe.verdicts?.(seen) ?? {}).map(([id, verdict]) => [id, resultOf(verdict)] as const);
  for (const check of checks) {
    const result = resultOf(verdictOf(check, observed, context));
    if (result !== ABSENT) others.push([check.id, result]);
  }
  return others.length === 0 ? allAbsent : Object.assign({}, allAbsent, storableJson(Object.fromEntries(others)));
}

/** What an observation means: its facts, each check's result, and the probes that should follow. */
export async function conclude({ probes, interpreters, checks }: Repertoire, observed: Observed): Promise<ScanReport> {
  const { probe, seen, subject, scope, reference } = observed;

  const told = [probe.interpret?.(seen, subject, scope) ?? []];
  for (const interpreter of interpreters.filter(({ reads }) => reads.id === probe.id))
    told.push(interpreter.interpret(seen, subject, { data: await interpreter.load?.(reference), ...scope }));
  const facts = told.flat();
  const gaps = factsOf(facts, 'gap').map(({ reason }) => reason);

  // The zone and the mail of a name that a cloud issued are the provider's.
  const isIssuedName = probe.confirmsNames && subject.asset.type === 'domain' && scope.root.type === 'cloud';
  const followers = (isIssuedName ? [] : probes)
    .filter(({ after }) => after?.probe.id === probe.id && (after.when?.(seen) ?? true))
    .map(({ id }) => id);

  return Object.assign(emptyReport('observed', storable(gaps.join(' ')) || undefined), {
    // Decoding can bring back what was escaped in the observation, such as a NUL written as an HTML entity.
    facts: storableJson(facts),
    followers,
    checks: judge(checks, observed),
    seen: probe.toStore ? probe.toStore(seen) : seen,
  });
}
