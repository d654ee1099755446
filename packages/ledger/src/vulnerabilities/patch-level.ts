import { plural } from '@foreshore/shared/text';
import { compareDebianVersions } from './debian-version.ts';
import type { Affected } from './rules.ts';

// A distribution puts its fixes into a package and leaves the version as it is. So a server that is fully patched looks
// like one that never was, and would otherwise get an issue for every CVE since its version came out.

/** The id of the one issue that stands for the CVEs which only a build's hidden patch level could rule out. */
export const PATCH_LEVEL_UNKNOWN = 'patch-level-unknown';

const MAX_LISTED = 40;
const CRITICAL = 9;
const SCORE_WITH_CRITICAL = 5;
const SCORE = 3;

export interface DoubtfulCve {
  id: string;
  score: number | null;
  /** The distribution's package that fixes it. */
  packageFix: string | null;
}

const lineOf = ({ id, score, packageFix }: DoubtfulCve): string =>
  `${id}${score === null ? '' : ` (${score.toFixed(1)})`}: ${packageFix ? `fixed in ${packageFix}` : 'the feeds name no package that fixes it'}`;

export function patchLevelUnknown(
  { name, assumption }: { name: string; assumption?: string },
  cves: DoubtfulCve[],
): Affected & { score: number; covers: string[] } {
  const worstFirst = cves.toSorted(
    (one, other) => (other.score ?? 0) - (one.score ?? 0) || one.id.localeCompare(other.id, 'en'),
  );
  const whose = assumption ? `${assumption}, so this is taken for ${name}'s build` : `This is ${name}'s build`;
  const lines = [
    `${whose}. Its patch level is hidden, and decides whether it has ${plural(cves.length, 'CVE')}:`,
    ...worstFirst.slice(0, MAX_LISTED).map(lineOf),
    ...(cves.length > MAX_LISTED ? [`And ${cves.length - MAX_LISTED} more.`] : []),
  ];
  const fixes = cves.flatMap(({ packageFix }) => packageFix ?? []);
  return {
    confidence: 'possible',
    fixedIn: fixes.toSorted(compareDebianVersions).at(-1) ?? null,
    reason: lines.join('\n'),
    score: cves.some(({ score }) => (score ?? 0) >= CRITICAL) ? SCORE_WITH_CRITICAL : SCORE,
    covers: worstFirst.map(({ id }) => id),
  };
}
