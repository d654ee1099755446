import type { ReactNode } from 'react';
import { boundsIn, RangeFilter } from '../ui/filters/range.tsx';
import type { ViewParams } from '../ui/view-params.tsx';

const SCORE = { name: 'severity', label: 'Score', max: 10, decimals: 2 } as const;
const EPSS = { name: 'epssScore', label: 'EPSS', max: 1, decimals: 3 } as const;
const PERCENTILE = { name: 'epssPercentile', label: 'EPSS percentile', max: 1, decimals: 3 } as const;

type Bounds = Partial<Record<`${(typeof SCORE | typeof EPSS | typeof PERCENTILE)['name']}${'Gte' | 'Lte'}`, number>>;

export const scoresIn = (params: ViewParams): Bounds => ({
  ...boundsIn(params, SCORE),
  ...boundsIn(params, EPSS),
  ...boundsIn(params, PERCENTILE),
});

/** The ranges of CVSS and EPSS, for issue lists and reports. */
export const ScoreFilters = (): ReactNode =>
  [SCORE, EPSS, PERCENTILE].map((range) => <RangeFilter key={range.name} {...range} />);
