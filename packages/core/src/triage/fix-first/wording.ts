import type { Confidence } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { FixAction } from '@foreshore/shared/schemas/fix-first';
import { plural } from '@foreshore/shared/text';
import type { RankedAction } from './rank.ts';

export interface Fix {
  version: string;
  fixedIn: string | null;
}

type Figures = Omit<FixAction, 'title' | 'effect' | 'reasons' | 'solution'>;

const NAMED_KEVS = 3;
const NOTABLE_EPSS = 0.01;

const CONFIDENCE_REASONS: Record<Confidence, string> = {
  confirmed: 'Seen directly',
  version: 'The version is in the affected range',
  possible: 'Unconfirmed: the patch level, edition or a precondition is not shown',
};

const inVersionOrder = new Intl.Collator('en', { numeric: true }).compare;

/** For each version that runs, the first release that has every fix known for it. */
export function upgradesFor(fixes: Fix[]): FixAction['upgrades'] {
  return Array.from(
    groupBy(fixes, ({ version }) => version),
    ([from, ofVersion]) => {
      const releases = ofVersion.flatMap(({ fixedIn }) => fixedIn ?? []);
      return { from, to: releases.toSorted(inVersionOrder).at(-1) ?? null };
    },
  ).toSorted((one, other) => inVersionOrder(one.from, other.from));
}

const placeOf = ({ assets: [first], assetsCount }: Figures): string =>
  first && assetsCount === 1 ? hostLabel(first, first.hostnames) : plural(assetsCount, 'asset');

export function upgradeWording(product: string, figures: Figures, fixes: Fix[]): Pick<FixAction, 'title' | 'solution'> {
  const [target, ...others] = unique(figures.upgrades.map(({ to }) => to));
  const steps = figures.upgrades.map(({ from, to }) => `${from} to ${to ? `${to} or later` : 'the latest release'}`);
  const caveat = fixes.some(({ fixedIn }) => fixedIn === null)
    ? ' Some of its CVEs name no fixed version, so prefer the latest release.'
    : '';
  return {
    title: `Upgrade ${product} on ${placeOf(figures)}${target && others.length === 0 ? ` to ${target} or later` : ''}`,
    solution: `Upgrade ${product} from ${steps.join(', and from ')}.${caveat}`,
  };
}

export const fixTitle = (name: string, figures: Figures): string => `Fix “${name}” on ${placeOf(figures)}`;

export const effectOf = ({ issuesCount, kevCount }: Figures): string =>
  `Closes ${plural(issuesCount, 'issue')}${kevCount > 0 ? `, ${kevCount.toLocaleString('en')} known to be exploited` : ''}`;

export function reasonsFor({ risks }: RankedAction, { severity, epss, confidence, overdueCount }: Figures): string[] {
  const kevs = unique(risks.filter(({ isKev }) => isKev).map(({ alertId }) => alertId)).toSorted(inVersionOrder);
  const more = kevs.length > NAMED_KEVS ? ` and ${kevs.length - NAMED_KEVS} more` : '';
  return [
    kevs.length > 0 && `Known to be exploited (CISA KEV): ${kevs.slice(-NAMED_KEVS).join(', ')}${more}`,
    epss !== null && epss >= NOTABLE_EPSS && `${Math.floor(epss * 100)}% chance of exploitation within 30 days (EPSS)`,
    `Severity ${risks.length > 1 ? 'up to ' : ''}${severity.score.toFixed(1)}, ${severity.rating}`,
    CONFIDENCE_REASONS[confidence],
    overdueCount > 0 && `${plural(overdueCount, 'issue is', 'issues are')} overdue`,
  ].filter((reason) => reason !== false);
}
