import type { DistributionFix } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import { parseDebianVersion } from './debian-version.ts';
import { DEB, type Packaging } from './packaging.ts';
import type { Affected } from './rules.ts';
import type { Build } from './software.ts';
import { compareVersions } from './versions.ts';

export type Fix = Omit<DistributionFix, 'id' | 'distribution' | 'recordId' | 'family'>;

/** A release that the tracker still follows is named in most records. One that has ended is left in a stray few. */
const TRACKED_SHARE = 0.25;
/** A stream has been retired when its last fix is for a CVE this many years older than its release's last. */
const RETIRED_AFTER_YEARS = 2;

/** `php` for `php8.2`, `mysql` for `mysql-8.0`, `proftpd` for `proftpd-dfsg`, and `apache` for Red Hat's `httpd`. */
export const familyOfPackage = (name: string): string =>
  name === 'httpd' ? 'apache' : name.replace(/-dfsg$/, '').replace(/-?[\d.]+$/, '');

const yearOf = (cveId: string): number => Number(cveId.split('-')[1] ?? 0);
const lastYearOf = (fixes: Fix[]): number => Math.max(...unique(fixes.map(({ cveId }) => yearOf(cveId))));

/** The upstream versions that a release has offered since it came out. */
function shippedBy(fixes: Fix[], { upstreamOf, isStableUpdate, releaseNamedBy }: Packaging): string[] {
  const named = fixes.flatMap(({ fixed, newest }) => [fixed, newest]).filter((version) => version !== null);
  const newest = named.map(upstreamOf).toSorted(compareVersions).slice(-1);
  // Where versions do not name their release, its updates cannot be told from the package's whole history.
  return unique([...newest, ...(releaseNamedBy ? named.filter(isStableUpdate).map(upstreamOf) : [])]);
}

/** Whether a release itself patched this version of a package, which shows that it ships it. */
function hasOwnPatch(
  release: string,
  version: string,
  fixes: Fix[],
  { upstreamOf, isStableUpdate }: Packaging,
): boolean {
  const patches = fixes.filter(({ fixed }) => fixed !== null && isStableUpdate(fixed) && upstreamOf(fixed) === version);
  return Array.from(groupBy(patches, ({ fixed }) => fixed).values()).some(
    (alike) => alike.map((fix) => fix.release).toSorted(compareVersions)[0] === release,
  );
}

/** Undefined when only the hidden revision could tell. */
function carries({ version, revision }: Build, fixed: string, packaging: Packaging): boolean | undefined {
  const order = compareVersions(version, packaging.upstreamOf(fixed));
  if (order !== 0) return order > 0;
  const needed = parseDebianVersion(fixed).revision;
  if (revision !== undefined) return packaging.compareRevisions(revision, needed) >= 0;
  return packaging.firstRevision.test(needed) || undefined;
}

export interface Revised extends Affected {
  /** Set when only the hidden patch level could tell: the package that has the fix, or null when none is known. */
  packageFix?: string | null;
}

export interface Backports {
  /** Revises what the upstream version suggests. Undefined when the distribution's build is not affected. */
  revise(cveId: string, upstream: Affected): Revised | undefined;
  /** The CVEs whose fix, in this very release, is later than the build. */
  unpatched(): Map<string, Affected>;
}

export interface Shipment {
  release: string;
  version: string;
  /** The release goes on, but has stopped fixing this line of the package. */
  isRetired?: boolean;
}

interface BackportIndex {
  shipments: Shipment[];
  /** `assumption` says why a build that does not name the distribution is taken for its own. */
  of: (build: Build, assumption?: string) => Backports;
}

/** Indexes what a distribution says of one family of packages, to judge any build of it. */
export function backportsIn(
  fixes: Fix[],
  packaging = DEB,
  isSupported: (release: string) => boolean = () => true,
): BackportIndex {
  const lineOf = (fix: Fix): string => `${fix.package} ${fix.release} ${packaging.streamOf?.(fix.fixed ?? '') ?? ''}`;
  const recordYears = (some: Fix[]): number[] =>
    unique(some.filter(({ isAdvisory }) => !isAdvisory).map(({ cveId }) => cveId)).map(yearOf);
  const byCve = groupBy(fixes, ({ cveId }) => cveId);
  const allYears = recordYears(fixes);
  const lines = Array.from(groupBy(fixes, lineOf), ([id, ofLine]) => {
    const release = ofLine[0]?.release ?? '';
    const years = isSupported(release) ? recordYears(ofLine) : [];
    const isTrackedSince = (year: number): boolean =>
      years.filter((one) => one >= year).length >= TRACKED_SHARE * allYears.filter((one) => one >= year).length;
    const isRetired =
      packaging.streamOf?.(ofLine[0]?.fixed ?? '') !== undefined &&
      lastYearOf(fixes.filter((fix) => fix.release === release)) - lastYearOf(ofLine) >= RETIRED_AFTER_YEARS;
    return {
      id,
      release,
      isRetired,
      shipped: shippedBy(ofLine, packaging),
      trackedIn: unique(allYears).filter(isTrackedSince),
    };
  });

  function of(build: Build, assumption?: string): Backports {
    const { distribution, version, revision } = build;
    const named = packaging.releaseNamedBy?.(revision ?? '');
    const isCarried = (fixed: string): boolean | undefined => carries(build, fixed, packaging);
    const ofRelease = lines.filter(({ release }) => named === undefined || release === named);
    const shipping = ofRelease.filter(({ shipped }) => shipped.some((other) => compareVersions(other, version) === 0));
    const own = named !== undefined && shipping.length === 0 ? ofRelease : shipping;
    const isOwn = (fix: Fix): boolean => own.some(({ id }) => id === lineOf(fix));

    const lacking = ({ fixed, release }: Fix): Affected => ({
      confidence: 'version',
      fixedIn: fixed,
      reason: `${distribution} ${release} fixes it in ${fixed}, which is later than this build.`,
    });

    function revise(cveId: string, upstream: Affected): Revised | undefined {
      const all = byCve.get(cveId) ?? [];
      const ours = all.filter(isOwn);
      const inherited = all.filter(({ fixed }) => fixed !== null && !packaging.isStableUpdate(fixed));
      if ((ours.length > 0 ? ours : inherited).some(({ fixed }) => fixed !== null && isCarried(fixed)))
        return undefined;
      if (ours.length > 0 && ours.every(({ isHarmless }) => isHarmless)) return undefined;
      // A record names every affected release, but only of those that were still supported in its day.
      const isTracked =
        own.some((line) => line.trackedIn.includes(yearOf(cveId))) && all.some(({ isAdvisory }) => !isAdvisory);
      if (ours.length === 0 && isTracked) return undefined;

      const fix = ours.find(({ fixed }) => fixed !== null);
      if (fix?.fixed && isCarried(fix.fixed) === false) {
        // Whoever built it, it lacks the fix. But only the distribution's own build is mended by its package.
        if (assumption) return upstream;
        return { ...lacking(fix), reason: `${upstream.reason} ${lacking(fix).reason}` };
      }
      const isUnfixed = !fix && ours.length > 0;
      if (assumption && isUnfixed) {
        const unfixed = `${assumption}, so this is taken for ${distribution}'s build. ${distribution} has no fix for this release yet.`;
        return { ...upstream, confidence: 'possible', reason: `${upstream.reason} ${unfixed}` };
      }
      if (assumption) {
        const doubt = `${assumption}, so this is taken for ${distribution}'s build, whose patch level is hidden.`;
        return {
          confidence: 'possible',
          fixedIn: fix?.fixed ?? upstream.fixedIn,
          packageFix: fix?.fixed ?? null,
          reason: `${upstream.reason} ${doubt}`,
        };
      }
      if (isUnfixed) {
        return {
          ...upstream,
          fixedIn: null,
          reason: `${upstream.reason} ${distribution} has no fix for this release yet.`,
        };
      }
      const doubt =
        revision === undefined
          ? `This is ${distribution}'s build, which may carry the fix; it does not show its patch level.`
          : `This is ${distribution}'s build, and the feeds do not say whether revision ${revision} carries the fix.`;
      return {
        confidence: 'possible',
        fixedIn: fix?.fixed ?? upstream.fixedIn,
        packageFix: revision === undefined ? (fix?.fixed ?? null) : undefined,
        reason: `${upstream.reason} ${doubt}`,
      };
    }

    function unpatched(): Map<string, Affected> {
      const found = new Map<string, Affected>();
      for (const [cveId, all] of assumption ? [] : byCve) {
        const ours = all.filter((fix) => isOwn(fix) && fix.fixed !== null && !fix.isHarmless);
        const [first] = ours;
        if (first && ours.every(({ fixed }) => isCarried(fixed ?? '') === false)) found.set(cveId, lacking(first));
      }
      return found;
    }

    return { revise, unpatched };
  }

  const shipments = lines
    .flatMap(({ release, isRetired, shipped }) => shipped.map((version) => ({ release, version, isRetired })))
    .filter(({ release, version }) => !packaging.listsInherited || hasOwnPatch(release, version, fixes, packaging));
  return { of, shipments };
}
