import { isVendorOf } from './assigners.ts';
import { editionFit } from './editions.ts';
import { areMet } from './platforms.ts';
import { describeRange, isInRange, isUnbounded, type Range } from './ranges.ts';
import type { Build, Product } from './software.ts';
import { compareVersions, numbersOf } from './versions.ts';

export interface Platform extends Range {
  /** `a` for an application, `o` for an operating system, `h` for hardware. */
  part: string;
  product: string;
}

export interface Requirement {
  anyOf: Platform[];
  isNegated?: boolean;
}

/** One way in which a product is affected by a CVE. */
export interface Rule {
  source: 'nvd' | 'assigner' | 'retire';
  ranges: Range[];
  except?: Range[];
  /** What must be there as well. */
  needs?: Requirement[];
  /** The vendor, in the assigner's words. */
  vendor?: string;
}

/** By `vendor:product`, or by the assigner's key. */
export type Rules = Record<string, Rule[]>;

export interface Affected {
  confidence: 'version' | 'possible';
  fixedIn: string | null;
  reason: string;
}

export const SOURCES = { nvd: 'NVD', assigner: "The CVE's assigner", retire: 'retire.js' };

const OUTLIVED_AFTER_YEARS = 5;

/**
 * An old record that names no versions meant those of its day. It says nothing of a line of releases that began
 * years later.
 */
export function isOutlived(cveId: string, rules: Rule[], releasedOn: string | null | undefined): boolean {
  if (!releasedOn || !rules.every(({ ranges, except }) => !except && ranges.every(isUnbounded))) return false;
  return Number(releasedOn.slice(0, 4)) - Number(cveId.split('-')[1]) >= OUTLIVED_AFTER_YEARS;
}

/** Whether two versions differ only in their last number, as 1.30.3 and 1.30.4 do. */
function isSameLine(one: string, other: string): boolean {
  const [left, right] = [numbersOf(one), numbersOf(other)];
  return left.length > 1 && left.slice(0, -1).join() === right.slice(0, -1).join();
}

/**
 * Assigners give one wide range that ends at the newest line's fix, and beside it a range for each older line that got the
 * fix too. A version past the end of its own line's range is fixed, though it lies in the wide one.
 */
function isFixedInOwnLine(version: string, wide: Range, rules: Rule[]): boolean {
  const wideEnd = wide.below ?? wide.through;
  if (wideEnd === undefined || isSameLine(wideEnd, version)) return false;
  const ownLine = rules
    .flatMap(({ source, ranges }) => (source === 'assigner' ? ranges : []))
    .filter(({ below, through }) => isSameLine(below ?? through ?? '', version));
  return ownLine.some((range) => {
    const end = range.below ?? range.through ?? '';
    const isPastEnd = compareVersions(version, end) >= (range.below ? 0 : 1);
    // An end such as 1.30.0 closes the line before.
    return isPastEnd && numbersOf(end).at(-1) !== 0 && isInRange(end, wide);
  });
}

/** The ranges that hold a version, each with its rule. */
function holding(rules: Rule[], version: string, applies: (range: Range) => boolean): { rule: Rule; range: Range }[] {
  return rules
    .filter(({ except }) => !except?.some((range) => isInRange(version, range)))
    .flatMap((rule) =>
      rule.ranges.filter((range) => applies(range) && isInRange(version, range)).map((range) => ({ rule, range })),
    )
    .filter(({ rule, range }) => rule.source !== 'assigner' || !isFixedInOwnLine(version, range, rules));
}

/** The first later version at which a range ends and no other takes over. */
function firstFix(rules: Rule[], version: string, applies: (range: Range) => boolean): string | null {
  const ends = rules.flatMap(({ ranges, except = [] }) => [
    ...ranges
      .filter((range) => applies(range) && (isInRange(version, range) || isSameLine(range.below ?? '', version)))
      .map(({ below }) => below),
    ...except.map(({ from, release }) => from ?? release),
  ]);
  const [next] = ends
    .filter((end) => end !== undefined)
    .filter((end) => compareVersions(end, version) > 0)
    .toSorted(compareVersions);
  if (next === undefined) return null;
  return holding(rules, next, applies).length > 0 ? firstFix(rules, next, applies) : next;
}

/** How one CVE's rules for a product judge a build, as its makers released it. Undefined when it is not affected. */
export function judgeByRules(rules: Rule[], product: Product, build: Build): Affected | undefined {
  const { version } = build;
  const fitOf = editionFit(
    rules.flatMap(({ ranges }) => ranges),
    product,
    version,
  );
  const applies = (range: Range): boolean => fitOf(range) !== 'no';
  const relevant = rules.filter(
    ({ vendor, needs }) => isVendorOf(vendor, product) && (!needs || areMet(needs, build) !== 'no'),
  );

  const verdicts = holding(relevant, version, applies).map(({ rule, range }): Omit<Affected, 'fixedIn'> => {
    const listed = `${SOURCES[rule.source]} lists ${rule.except && isUnbounded(range) ? 'this version' : describeRange(range)} as affected`;
    if (areMet(rule.needs ?? [], build) === 'perhaps') {
      return { confidence: 'possible', reason: `${listed} on certain platforms, and this one is not known.` };
    }
    if (fitOf(range) === 'perhaps') {
      return {
        confidence: 'possible',
        reason: `${listed} in the edition “${range.edition}”, and this one is not known.`,
      };
    }
    // An entry with no bounds is seldom revised when a fix comes out.
    return { confidence: isUnbounded(range) && !rule.except ? 'possible' : 'version', reason: `${listed}.` };
  });
  const verdict = verdicts.find(({ confidence }) => confidence === 'version') ?? verdicts[0];
  if (!verdict) return undefined;
  const counted = verdict.confidence === 'version' ? (range: Range): boolean => fitOf(range) === 'yes' : applies;
  return { ...verdict, fixedIn: firstFix(relevant, version, counted) };
}
