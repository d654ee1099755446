import type { IssueStatus } from '@foreshore/db';
import type { EventAction } from '@foreshore/shared/events';
import type { Decision } from '@foreshore/shared/schemas/issues';
import { days } from '@foreshore/shared/time';

/** An issue that comes back sooner than this was never really repaired, so it keeps its due date. */
const SAME_EPISODE = days(30);

/** All that is derived about an issue, with the person's decision that is stored beside it. */
export interface Standing {
  status: IssueStatus;
  /** Null when nobody has decided, or the decision has run its course. */
  decision: Decision | null;
  acceptedUntil: Date | null;
  statusRuleId: string | null;
  closedReason: string | null;
  score: number;
  isKev: boolean;
  ratingRuleId: string | null;
}

/** What an issue's sightings come to. It is present while any of them is present or unknown. */
export interface Evidence {
  state: 'present' | 'absent' | 'withdrawn';
  reason: string | null;
  /** A look that was made after the person's decision says so. */
  isAfterDecision: boolean;
}

/** What a person asks for now. An expiry that is not given stays as it is. */
export interface Choice {
  status: Decision;
  acceptedUntil?: Date | null;
}

export interface Facts {
  before: Standing;
  /** It has only just been found. */
  isNew: boolean;
  closedAt: Date | null;
  evidence: Evidence;
  definition: { score: number; isKev: boolean };
  /** The newest standing rules that match it. */
  statusRule?: { id: string; action: string; reason: string | null; expiresAt: Date | null };
  ratingRule?: { id: string; score: number | null; reason: string | null };
  choice?: Choice;
  /** The lowest score at which accepting a risk needs the provider's approval. */
  approvalFloor?: number;
}

export interface IssueEvent {
  action: EventAction;
  data: Record<string, unknown>;
}

export interface Derived {
  after: Standing;
  /** Its due date counts from now. */
  startsAnew: boolean;
  events: IssueEvent[];
}

type Verdict = Pick<Standing, 'status' | 'decision' | 'acceptedUntil' | 'statusRuleId'>;

const STATUS_BY_EVIDENCE = { present: 'open', absent: 'fixed', withdrawn: 'withdrawn' } as const;
const OUTGROWN = "Its score rose, so accepting it now needs the provider's approval.";
const RULE_ENDED = 'The standing rule no longer applies.';

export const isClosed = (status: IssueStatus): boolean => status === 'fixed' || status === 'withdrawn';

const byRule = ({ reason }: { reason: string | null }): string =>
  reason === null ? 'By a standing rule of the provider.' : `By a standing rule: ${reason}`;
const hasExpired = ({ acceptedUntil }: Standing, now: Date): boolean => acceptedUntil !== null && acceptedUntil <= now;
const isSame = (one: Verdict, other: Verdict): boolean =>
  one.status === other.status && one.acceptedUntil?.getTime() === other.acceptedUntil?.getTime();

const scoreOf = ({ ratingRule, definition }: Facts): number => ratingRule?.score ?? definition.score;

/** It was accepted at a score that needed no approval, and has risen to one that does. */
function hasOutgrownAcceptance(facts: Facts): boolean {
  const { before, approvalFloor = Infinity } = facts;
  return before.decision === 'accepted' && before.score < approvalFloor && scoreOf(facts) >= approvalFloor;
}

/** `open` and `fixed` last until a later look says otherwise. No scan ends `accepted` or `fp`. */
function stillHolds({ before, evidence }: Facts, now: Date): boolean {
  if (before.decision === 'open') return evidence.state === 'present' || !evidence.isAfterDecision;
  if (before.decision === 'fixed') return evidence.state !== 'present' || !evidence.isAfterDecision;
  return !hasExpired(before, now);
}

/** A person's decision outranks the rules, and both outrank the evidence. A rule does not take up an issue that is gone. */
function verdictOf(facts: Facts, now: Date): Verdict {
  const { before, evidence, statusRule: rule } = facts;
  const { decision, acceptedUntil } = before;
  if (decision && stillHolds(facts, now) && !hasOutgrownAcceptance(facts))
    return { status: decision, decision, acceptedUntil, statusRuleId: null };
  if (rule && (evidence.state === 'present' || before.statusRuleId)) {
    return rule.action === 'accept'
      ? { status: 'accepted', decision: null, acceptedUntil: rule.expiresAt, statusRuleId: rule.id }
      : { status: 'fp', decision: null, acceptedUntil: null, statusRuleId: rule.id };
  }
  return { status: STATUS_BY_EVIDENCE[evidence.state], decision: null, acceptedUntil: null, statusRuleId: null };
}

/** Choosing the status that the evidence already gives decides nothing. */
function verdictChosen(before: Standing, { status, acceptedUntil }: Choice, now: Date): Verdict {
  const expiry = hasExpired(before, now) ? null : before.acceptedUntil;
  const until = acceptedUntil === undefined ? expiry : acceptedUntil;
  const isMoot = status === before.status && before.decision === null && before.statusRuleId === null;
  return {
    status,
    decision: isMoot ? null : status,
    acceptedUntil: status === 'accepted' ? until : null,
    statusRuleId: null,
  };
}

function eventsOfChoice(before: Standing, after: Standing): IssueEvent[] {
  if (isSame(before, after) && before.statusRuleId === null) return [];
  const data = { from: before.status, to: after.status, until: after.acceptedUntil };
  return [{ action: 'issue-status-changed', data }];
}

function eventsOfStatus(facts: Facts, after: Standing): IssueEvent[] {
  const { before, statusRule } = facts;
  const { status: from } = before;
  const { status: to, acceptedUntil: until } = after;
  if (isClosed(to)) {
    const data = { from, to, reason: after.closedReason };
    return isClosed(from) ? [] : [{ action: to === 'fixed' ? 'issue-closed' : 'issue-withdrawn', data }];
  }

  const lapsed = hasOutgrownAcceptance(facts) ? OUTGROWN : 'The acceptance expired.';
  const ended = before.statusRuleId ? RULE_ENDED : lapsed;
  const reason = statusRule && after.statusRuleId ? byRule(statusRule) : ended;
  const change = (status: IssueStatus): IssueEvent => ({
    action: 'issue-status-changed',
    data: { from: status, to, until, reason },
  });
  if (!isClosed(from)) return isSame(before, after) ? [] : [change(from)];
  return [{ action: 'issue-reopened', data: { from, to: 'open' } }, ...(to === 'open' ? [] : [change('open')])];
}

/** What a feed says of an issue that is closed or false is no news. */
function eventsOfRating({ before, ratingRule }: Facts, after: Standing): IssueEvent[] {
  const isLive = after.status === 'open' || after.status === 'accepted';
  const ended = before.ratingRuleId ? RULE_ENDED : undefined;
  const reason = ratingRule ? byRule(ratingRule) : ended;
  const events: IssueEvent[] = [];
  if (isLive && after.isKev && !before.isKev) events.push({ action: 'issue-joined-kev', data: {} });
  if ((isLive || reason) && after.score !== before.score)
    events.push({ action: 'issue-rerated', data: { previousScore: before.score, score: after.score, reason } });
  return events;
}

/** The one place that decides an issue's status and score, and what its history says of a change, for checks and CVEs alike. */
export function derive(facts: Facts, now: Date): Derived {
  const { before, isNew, closedAt, evidence, definition, ratingRule, choice } = facts;
  const verdict = choice ? verdictChosen(before, choice, now) : verdictOf(facts, now);
  const after: Standing = {
    ...verdict,
    closedReason: verdict.status === STATUS_BY_EVIDENCE[evidence.state] ? evidence.reason : null,
    score: scoreOf(facts),
    isKev: definition.isKev,
    ratingRuleId: ratingRule?.id ?? null,
  };
  return {
    after,
    startsAnew: !isClosed(after.status) && closedAt !== null && now.getTime() - closedAt.getTime() > SAME_EPISODE,
    events: [
      ...(isNew ? [{ action: 'issue-opened', data: {} } as const] : []),
      ...eventsOfRating(facts, after),
      ...(choice ? eventsOfChoice(before, after) : eventsOfStatus(facts, after)),
    ],
  };
}
