import { compareNumbers, counted, type Numbering, type Span, spansOf } from '@foreshore/scanner/technologies';
import { isVendorOf } from './assigners.ts';
import { areMet } from './platforms.ts';
import { describeRange, isUnbounded, type Range } from './ranges.ts';
import { type Affected, type Rule, SOURCES } from './rules.ts';
import type { Build, Product } from './software.ts';

// For a product with a numbering of its own, and for evidence that gives a range of versions. The build and each of a
// CVE's ranges become spans on one scale, and the build is affected only if all of it lies within them.

const PLAIN = counted(3);
const END = [Infinity];
const FIXED_BUILD = /^\d+(?:\.\d+){3}$/;

/** A range of a rule, on the product's scale. */
interface Listed {
  rule: Rule;
  range: Range;
  span: Span;
  except: Span[];
  /** It names an update that is spelt in no known way, so `span` is the whole release that holds it. */
  isVague?: boolean;
  /** It ends at the build that fixes the CVE in this very release. */
  isFixedBuild?: boolean;
}

/** Some of the versions that the evidence allows are affected, and some are not. */
export interface Undecided {
  /** The release is known, and only its patch level is not. */
  ifUnpatched?: Affected;
}

const holds = ({ from, below }: Span, point: number[]): boolean =>
  compareNumbers(from, point) <= 0 && compareNumbers(point, below) < 0;

function spanOfRange(range: Range, numbering: Numbering): Span | undefined {
  const { release, exactly, from, after, below, through } = range;
  const single = release ?? exactly;
  if (single !== undefined) return numbering.spanOf(single, release !== undefined);
  const start = from ?? after;
  const end = below ?? through;
  const first = start === undefined ? [] : numbering.spanOf(start, false)?.[from === undefined ? 'below' : 'from'];
  const last = end === undefined ? END : numbering.spanOf(end, false)?.[below === undefined ? 'below' : 'from'];
  return first && last && { from: first, below: last };
}

function listedBy(rule: Rule, numbering: Numbering): Listed[] {
  const except = (rule.except ?? []).flatMap((range) => spanOfRange(range, numbering) ?? []);
  return rule.ranges.flatMap((range): Listed[] => {
    const span = spanOfRange(range, numbering);
    if (span) return [{ rule, range, span, except }];
    const release = range.exactly && numbering.spanOf(range.exactly.split('-', 1).join(), true);
    return release ? [{ rule, range, span: release, except, isVague: true }] : [];
  });
}

/**
 * Microsoft fixes each release in a build of its own, and writes each range as if it began with the first release. The
 * fixed build of the build's own release outranks all else. The others count only when nothing names a release.
 */
function ofRelease(listed: Listed[], own: number[], numbering: Numbering): Listed[] {
  const fixes = listed.filter(({ range }) => FIXED_BUILD.test(range.below ?? ''));
  const ownFixes = fixes.filter(({ span }) => numbering.releaseOf?.(span.below) === numbering.releaseOf?.(own));
  if (ownFixes.length > 0) return ownFixes.map((fix) => ({ ...fix, isFixedBuild: true }));
  const named = listed.filter((one) => !fixes.includes(one));
  if (named.length > 0) return named;
  const ofCycle = fixes.filter(({ span }) => numbering.cycleOf?.(span.below) === numbering.cycleOf?.(own));
  return ofCycle.every(({ span }) => compareNumbers(own, span.below) < 0) ? ofCycle : [];
}

function ofEdition(listed: Listed[], edition: string | undefined): Listed[] {
  if (edition === undefined) return listed;
  const own = listed.filter(({ range }) => range.edition === edition);
  return own.length > 0 ? own : listed.filter(({ range }) => range.edition === undefined);
}

const isForOtherGeneration = ({ rule, span }: Listed, [generation]: number[]): boolean =>
  Boolean(rule.needs?.length) && span.from.length === 0 && span.below !== END && span.below[0] !== generation;

/** NVD files one firmware under each model's name, and joins that to the model. Any of the names will do. */
function withoutModels(rule: Rule, { cpes }: Product): Rule {
  const isOwnModel = (name: string): boolean => cpes.includes(`${name}_firmware`);
  return { ...rule, needs: rule.needs?.filter(({ anyOf }) => !anyOf.some(({ product }) => isOwnModel(product))) };
}

/** Between two neighbours among these, the same ranges hold. */
function pointsIn(span: Span, listed: Listed[]): number[][] {
  const bounds = listed.flatMap((one) => [one.span, ...one.except]).flatMap(({ from, below }) => [from, below]);
  return [span.from, ...bounds.filter((point) => holds(span, point))].toSorted(compareNumbers);
}

const holdingAt = (listed: Listed[], point: number[]): Listed[] =>
  listed.filter(({ span, except }) => holds(span, point) && !except.some((other) => holds(other, point)));

function firstFix(listed: Listed[], point: number[]): string | null {
  const [last] = holdingAt(listed, point).toSorted((one, other) => compareNumbers(other.span.below, one.span.below));
  if (!last || last.span.below === END) return null;
  return holdingAt(listed, last.span.below).length > 0 ? firstFix(listed, last.span.below) : (last.range.below ?? null);
}

function isOneRelease([span, other]: Span[], { releaseParts }: Numbering): boolean {
  if (!span || other || releaseParts === undefined) return false;
  const release = span.from.slice(0, releaseParts);
  return compareNumbers(span.below, [...release.slice(0, -1), (release.at(-1) ?? 0) + 1]) <= 0;
}

/** Undefined when the build is not affected. */
export function judgeBySpans(rules: Rule[], product: Product, build: Build): Affected | Undecided | undefined {
  const { numbering = PLAIN } = product;
  const spans = spansOf(build.version, numbering);
  const [first] = spans;
  if (!first) return undefined;

  const all = rules
    .map((rule) => withoutModels(rule, product))
    .filter(({ vendor, needs = [] }) => isVendorOf(vendor, product) && areMet(needs, build) !== 'no')
    .flatMap((rule) => listedBy(rule, numbering))
    .filter((one) => !numbering.hasGenerations || !isForOtherGeneration(one, first.from));
  const edition = build.edition ?? numbering.editionOf?.(first.from);
  const listed = numbering.releaseOf ? ofRelease(all, first.from, numbering) : ofEdition(all, edition);
  const points = spans.flatMap((span) => pointsIn(span, listed));
  const holding = points.map((point) => holdingAt(listed, point));

  function doubtOf({ rule, range, isFixedBuild }: Listed): string | undefined {
    if (isFixedBuild) return undefined;
    if (areMet(rule.needs ?? [], build) === 'perhaps')
      return 'That is on certain platforms, and this one is not known.';
    if (spans.some((span) => numbering.mayBePatched?.(span))) return 'A security update may have been applied since.';
    if (isUnbounded(range) && !rule.except) return 'Such an entry is seldom revised when a fix comes out.';
    const isFree = range.edition === undefined || range.edition === 'community';
    return isFree || edition || numbering.releaseOf ? undefined : 'That is for one edition, and this one is not known.';
  }

  const [example] = holding.flat().toSorted((one, other) => Number(!doubtOf(other)) - Number(!doubtOf(one)));
  if (!example) return undefined;
  const release = numbering.releaseOf ? `${build.version} is a build of ${numbering.releaseOf(first.from)}. ` : '';
  const reason = `${release}${SOURCES[example.rule.source]} lists ${describeRange(example.range)} as affected.`;
  const fixedIn = firstFix(listed, points.findLast((_, index) => holding[index]?.length) ?? []);

  if (!holding.every((some) => some.some(({ isVague }) => !isVague))) {
    const hidden = `${reason} The evidence does not show the patch level.`;
    return isOneRelease(spans, numbering) ? { ifUnpatched: { confidence: 'possible', fixedIn, reason: hidden } } : {};
  }
  const [doubt] = holding.filter((some) => some.every(doubtOf)).flatMap((some) => some.map(doubtOf));
  return { confidence: doubt ? 'possible' : 'version', fixedIn, reason: doubt ? `${reason} ${doubt}` : reason };
}
