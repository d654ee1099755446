import type { Grade, GradeCause, GradeLetter } from './schemas/grade.ts';
import { RATING_FLOOR, ratingOf } from './severity.ts';
import { plural } from './text.ts';

// The grade is the worst of several limits. None is an average, and closing an issue can only lift one, so no fix worsens it.

/** A root that has had no scan for this long is out of date, even on a monthly schedule. */
export const STALE_AFTER_DAYS = 45;

/** The severity whose colour each grade takes. */
export const GRADE_TONES = { A: 'good', B: 'low', C: 'medium', D: 'high', F: 'critical' } as const;

export interface GradeFacts {
  open: { score: number; isKev: boolean; isUnconfirmed: boolean; count: number }[];
  accepted: number;
  hosts: { total: number; checked: number; partlyChecked: number };
  /** Hosts that a fix took off the internet. They count as checked, or that fix would lower the share that was. */
  retiredHosts: number;
  staleRoots: number;
}

type Limit = Grade['limits'][number];
type IssueCause = Exclude<GradeCause, 'unchecked' | 'stale'>;

const ISSUE_LIMITS: { cause: IssueCause; grade: GradeLetter; noun: string; rest?: string }[] = [
  { cause: 'exploited', grade: 'F', noun: 'open', rest: ' of a kind that attackers have used against others' },
  { cause: 'critical', grade: 'D', noun: 'open critical' },
  { cause: 'high', grade: 'C', noun: 'open high-severity' },
  { cause: 'unconfirmed', grade: 'C', noun: 'serious', rest: ' that could be neither confirmed nor ruled out' },
  { cause: 'medium', grade: 'B', noun: 'open medium-severity' },
];

/** The least share of the hosts that must have been checked. Below them all, the limit is D. */
const SHARES_NEEDED: [GradeLetter, number][] = [
  ['A', 0.95],
  ['B', 0.8],
  ['C', 0.5],
];

function causeOf({ score, isKev, isUnconfirmed }: GradeFacts['open'][number]): IssueCause | undefined {
  if (isUnconfirmed && (isKev || score >= RATING_FLOOR.high)) return 'unconfirmed';
  if (isKev) return 'exploited';
  return (['critical', 'high', 'medium'] as const).find((rating) => score >= RATING_FLOOR[rating]);
}

const issueLimits = ({ open }: GradeFacts): Limit[] =>
  ISSUE_LIMITS.flatMap(({ cause, grade, noun, rest = '' }) => {
    const count = open.reduce((sum, kind) => sum + (causeOf(kind) === cause ? kind.count : 0), 0);
    const hasOthers = open.some((kind) => kind.count > 0 && ratingOf(kind.score) === cause && causeOf(kind) !== cause);
    const text = plural(count, `${hasOthers ? 'other ' : ''}${noun} issue`) + rest;
    return count > 0 ? [{ cause, grade, count, text }] : [];
  });

function coverageLimits({ hosts: { total, checked, partlyChecked }, retiredHosts, staleRoots }: GradeFacts): Limit[] {
  const share = (checked + partlyChecked / 2 + retiredHosts) / (total + retiredHosts);
  const [grade] = SHARES_NEEDED.find(([, needed]) => share >= needed) ?? (['D'] as const);
  const count = total - checked;
  const unchecked = `${count.toLocaleString('en')} of ${plural(total, 'host')} not checked in full`;
  const stale = `${plural(staleRoots, 'root asset')} not scanned for over ${STALE_AFTER_DAYS} days`;
  const limits: Limit[] = [
    { cause: 'unchecked', grade, count, text: unchecked },
    { cause: 'stale', grade: 'C', count: staleRoots, text: stale },
  ];
  return limits.filter((limit) => limit.count > 0 && limit.grade !== 'A');
}

function summaryOf(limits: Limit[]): string {
  const [worst] = limits;
  if (!worst) return 'Nothing above low severity is open, and at least 95% of the hosts were checked.';
  const deciding = limits.filter(({ grade }) => grade === worst.grade);
  const next = limits[deciding.length]?.grade ?? 'A';
  return `The grade is ${worst.grade} because of ${deciding.map(({ text }) => text).join(', and ')}. With that dealt with, it would be ${next}.`;
}

export function gradeOf(facts: GradeFacts): Grade {
  const { accepted, hosts } = facts;
  const ofIssues = issueLimits(facts);
  const isKnownBad = ofIssues.some(({ grade }) => grade >= 'D');
  if (hosts.checked + hosts.partlyChecked === 0 && !isKnownBad)
    return { grade: null, summary: 'Nothing has been checked, so there is no grade.', limits: [], accepted };
  const limits = [...ofIssues, ...coverageLimits(facts)].toSorted((one, other) => other.grade.localeCompare(one.grade));
  return { grade: limits[0]?.grade ?? 'A', summary: summaryOf(limits), limits, accepted };
}
